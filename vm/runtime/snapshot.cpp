#include "runtime/snapshot.h"

#include "library/class_library.h"
#include "runtime/roots.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

// The build has no compiler, so its interpreter has set every countdown never to run out.
void restartCountdowns(Method& method) {
    method.countdown = 0;
    if (method.code == nullptr) {
        return;
    }
    for (Instruction& instruction : method.code->instructions) {
        if (instruction.op == Op::Loop) {
            instruction.loop.countdown = 0;
        }
    }
}

} // namespace

[[clang::no_destroy]] Snapshot snapshot;

void Snapshot::freeze() {
    for (const auto& loader : vm.loaders) {
        for (Class* type : loader->group.classes) {
            for (Method& method : type->methods) {
                restartCountdowns(method);
            }
        }
    }
    MachineRoots roots;
    heap.collectFully(roots, false);
    heap.close();
    vm.library->dropChunks();
    vm.scheduler.longestPauseMillis = 0;
}

void Snapshot::resume() {
    Scheduler::setStackSize(*resumption.first(), 0);
    point.clear();
    resumption.wakeAll();
    if (heap.clearedReferences != nullptr) {
        vm.scheduler.referenceHandlers.wakeAll();
    }
}

} // namespace rebrew
