#pragma once

#include "heap/heap.h"

namespace rebrew {

// Everything outside the heap that refers into it: threads and their frames, monitors, interned
// strings, and the classes that are never unloaded. It also unloads the other classes.
class MachineRoots final : public RootSet {
public:
    void visitRoots(Walk walk, RootVisitor& visitor) override;
    void dropUnreached(const RootVisitor& visitor) override;
};

} // namespace rebrew
