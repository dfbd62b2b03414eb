#include <algorithm>

#include "natives/native.h"
#include "runtime/snapshot.h"

namespace rebrew {
namespace {

Method* resumeHookOf(Class* type) { return type->findMethod("vm$resume", "()V"); }

jint point() { return static_cast<jint>(snapshot.point); }

jboolean isInitialized(String* name) {
    const Class* type = vm.bootLoader().find(toInternalName(name));
    return type != nullptr && type->isInitialized();
}

ObjectArray* classesToResume() {
    std::vector<Class*> classes = vm.bootLoader().group.classes;
    std::erase_if(classes, [](Class* type) { return !type->isInitialized() || resumeHookOf(type) == nullptr; });
    return allocateObjectArray(vm.classClass, classes, [](Class* type) { return type->mirror(); });
}

Result<> awaitResumption(Thread& thread) {
    return snapshot.point == Snapshot::Point::None ? Result<>{} : thread.block(&snapshot.resumption);
}

Result<> resume(Thread& thread, Class* type) { return thread.tailCall(resumeHookOf(type), {}); }

const NativeClass natives{"rebrew/snapshot/Snapshot",
                          {native<point>("point"), native<isInitialized>("isInitialized"),
                           native<classesToResume>("classesToResume"), native<awaitResumption>("awaitResumption"),
                           native<resume>("resume")}};

} // namespace
} // namespace rebrew
