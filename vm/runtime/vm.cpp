#include "runtime/vm.h"

#include "runtime/allocation.h"
#include "runtime/fuel.h"
#include "runtime/java_members.h"
#include "runtime/snapshot.h"

namespace rebrew {

[[clang::no_destroy]] Vm vm;
[[clang::no_destroy]] Heap heap;

void Vm::start(VmOptions startOptions, Host& startHost, ClassLibrary& startLibrary,
               Scheduler::Interpreter interpreter) {
    options = std::move(startOptions);
    host = &startHost;
    library = &startLibrary;
    scheduler.setInterpreter(interpreter);
    heap.open(options.heapBytes, options.gcStress);
    fuelMeter.start(options.fuel);
    if (!loaders.empty()) {
        snapshot.resume();
        return;
    }
    loadFirstClasses();

    // Its constructor runs later, on the thread itself.
    Thread& main = *scheduler.createThread(allocateObject(JavaClass("java/lang/Thread")));
    main.push(JavaMethod("java/lang/VmBoot", "boot"), {}, Resume::Retry);
}

} // namespace rebrew
