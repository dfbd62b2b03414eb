// The nodes that write memory, call or exit.
#include "jit/emitter.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

// A function that calls nothing may count on this much beyond its frame's address, which a stack's headroom covers.
constexpr u32 uncheckedStackBytes = 1000;
constexpr u32 vectorBytes = 16;
constexpr u32 longestUnrolledZeroing = 160;

} // namespace

void FunctionEmitter::emitNode(const Node* node) {
    switch (node->op) {
    case NodeOp::Parameter: return;
    case NodeOp::Store: return emitStore(node);
    case NodeOp::Helper:
        saveTicks();
        callHelper(node);
        keep(node);
        return restoreTicks();
    case NodeOp::VectorLoop: return emitVectorLoop(node);
    case NodeOp::Guard: pushCondition(node->inputs[0], node->bits == 0); return exitIf(node);
    case NodeOp::Allocate: return emitAllocation(node);
    case NodeOp::Lock:
    case NodeOp::Unlock: return emitLock(node);
    case NodeOp::Call: return emitCall(node);
    case NodeOp::CallThrew: out_.loadWord(&execution.signal); return keep(node);
    case NodeOp::TakeException:
        storeWord(&execution.signal, static_cast<u32>(Signal::None));
        out_.loadWord(&execution.thread);
        out_.tee(scratch_);
        out_.access(I32Load, offsetof(Thread, exception));
        keep(node);
        out_.get(scratch_);
        out_.integer(0);
        return out_.access(I32Store, offsetof(Thread, exception));
    case NodeOp::CheckStack:
        if (hasCalls_ || compilation_.stackBytes > uncheckedStackBytes) {
            out_.get(frameLocal);
            out_.with(I32Add, compilation_.stackBytes);
            out_.loadWord(&execution.compiledStackLimit);
            out_.op(I32GtU);
            exitIf(node);
        }
        return;
    case NodeOp::Poll: return emitPoll(node);
    default:
        if (!plan_.isDeferred(node)) {
            compute(node);
            keep(node);
        }
    }
}

// Takes the node's value off the operand stack.
void FunctionEmitter::keep(const Node* node) {
    if (plan_.hasLocal(node)) {
        out_.set(plan_.localOf(node));
    } else if (node->kind != Kind::Void) {
        out_.op(Drop);
    }
}

void FunctionEmitter::storeWord(const void* address, u32 value) {
    out_.integer(0);
    out_.integer(value);
    out_.access(I32Store, addressOf(address));
}

void FunctionEmitter::emitStore(const Node* node) {
    const u32 offset = pushAddress(node);
    if (needsBarrier(node)) {
        out_.tee(scratch_);
        out_.get(scratch_);
        out_.with(I32Add, offset);
        out_.with(I32ShrU, cards::shift);
        out_.integer(1);
        out_.access(I32Store8, addressOf(cards::table));
    }
    push(node->inputs.back());
    out_.access(storeOf(node->element), offset);
}

void FunctionEmitter::emitVectorLoop(const Node* node) {
    const u32 firstVector = secondScratch_ + 1 + static_cast<u32>(plan_.kinds().size());
    const auto emitStep = [&](const VectorStep& step) {
        switch (step.code) {
        case VectorStep::input: return push(node->inputs[step.operand]);
        case VectorStep::position: return out_.get(scratch_);
        case LocalGet:
        case LocalSet: return out_.op(step.code, firstVector + step.operand);
        case I32Const:
        case I32x4ReplaceLane: return out_.op(step.code, step.operand);
        case V128Load:
        case V128Store: return out_.access(step.code, ArrayBase::dataOffset);
        default: return out_.op(step.code);
        }
    };
    const auto pushGoesOn = [&] {
        out_.tee(scratch_);
        push(node->inputs[1]);
        out_.op(I32Ne);
    };
    push(node->inputs[0]);
    pushGoesOn();
    out_.openIf(Hint::None);
    std::ranges::for_each(node->program->prologue, emitStep);
    const u32 again = out_.open(BeginLoop);
    std::ranges::for_each(node->program->body, emitStep);
    out_.get(scratch_);
    out_.with(I32Add, vectorBytes);
    pushGoesOn();
    out_.branchIf(again, Hint::None);
    out_.close();
    out_.close();
}

void FunctionEmitter::emitAllocation(const Node* node) {
    const Class* type = node->type;
    const Node* length = node->inputs.empty() ? nullptr : node->inputs[0];
    const u32 object = plan_.localOf(node);
    if (!node->isInEden()) {
        out_.integer(addressOf(type));
        push(length);
        out_.call(helperOf<helpers::newArray>());
        out_.tee(object);
        out_.op(I32Eqz);
        return exitIf(node);
    }

    const bool isFixed = length == nullptr || length->isConstant();
    const u32 bytes = length == nullptr ? type->instanceBytes
                                        : static_cast<u32>(ArrayBase::bytesFor(length->bits, type->elementShift));
    out_.loadWord(&heap.top);
    out_.tee(object);
    if (isFixed) {
        out_.integer(bytes);
    } else {
        push(length);
        out_.with(I32Shl, type->elementShift);
        out_.with(I32Add, ArrayBase::dataOffset + 7);
        out_.with(I32And, ~7U);
    }
    out_.op(I32Add);
    out_.tee(scratch_);
    out_.loadWord(&heap.end);
    out_.op(I32GtU);
    exitIf(node);
    out_.integer(0);
    out_.get(scratch_);
    out_.access(I32Store, addressOf(&heap.top));

    const auto storeZeros = [this](u32 offset) {
        out_.integer(0);
        out_.op(I32x4Splat);
        out_.access(V128Store, offset);
    };
    if (isFixed && bytes <= longestUnrolledZeroing) {
        for (u32 offset = length != nullptr ? ArrayBase::dataOffset : sizeof(Object); offset < bytes; offset += 8) {
            // The stores that follow in the block may have this covered.
            if (((node->initialized >> (offset / 8)) & 1) == 0) {
                out_.get(object);
                out_.constant(Kind::Long, 0);
                out_.access(I64Store, offset);
            }
        }
    } else {
        // From the end, so that the last store may overlap the header, which is yet to be written.
        const u32 again = out_.open(BeginLoop);
        out_.get(scratch_);
        out_.with(I32Sub, vectorBytes);
        out_.tee(scratch_);
        storeZeros(0);
        out_.get(scratch_);
        out_.get(object);
        out_.with(I32Add, sizeof(Object));
        out_.op(I32GtU);
        out_.branchIf(again, Hint::None);
        out_.close();
    }
    out_.get(object);
    out_.constant(Kind::Long, addressOf(type));
    out_.access(I64Store, 0);
    if (length != nullptr) {
        out_.get(object);
        push(length);
        out_.op(I64ExtendI32U);
        out_.access(I64Store, sizeof(Object));
    }
}

void FunctionEmitter::emitLock(const Node* node) {
    const bool locks = node->op == NodeOp::Lock;
    const auto pushWord = [this](bool isLocked) { isLocked ? out_.loadWord(&execution.lockWord) : out_.integer(0); };
    push(node->inputs[0]);
    out_.access(I32Load, offsetof(Object, word));
    pushWord(!locks);
    if (node->bits != 0) {
        out_.op(I32Eq);
        out_.openIf(Hint::Likely);
    } else {
        out_.op(I32Ne);
        exitIf(node);
    }
    push(node->inputs[0]);
    pushWord(locks);
    out_.access(I32Store, offsetof(Object, word));
    if (node->bits == 0) {
        return;
    }
    out_.op(Else);
    push(node->inputs[0]);
    out_.call(locks ? helperOf<helpers::lock>() : helperOf<helpers::unlock>());
    out_.op(I32Eqz);
    exitIf(node);
    out_.close();
}

// The distance also stands for the engine's own frame, at a quarter of its size, so that one budget bounds both stacks.
u32 FunctionEmitter::distanceOf(const Node* call) const {
    constexpr u32 engineFrameBytes = 64;
    constexpr u32 bytesForLocal = 8;
    const u32 engineBytes = engineFrameBytes + ((scratch_ + static_cast<u32>(plan_.kinds().size())) * bytesForLocal);
    return std::max(call->state->frameOffset + call->state->method->frameBytes, alignUp(engineBytes / 4, 4U));
}

void FunctionEmitter::emitCall(const Node* node) {
    Exit& exit = *spillOf(node->state, node->reason).exit;
    exit.distance = distanceOf(node);
    const std::span<Node*> arguments = node->inputs.first(node->inputs.size() - (node->method == nullptr ? 1 : 0));
    const std::optional<u32> sibling =
        node->method != nullptr ? linkage_.siblingOf(*node->method, compilation_) : std::nullopt;
    const auto pushMethod = [&] {
        node->method != nullptr ? out_.integer(addressOf(node->method)) : push(node->inputs.back());
    };

    saveTicks();
    out_.get(frameLocal);
    out_.integer(addressOf(static_cast<CompiledSite*>(&exit)) + Frame::compiledCaller);
    out_.access(I32Store, exit.distance + offsetof(Frame, link));
    if (!sibling) {
        out_.get(frameLocal);
        pushMethod();
        out_.access(I32Store, exit.distance + offsetof(Frame, method));
    }
    Signature signature(1, valueTypeOf(Kind::Int));
    out_.get(frameLocal);
    out_.with(I32Add, exit.distance);
    for (const Node* argument : arguments) {
        push(argument);
        signature += valueTypeOf(argument->kind);
    }
    signature += valueTypeOf(node->kind);
    if (sibling) {
        out_.callSibling(*sibling);
    } else {
        pushMethod();
        out_.access(I32Load, offsetof(Method, directEntry));
        out_.tee(scratch_);
        out_.integer(linkage_.interpreterEntry(signature));
        out_.get(scratch_);
        out_.op(Select);
        out_.callThroughTable(signature);
    }
    keep(node);
    restoreTicks();
    out_.loadWord(&execution.signal);
    if (node->bits != 0) {
        out_.with(I32Eq, static_cast<u32>(Signal::Unwind));
    }
    exitIf(node);
}

// A header's poll is a small constant. Any other passes while ticks are left, however many it takes.
void FunctionEmitter::emitPoll(const Node* node) {
    const u32 ticks = holdsTicks_ ? ticksLocal_ : scratch_;
    const auto exitIfSpent = [&] {
        out_.get(ticks);
        out_.with(I32LtS, 0);
        exitIf(node);
    };
    if (!holdsTicks_) {
        out_.loadWord(&compiledState.ticks);
        out_.set(ticks);
    }
    if (node->bits == 0) {
        exitIfSpent();
    }
    if (!holdsTicks_) {
        out_.integer(0);
    }
    out_.get(ticks);
    push(node->inputs[0]);
    out_.op(I32Sub);
    holdsTicks_ ? out_.set(ticks) : out_.access(I32Store, addressOf(&compiledState.ticks));
    if (node->bits != 0) {
        exitIfSpent();
    }
}

void FunctionEmitter::saveTicks() {
    if (holdsTicks_) {
        out_.integer(0);
        out_.get(ticksLocal_);
        out_.access(I32Store, addressOf(&compiledState.ticks));
    }
}

void FunctionEmitter::restoreTicks() {
    if (holdsTicks_) {
        out_.loadWord(&compiledState.ticks);
        out_.set(ticksLocal_);
    }
}

} // namespace rebrew::jit
