#include "runtime/snapshot.h"

#include "library/class_library.h"
#include "runtime/roots.h"
#include "runtime/vm.h"

namespace rebrew {

[[clang::no_destroy]] Snapshot snapshot;

void Snapshot::freeze() {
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
