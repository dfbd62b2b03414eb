// The build runs a VM as far as a point in its start-up, and ships that memory. A VM that is started on such memory
// goes on from the point, with its own options. rebrew.snapshot.Snapshot is the Java side.
#pragma once

#include "runtime/packed_classes.h"
#include "runtime/thread.h"

namespace rebrew {

class Snapshot {
public:
    // Before the main class is loaded, or once its `main` has returned, which then runs again.
    enum class Point : u8 { None, Booted, Rehearsed };

    // Where to stop. Only the build sets it, and resuming clears it.
    Point point = Point::None;
    WaitQueue resumption{WaitQueue::Source::Host};

    // Loads and links a class, if the bootstrap loader has it. For this and `freeze`, the main thread waits at the
    // point.
    void preload(std::string_view name) const;
    // Drops what a resumed VM does not need. Packing the classes makes the snapshot smaller and slower to resume.
    void freeze(bool packsClasses);

    // Applies `vm.options` to the threads that the snapshot holds, and lets the main one go on.
    void resume();

private:
    PackedClasses packed_;
};

extern Snapshot snapshot;

} // namespace rebrew
