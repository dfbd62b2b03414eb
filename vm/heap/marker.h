// Finds what is alive in the old generation, in steps between which the program runs.
//
// A marked object must never be left holding the only reference to an unmarked one. Any store since it was scanned has
// dirtied a card, so the young collector reports what it finds on cards and in the objects that it copies. New old
// objects are marked from the start, and the roots are visited again at the end.
#pragma once

#include <limits>

#include "heap/tracing.h"

namespace rebrew {

class Marker final : public RootVisitor {
public:
    Marker(Heap& heap, RootSet& roots, bool clearSoftReferences);

    // Scans about `budget` bytes, or until nothing is left to scan, and gives the rest of the budget.
    i64 advance(i64 budget);
    void drain() { advance(std::numeric_limits<i64>::max()); }
    // Marking is complete once the nursery is empty, these have been visited, and nothing is left to scan.
    void visitRoots(RootSet& roots);
    void giveUpUnmarked(RootSet& roots);

    void visit(u32& slot) override { keep(slot); }
    [[nodiscard]] bool reached(const Object* object) const override { return isKept(addressOf(object)); }

    void keep(u32 address) {
        if (isKept(address)) {
            return;
        }
        if (Region* region = old_.regionOf(address)) {
            region->marked.ofCard[Region::cardOf(address)] |= Region::wordBit(address);
        } else {
            LargeBlock::of(address)->marked = true;
        }
        unscanned_.push_back(address);
    }

    [[nodiscard]] bool isKept(u32 address) const {
        if (const Region* region = old_.regionOf(address)) {
            return region->marked.has(address);
        }
        return address == 0 || heap_.isYoung(pointerAt<Object>(address)) || LargeBlock::of(address)->marked;
    }

    // For an old Reference that has been written to. One that is not marked will be seen when it is.
    void rediscover(Object* reference) {
        if (reached(reference)) {
            weakEdges_.discover(reference);
        }
    }

    // Without the objects that were allocated meanwhile.
    [[nodiscard]] u64 foundBytes() const { return foundBytes_; }

private:
    u32 scan(Object* object);
    u32 scanPartOfArray();

    Heap& heap_;
    OldSpace& old_;
    WeakEdges<Marker> weakEdges_;
    std::vector<u32> unscanned_;
    // What is left of long arrays.
    std::vector<std::span<u32>> unscannedElements_;
    u64 foundBytes_ = 0;
};

} // namespace rebrew
