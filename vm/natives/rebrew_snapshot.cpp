#include <algorithm>

#include "natives/native.h"
#include "runtime/linking.h"
#include "runtime/snapshot.h"

namespace rebrew {
namespace {

Method* resumeHookOf(Class* type) { return type->findMethod("vm$resume", "()V"); }

String* point() { return snapshot.point.empty() ? nullptr : newString(snapshot.point); }

// The build gives them in place of the program's arguments.
ObjectArray* classesToPreload() {
    return allocateObjectArray(vm.stringClass, vm.options.arguments, [](const auto& name) { return newString(name); });
}

Result<> preload(Thread& thread, String* name) {
    linkPrivilegedClass(TRY(findBootClass(thread, toInternalName(name))));
    return {};
}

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
    return snapshot.point.empty() ? Result<>{} : thread.block(&snapshot.resumption);
}

Result<> resume(Thread& thread, Class* type) { return thread.tailCall(resumeHookOf(type), {}); }

const NativeClass natives{"rebrew/snapshot/Snapshot",
                          {native<point>("point"), native<classesToPreload>("classesToPreload"),
                           native<preload>("preload"), native<isInitialized>("isInitialized"),
                           native<classesToResume>("classesToResume"), native<awaitResumption>("awaitResumption"),
                           native<resume>("resume")}};

} // namespace
} // namespace rebrew
