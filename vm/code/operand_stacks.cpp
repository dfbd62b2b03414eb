#include "code/operand_stacks.h"

#include <algorithm>

#include "classfile/descriptor.h"

namespace rebrew {
namespace {

struct StackEffect {
    u32 poppedSlots;
    Kind pushed;
};

StackEffect effectOf(const ConstantPool& pool, const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    if (isBetween(opcode, Opcode::ldc, Opcode::ldc2_w)) {
        return {0, kindOfConstant(pool, bytecode.constantIndex())};
    }
    if (isBetween(opcode, Opcode::getstatic, Opcode::putfield)) {
        const Kind kind = kindOfDescriptor(pool.member(bytecode.constantIndex()).descriptor);
        const u32 receiver = opcode >= Opcode::getfield ? 1 : 0;
        const bool reads = opcode == Opcode::getstatic || opcode == Opcode::getfield;
        return reads ? StackEffect{receiver, kind} : StackEffect{receiver + slotsOf(kind), Kind::Void};
    }
    if (isBetween(opcode, Opcode::invokevirtual, Opcode::invokedynamic)) {
        const std::string_view descriptor = pool.member(bytecode.constantIndex()).descriptor;
        const u32 receiver = opcode == Opcode::invokestatic || opcode == Opcode::invokedynamic ? 0 : 1;
        return {receiver + parameterSlots(descriptor), kindOfDescriptor(returnDescriptor(descriptor))};
    }
    if (opcode == Opcode::multianewarray) {
        return {bytecode.dimensions(), Kind::Reference};
    }
    u32 popped = 0;
    for (const char letter : std::string_view(bytecode.info().popped)) {
        popped += slotsOfOperand(letter);
    }
    return {popped, kindOfOperand(bytecode.info().pushed[0])};
}

} // namespace

Kind kindOfConstant(const ConstantPool& pool, u32 index) {
    switch (pool.tag(index)) {
    case ConstantTag::Integer: return Kind::Int;
    case ConstantTag::Long: return Kind::Long;
    case ConstantTag::Float: return Kind::Float;
    case ConstantTag::Double: return Kind::Double;
    case ConstantTag::Dynamic: return kindOfDescriptor(pool.dynamic(index).descriptor);
    default: return Kind::Reference;
    }
}

OperandStacks::OperandStacks(const ConstantPool& pool, const MethodInfo& method)
    : pool_(pool), method_(method), isTarget_(method.bytecode.size()), isPending_(method.bytecode.size()),
      isReached_(method.bytecode.size()) {
    for (const Bytecode& bytecode : Bytecodes(method.bytecode)) {
        bytecode.forEachTarget([&](u32 target) { isTarget_[target] = true; });
    }
    for (u32 index = 0; index < method.handlerCount(); index++) {
        isTarget_[method.handler(index).handler] = true;
    }
    flowTo(0, {});
    while (firstPending_ < isPending_.size()) {
        const u32 offset = firstPending_++;
        if (isPending_[offset]) {
            isPending_[offset] = false;
            followFrom(offset);
        }
    }
}

void OperandStacks::followFrom(u32 offset) {
    State state = states_[offset];
    for (const Bytecode& bytecode : Bytecodes(method_.bytecode, offset)) {
        if (bytecode.offset() != offset && isTarget_[bytecode.offset()]) {
            return flowTo(bytecode.offset(), state);
        }
        for (u32 index = 0; index < method_.handlerCount() && !isReached_[bytecode.offset()]; index++) {
            const ExceptionTableEntry entry = method_.handler(index);
            if (entry.start <= bytecode.offset() && bytecode.offset() < entry.end) {
                flowTo(entry.handler, {.stack = {{Kind::Reference, noProducer}}});
            }
        }
        isReached_[bytecode.offset()] = true;
        apply(bytecode, state);
        bytecode.forEachTarget([&](u32 target) { flowTo(target, state); });
        if (!bytecode.fallsThrough()) {
            return;
        }
    }
}

void OperandStacks::flowTo(u32 offset, const State& state) {
    auto [known, changed] = states_.try_emplace(offset, state);
    // Only messages use this, and HotSpot's count a store on any path from above.
    if (!isReached_[offset]) {
        known->second.storedLocals |= state.storedLocals;
    }
    for (size_t slot = 0; slot < state.stack.size(); slot++) {
        u16& producer = known->second.stack[slot].producer;
        if (producer != state.stack[slot].producer && producer != noProducer) {
            producer = noProducer;
            changed = true;
        }
    }
    if (changed) {
        isPending_[offset] = true;
        firstPending_ = std::min(firstPending_, offset);
    }
}

void OperandStacks::apply(const Bytecode& bytecode, State& state) const {
    std::vector<Entry>& stack = state.stack;
    if (isStackShuffle(bytecode.opcode())) {
        const StackShuffle& shuffle = stackShuffleOf(bytecode.opcode());
        Entry taken[4];
        std::copy(stack.end() - shuffle.taken, stack.end(), taken);
        stack.resize(stack.size() - shuffle.taken);
        for (const char digit : shuffle.result) {
            stack.push_back(taken[digit - '0']);
        }
        return;
    }
    if (bytecode.opcode() == Opcode::checkcast) {
        return;
    }
    const auto [poppedSlots, pushed] = effectOf(pool_, bytecode);
    if (bytecode.isStore() && bytecode.local() < 64) {
        state.storedLocals |= u64{poppedSlots == 2 ? 3U : 1U} << bytecode.local();
    }
    stack.resize(stack.size() - poppedSlots);
    for (u32 slot = 0; slot < slotsOf(pushed); slot++) {
        stack.push_back({slot == 0 ? pushed : Kind::Void, static_cast<u16>(bytecode.offset())});
    }
}

const OperandStacks::State* OperandStacks::atTarget(u32 offset) const {
    const auto found = states_.find(offset);
    return found == states_.end() ? nullptr : &found->second;
}

OperandStacks::State OperandStacks::before(u32 offset) const {
    auto [start, state] = *std::prev(states_.upper_bound(offset));
    for (Bytecodes rest(method_.bytecode, start); (*rest).offset() < offset; ++rest) {
        apply(*rest, state);
    }
    return state;
}

} // namespace rebrew
