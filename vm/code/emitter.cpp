#include "code/emitter.h"

#include <algorithm>

#include "code/op_traits.h"

namespace rebrew {
namespace {

Op advance(Op op, int steps) { return static_cast<Op>(static_cast<int>(op) + steps); }

constexpr int distance(Op from, Op to) { return static_cast<int>(to) - static_cast<int>(from); }

bool overlaps(const Operand& operand, u32 slot, u32 count) {
    return !operand.isConstant && operand.slot < slot + count && slot < operand.slot + slotsOf(operand.kind);
}

} // namespace

Op forKind(Op intOperation, Kind kind) {
    return advance(intOperation,
                   (static_cast<int>(kind) - static_cast<int>(Kind::Int)) * distance(Op::MoveInt, Op::MoveLong));
}

Op forType(Op booleanOperation, BasicType type) {
    switch (type) {
#define X(name, ...)                                                                                                   \
    case BasicType::name: return advance(booleanOperation, distance(Op::LoadBoolean, Op::Load##name));
        REBREW_PRIMITIVE_TYPES(X)
#undef X
    default: return advance(booleanOperation, distance(Op::LoadBoolean, Op::LoadReference));
    }
}

// A result is passed in the first two slots, and a handler's exception in the stack's first.
Emitter::Emitter(Code& code, u32 stackBase) : code_(code), stackBase_(stackBase), top_(stackBase) {
    code.slotCount = std::max(2U, stackBase + 1);
    code.exceptionSlot = offsetOfSlot(stackBase);
    stack_.reserve(8);
}

Instruction& Emitter::emit(Op op, SlotOffset a, SlotOffset b, SlotOffset c) {
    freshSlot_.reset();
    code_.origins.push_back({op, bytecodeIndex_, 0});
    return code_.instructions.emplace_back(Instruction{.op = op, .a = a, .b = b, .c = c, .wide = 0});
}

Instruction& Emitter::produce(Op op, Kind kind, SlotOffset b, SlotOffset c) {
    Instruction& instruction = emit(op, offsetOfSlot(top_), b, c);
    freshSlot_ = top_;
    push({.kind = kind, .slot = top_});
    return instruction;
}

void Emitter::emitCall(Op op, u32 argumentSlots, Kind resultKind) {
    const size_t first = indexBelowTop(argumentSlots);
    for (size_t index = first; index < stack_.size(); index++) {
        const Kind kind = stack_[index].kind;
        const SlotOffset slot = use(stack_[index]);
        for (u32 half = 0; half < slotsOf(kind); half++) {
            code_.callArguments.push_back(slot + offsetOfSlot(half));
            code_.callArgumentKinds.push_back(half == 0 ? kind : Kind::Void);
        }
    }
    stack_.resize(first);
    top_ -= argumentSlots;
    code_.callSites.push_back({.argumentSlots = static_cast<u16>(argumentSlots), .resultKind = resultKind});
    if (resultKind == Kind::Void) {
        emit(op);
    } else {
        produce(op, resultKind);
    }
}

// The moves keep every reference on the stack live, so that a debugger can show even one that is about to be dropped.
void Emitter::emitStep() {
    moveStackHome();
    emit(Op::Step);
    for (const Operand& operand : stack_) {
        if (operand.kind == Kind::Reference) {
            emit(Op::MoveReference, offsetOfSlot(operand.home), offsetOfSlot(operand.home));
        }
    }
}

void Emitter::linkLast(u16 constant) {
    code_.instructions.back().op = Op::Link;
    code_.origins.back().constant = constant;
}

void Emitter::push(Operand operand) {
    operand.home = top_;
    top_ += slotsOf(operand.kind);
    code_.slotCount = std::max(code_.slotCount, top_);
    stack_.push_back(operand);
}

Operand Emitter::pop() {
    const Operand operand = stack_.back();
    stack_.pop_back();
    top_ = operand.home;
    return operand;
}

SlotOffset Emitter::use(Operand operand) {
    if (operand.isConstant) {
        moveHome(operand);
    }
    return offsetOfSlot(operand.slot);
}

SlotOffset Emitter::peekSlot() {
    if (stack_.back().isConstant) {
        moveHome(stack_.back());
    }
    return offsetOfSlot(stack_.back().slot);
}

void Emitter::emitCopy(const Operand& operand, u32 slot) {
    if (!operand.isConstant) {
        if (operand.slot != slot) {
            emit(forKind(Op::MoveInt, operand.kind), offsetOfSlot(slot), offsetOfSlot(operand.slot));
        }
        return;
    }
    Instruction& instruction = emit(forKind(Op::ConstantInt, operand.kind), offsetOfSlot(slot));
    if (slotsOf(operand.kind) == 2) {
        instruction.wide = operand.bits;
    } else {
        instruction.immediate = static_cast<i32>(operand.bits);
    }
}

void Emitter::moveHome(Operand& operand) {
    emitCopy(operand, operand.home);
    operand.isConstant = false;
    operand.slot = operand.home;
}

void Emitter::prepareToWrite(u32 slot, u32 count) {
    for (Operand& operand : stack_) {
        if (overlaps(operand, slot, count)) {
            moveHome(operand);
        }
    }
}

void Emitter::popInto(u32 slot) {
    const Operand value = pop();
    prepareToWrite(slot, slotsOf(value.kind));
    if (value.isConstant || value.slot != freshSlot_) {
        return emitCopy(value, slot);
    }
    code_.instructions.back().a = offsetOfSlot(slot);
    freshSlot_.reset();
    for (Operand& copy : stack_) {
        copy.slot = copy.slot == value.slot ? slot : copy.slot;
    }
}

size_t Emitter::indexBelowTop(u32 slots) const {
    size_t index = stack_.size();
    while (index > 0 && stack_[index - 1].home >= top_ - slots) {
        index--;
    }
    return index;
}

// Everything taken shifts up, the topmost first, and the space that opens is filled from the new top.
void Emitter::duplicateBelow(u32 copiedSlots, u32 takenSlots) {
    const size_t firstTaken = indexBelowTop(takenSlots);
    const size_t copiedCount = stack_.size() - indexBelowTop(copiedSlots);
    const u32 base = top_ - takenSlots;
    const auto place = [&](Operand& operand, u32 home) {
        operand.home = home;
        if (!operand.isConstant && operand.slot >= base) {
            moveHome(operand);
        }
    };
    for (size_t index = stack_.size(); index-- > firstTaken;) {
        place(stack_[index], stack_[index].home + copiedSlots);
    }
    for (size_t count = 0; count < copiedCount; count++) {
        Operand copy = stack_[stack_.size() - 1 - count];
        place(copy, copy.home - takenSlots);
        stack_.insert(stack_.begin() + static_cast<ptrdiff_t>(firstTaken), copy);
    }
    top_ += copiedSlots;
    code_.slotCount = std::max(code_.slotCount, top_);
}

void Emitter::shuffle(Opcode opcode) {
    const StackShuffle& shuffle = stackShuffleOf(opcode);
    const size_t first = indexBelowTop(shuffle.taken);
    if (shuffle.result.empty()) {
        stack_.resize(first);
        top_ -= shuffle.taken;
    } else if (shuffle.cut == shuffle.taken) {
        for (size_t index = first, end = stack_.size(); index < end; index++) {
            push(stack_[index]);
        }
    } else {
        duplicateBelow(shuffle.cut, shuffle.taken);
        if (opcode == Opcode::swap) {
            pop();
        }
    }
}

void Emitter::moveStackHome() {
    for (Operand& operand : stack_) {
        moveHome(operand);
    }
}

void Emitter::dropStack() {
    stack_.clear();
    top_ = stackBase_;
}

void Emitter::appendStackKinds(std::vector<Kind>& kinds) const {
    for (const Operand& operand : stack_) {
        kinds.push_back(operand.kind);
        if (slotsOf(operand.kind) == 2) {
            kinds.push_back(Kind::Void);
        }
    }
}

void Emitter::resetStack(std::span<const Kind> kinds) {
    dropStack();
    freshSlot_.reset();
    for (const Kind kind : kinds) {
        if (kind != Kind::Void) {
            push({.kind = kind, .slot = top_});
        }
    }
}

void Emitter::finish() {
    code_.instructions.shrink_to_fit();
    code_.origins.shrink_to_fit();
    code_.callSites.shrink_to_fit();
    CallSite* site = code_.callSites.data();
    size_t argument = 0;
    for (u32 index = 0; index < nextIndex(); index++) {
        if (traitsOf(code_.origins[index].op).hasCallSite) {
            site->arguments = code_.callArguments.data() + argument;
            site->argumentKinds = code_.callArgumentKinds.data() + argument;
            argument += site->argumentSlots;
            code_.instructions[index].call = site++;
        }
    }
}

} // namespace rebrew
