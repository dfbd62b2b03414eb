// What each operation of the register form reads, writes and does to the flow of control.
#pragma once

#include "code/instruction.h"

namespace rebrew {

enum class OpFlow : u8 { Next, Branch, Goto, Switch, Exit };

struct OpTraits {
    // The kinds in which the slots `a`, `b` and `c` are read; Void for one that is not.
    Kind reads[3] = {};
    // The kind written to `a`, unless there is a call site.
    Kind result = Kind::Void;
    OpFlow flow = OpFlow::Next;
    // Its arguments and its result's kind are in `Instruction::call`.
    bool hasCallSite = false;
};

// Not for Link: pass `Origin::op`, here and below.
const OpTraits& traitsOf(Op op);

// The kind that the instruction writes to `a`, or Void.
inline Kind resultKindOf(Op op, const Instruction& instruction) {
    return traitsOf(op).hasCallSite ? instruction.call->resultKind : traitsOf(op).result;
}

// Calls visit(SlotOffset, Kind) for each value that the instruction reads.
template <class Visitor>
void forEachRead(Op op, const Instruction& instruction, Visitor visit) {
    const OpTraits& traits = traitsOf(op);
    const SlotOffset slots[] = {instruction.a, instruction.b, instruction.c};
    for (u32 index = 0; index < 3; index++) {
        if (traits.reads[index] != Kind::Void) {
            visit(slots[index], traits.reads[index]);
        }
    }
    for (u32 index = 0; traits.hasCallSite && index < instruction.call->argumentSlots; index++) {
        if (instruction.call->argumentKinds[index] != Kind::Void) {
            visit(instruction.call->arguments[index], instruction.call->argumentKinds[index]);
        }
    }
}

inline bool fallsThrough(Op op) { return traitsOf(op).flow == OpFlow::Next || traitsOf(op).flow == OpFlow::Branch; }

// Calls visit(distance in instructions) for each place that the instruction may jump to.
template <class Visitor>
void forEachJump(Op op, const Instruction& instruction, Visitor visit) {
    const OpFlow flow = traitsOf(op).flow;
    if (flow == OpFlow::Branch || flow == OpFlow::Goto) {
        visit(instruction.branch.offset);
    } else if (flow == OpFlow::Switch) {
        visit(instruction.table->otherwise.offset);
        for (const SwitchTable::Case& entry : instruction.table->cases) {
            visit(entry.offset);
        }
    }
}

} // namespace rebrew
