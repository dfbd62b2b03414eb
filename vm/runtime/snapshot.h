// The build runs a VM as far as a named point in its start-up, and ships that memory. A VM that is started on such
// memory goes on from the point, with its own options. rebrew.snapshot.Snapshot is the Java side.
#pragma once

#include <string>

#include "runtime/thread.h"

namespace rebrew {

struct Snapshot {
    // The point at which to stop. Only the build sets it, and resuming clears it.
    std::string point;
    WaitQueue resumption{WaitQueue::Source::Host};

    // With every thread blocked: drops what a resumed VM does not need, or must work out for itself.
    static void freeze();
    // Applies `vm.options` to the threads that the snapshot holds, and lets the one at the point go on.
    void resume();
};

extern Snapshot snapshot;

} // namespace rebrew
