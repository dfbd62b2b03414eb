#include "code/liveness.h"

#include <algorithm>
#include <utility>

#include "code/op_traits.h"

namespace rebrew {
namespace {

// Bounds the replay behind one question.
constexpr u32 maxSegmentLength = 32;

// In verified code, all paths that read a slot read it in the same kind, and Void is the least.
void unite(std::vector<Kind>& into, const std::vector<Kind>& from) {
    for (size_t slot = 0; slot < into.size(); slot++) {
        into[slot] = std::max(into[slot], from[slot]);
    }
}

} // namespace

Liveness::Liveness(const Code& code) : code_(code), segmentOf_(code.instructions.size()) {
    findSegments();
    connectSegments();
    solveLiveness();
}

void Liveness::findSegments() {
    const auto count = static_cast<u32>(code_.instructions.size());
    std::vector<u8> isStart(count + 1);
    for (const Handler& handler : code_.handlers) {
        isStart[handler.start] = isStart[handler.end] = isStart[handler.target] = 1;
    }
    for (u32 index = 0; index < count; index++) {
        forEachJump(opAt(index), code_.instructions[index], [&](i32 distance) { isStart[index + distance] = 1; });
        isStart[index + 1] |= fallsThrough(opAt(index)) ? 0 : 1;
    }
    for (u32 index = 0; index < count; index++) {
        if (index == 0 || isStart[index] != 0 || index - segments_.back().start == maxSegmentLength) {
            segments_.emplace_back().start = index;
            segments_.back().live.resize(code_.slotCount);
        }
        segments_.back().end = index + 1;
        segmentOf_[index] = static_cast<u32>(segments_.size() - 1);
    }
}

void Liveness::connectSegments() {
    const auto connect = [&](u32 from, u32 toIndex) { segments_[segmentOf_[toIndex]].predecessors.push_back(from); };
    for (const Handler& handler : code_.handlers) {
        for (u32 from = segmentOf_[handler.start]; from <= segmentOf_[handler.end - 1]; from++) {
            segments_[from].handlers.push_back(handler.target);
            connect(from, handler.target);
        }
    }
    for (u32 index = 0; index < code_.instructions.size(); index++) {
        const u32 from = segmentOf_[index];
        forEachJump(opAt(index), code_.instructions[index], [&](i32 distance) { connect(from, index + distance); });
        if (index + 1 == segments_[from].end && fallsThrough(opAt(index))) {
            connect(from, index + 1);
        }
    }
}

void Liveness::solveLiveness() {
    for (auto pendingEnd = static_cast<u32>(segments_.size()); pendingEnd > 0;) {
        Segment& segment = segments_[--pendingEnd];
        if (!std::exchange(segment.isPending, false)) {
            continue;
        }
        std::vector<Kind> live = liveSlots(segment.start, FramePhase::Before);
        if (live != segment.live) {
            segment.live = std::move(live);
            for (const u32 predecessor : segment.predecessors) {
                segments_[predecessor].isPending = true;
                pendingEnd = std::max(pendingEnd, predecessor + 1);
            }
        }
    }
}

std::vector<Kind> Liveness::liveSlots(u32 index, FramePhase phase) const {
    const Segment& segment = segmentAt(index);
    std::vector<Kind> live =
        fallsThrough(opAt(segment.end - 1)) ? segmentAt(segment.end).live : std::vector<Kind>(code_.slotCount);
    for (u32 at = segment.end; at-- > index;) {
        const Instruction& instruction = code_.instructions[at];
        forEachJump(opAt(at), instruction, [&](i32 distance) { unite(live, segmentAt(at + distance).live); });
        for (u32 half = 0; half < slotsOf(resultKindOf(opAt(at), instruction)); half++) {
            live[(instruction.a / sizeof(Slot)) + half] = Kind::Void;
        }
        if (at != index || phase == FramePhase::Before) {
            forEachRead(opAt(at), instruction, [&](SlotOffset slot, Kind kind) { live[slot / sizeof(Slot)] = kind; });
        }
    }
    // What a handler reads is live at every instruction in its reach, so once, at the end of the replay, is enough.
    Kind& atExceptionSlot = live[code_.exceptionSlot / sizeof(Slot)];
    const Kind withoutHandlers = atExceptionSlot;
    for (const u32 target : segment.handlers) {
        unite(live, segmentAt(target).live);
    }
    atExceptionSlot = withoutHandlers;
    return live;
}

void Liveness::applyWrite(u32 index, std::vector<Kind>& held) const {
    const Instruction& instruction = code_.instructions[index];
    const Kind kind = resultKindOf(opAt(index), instruction);
    const size_t first = instruction.a / sizeof(Slot);
    for (size_t slot = first; slot < first + slotsOf(kind) && slot < code_.localCount; slot++) {
        held[slot] = kind == Kind::Reference ? kind : Kind::Void;
    }
}

void Liveness::propagateHeldReferences(const Segment& segment, u32& firstPending) {
    const auto flowTo = [&](u32 index, const std::vector<Kind>& held) {
        Segment& target = segments_[segmentOf_[index]];
        bool changed = target.held.empty();
        target.held.resize(held.size(), Kind::Reference);
        for (size_t slot = 0; slot < held.size(); slot++) {
            changed |= held[slot] < target.held[slot];
            target.held[slot] = std::min(target.held[slot], held[slot]);
        }
        if (changed) {
            target.isPending = true;
            firstPending = std::min(firstPending, segmentOf_[index]);
        }
    };
    std::vector<Kind> held = segment.held;
    std::vector<Kind> heldThroughout = held;
    for (u32 index = segment.start; index < segment.end; index++) {
        for (size_t slot = 0; slot < held.size() && !segment.handlers.empty(); slot++) {
            heldThroughout[slot] = std::min(heldThroughout[slot], held[slot]);
        }
        applyWrite(index, held);
        forEachJump(opAt(index), code_.instructions[index], [&](i32 distance) { flowTo(index + distance, held); });
    }
    if (fallsThrough(opAt(segment.end - 1))) {
        flowTo(segment.end, held);
    }
    for (const u32 target : segment.handlers) {
        flowTo(target, heldThroughout);
    }
}

void Liveness::solveHeldReferences() {
    Segment& entry = segments_.front();
    // One longer than needed, so that it is never empty.
    entry.held.resize(code_.localCount + 1);
    for (size_t slot = 0; slot < code_.argumentKinds.size(); slot++) {
        entry.held[slot] = code_.argumentKinds[slot] == Kind::Reference ? Kind::Reference : Kind::Void;
    }
    entry.isPending = true;
    for (u32 firstPending = 0; firstPending < segments_.size();) {
        Segment& segment = segments_[firstPending++];
        if (std::exchange(segment.isPending, false)) {
            propagateHeldReferences(segment, firstPending);
        }
    }
}

std::span<const SlotOffset> Liveness::referenceSlots(u32 index, FramePhase phase) {
    const auto [known, isNew] = referenceSlots_.try_emplace((2 * index) + static_cast<u32>(phase));
    std::vector<SlotOffset>& slots = known->second;
    if (!isNew) {
        return slots;
    }
    if (segments_.front().held.empty()) {
        solveHeldReferences();
    }
    std::vector<Kind> held = segmentAt(index).held;
    held.resize(code_.slotCount);
    for (u32 at = segmentAt(index).start; at < index; at++) {
        applyWrite(at, held);
    }
    const std::vector<Kind> live = liveSlots(index, phase);
    for (u32 slot = 0; slot < code_.slotCount; slot++) {
        if (live[slot] == Kind::Reference || held[slot] == Kind::Reference) {
            slots.push_back(static_cast<SlotOffset>(slot * sizeof(Slot)));
        }
    }
    return slots;
}

Code::Code() = default;

Code::~Code() = default;

Liveness& Code::liveness() const {
    if (liveness_ == nullptr) {
        liveness_ = std::make_unique<Liveness>(*this);
    }
    return *liveness_;
}

std::vector<Kind> Code::liveSlots(u32 index, FramePhase phase) const { return liveness().liveSlots(index, phase); }

std::span<const SlotOffset> Code::referenceSlots(u32 index, FramePhase phase) const {
    return liveness().referenceSlots(index, phase);
}

} // namespace rebrew
