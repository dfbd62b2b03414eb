// Appends instructions to a Code while following the operand stack, so that loads, constants and stores
// cost no instruction of their own.
//
// Each stack position has a home slot. An operand lies there, or is deferred: a constant, a local variable,
// or a copy of a deeper operand that lies in its own home. Before a variable is written, the operands that
// defer to it are moved home, and so is the whole stack wherever paths meet.
#pragma once

#include <optional>

#include "classfile/bytecode.h"
#include "code/code.h"

namespace rebrew {

struct Operand {
    Kind kind = Kind::Void;
    bool isConstant = false;
    u32 home = 0;
    // Where the value is, unless it is a constant.
    u32 slot = 0;
    i64 bits = 0;
};

constexpr SlotOffset offsetOfSlot(u32 slot) { return static_cast<SlotOffset>(slot * sizeof(Slot)); }

// The member of a family of operations, such as Op::MoveInt, that is for this kind or type.
Op forKind(Op intOperation, Kind kind);
Op forType(Op booleanOperation, BasicType type);

class Emitter {
public:
    Emitter(Code& code, u32 stackBase);

    [[nodiscard]] u32 nextIndex() const { return static_cast<u32>(code_.instructions.size()); }
    void setBytecodeIndex(u32 offset) { bytecodeIndex_ = static_cast<u16>(offset); }

    // The references that these give last until the next instruction is emitted.
    Instruction& emit(Op op, SlotOffset a = 0, SlotOffset b = 0, SlotOffset c = 0);
    // Emits an operation that writes `a`, and pushes its result.
    Instruction& produce(Op op, Kind kind, SlotOffset b = 0, SlotOffset c = 0);
    // Takes the arguments from the stack, and pushes the result if there is one.
    void emitCall(Op op, u32 argumentSlots, Kind resultKind);
    void emitStep();
    // Makes the last instruction wait for its constant to be resolved.
    void linkLast(u16 constant);

    void pushLocal(Kind kind, u32 local) { push({.kind = kind, .slot = local}); }
    void pushConstant(Kind kind, i64 bits) { push({.kind = kind, .isConstant = true, .bits = bits}); }
    Operand pop();
    // Where an operand that was just popped can be read.
    SlotOffset use(Operand operand);
    SlotOffset popSlot() { return use(pop()); }
    SlotOffset peekSlot();
    void popInto(u32 slot);
    void shuffle(Opcode opcode);

    // To be called before anything but `popInto` writes these slots.
    void prepareToWrite(u32 slot, u32 count);
    void moveStackHome();
    void dropStack();
    // The kind in each stack slot, where the second of a long or double is Void.
    void appendStackKinds(std::vector<Kind>& kinds) const;
    // Starts a block whose operands all lie at home.
    void resetStack(std::span<const Kind> kinds);

    // Points the call sites at their arguments, and the instructions at their call sites.
    void finish();

private:
    void push(Operand operand);
    void emitCopy(const Operand& operand, u32 slot);
    void moveHome(Operand& operand);
    // The index in `stack_` of the operand that starts `slots` below the top.
    [[nodiscard]] size_t indexBelowTop(u32 slots) const;
    void duplicateBelow(u32 copiedSlots, u32 takenSlots);

    Code& code_;
    u32 stackBase_;
    u32 top_;
    u16 bytecodeIndex_ = 0;
    std::vector<Operand> stack_;
    // The slot that the last instruction wrote, for as long as it could still write another instead.
    std::optional<u32> freshSlot_;
};

} // namespace rebrew
