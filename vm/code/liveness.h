// What a frame holds at each instruction: the slots that may yet be read, found backwards, and the
// variables that hold a reference on every path, found forwards. Both are kept only where a segment
// starts, and are replayed from there to answer for an instruction inside it.
#pragma once

#include <map>

#include "code/code.h"

namespace rebrew {

class Liveness {
public:
    explicit Liveness(const Code& code);

    [[nodiscard]] std::vector<Kind> liveSlots(u32 index, FramePhase phase) const;
    std::span<const SlotOffset> referenceSlots(u32 index, FramePhase phase);

private:
    // A run of instructions that is entered only at its start, and lies wholly in or out of each handler's reach.
    struct Segment {
        u32 start = 0;
        u32 end = 0;
        std::vector<u32> handlers;
        std::vector<u32> predecessors;
        std::vector<Kind> live;
        // For each variable, Reference or Void. Empty until a path arrives.
        std::vector<Kind> held;
        bool isPending = true;
    };

    void findSegments();
    void connectSegments();
    [[nodiscard]] Op opAt(u32 index) const { return code_.origins[index].op; }
    [[nodiscard]] const Segment& segmentAt(u32 index) const { return segments_[segmentOf_[index]]; }

    void solveLiveness();

    void solveHeldReferences();
    void propagateHeldReferences(const Segment& segment, u32& firstPending);
    void applyWrite(u32 index, std::vector<Kind>& held) const;

    const Code& code_;
    std::vector<Segment> segments_;
    std::vector<u32> segmentOf_;
    // By instruction and phase.
    std::map<u32, std::vector<SlotOffset>> referenceSlots_;
};

} // namespace rebrew
