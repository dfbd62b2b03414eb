// The nodes that have no effect.
#include "jit/emitter.h"
#include "runtime/resolution.h"

namespace rebrew::jit {

using enum Wasm;

void FunctionEmitter::push(const Node* node) {
    if (node->isConstant()) {
        out_.constant(node->kind, node->bits);
    } else if (node->op == NodeOp::ObjectConstant) {
        out_.loadWord(pointerAt<void>(rootOf(node)));
    } else if (plan_.isDeferred(node)) {
        compute(node);
    } else {
        out_.get(plan_.localOf(node));
    }
}

// Pushes what is not zero if the condition's truth is `truth`.
void FunctionEmitter::pushCondition(const Node* condition, bool truth) {
    const bool isComparing = condition->is(I32Eq) || condition->is(I32LtS) || condition->is(I32LtU);
    if (!truth && isComparing && plan_.isDeferred(condition)) {
        push(condition->inputs[0]);
        push(condition->inputs[1]);
        out_.op(condition->is(I32Eq) ? I32Ne : condition->is(I32LtS) ? I32GeS : I32GeU);
        return;
    }
    push(condition);
    if (!truth) {
        out_.op(I32Eqz);
    }
}

void FunctionEmitter::compute(const Node* node) {
    switch (node->op) {
    case NodeOp::FrameSlot:
        out_.get(frameLocal);
        return out_.access(loadOf(basicTypeOf(node->kind)), static_cast<u32>(node->bits));
    case NodeOp::Operation:
    case NodeOp::Select:
        std::ranges::for_each(node->inputs, [this](const Node* input) { push(input); });
        return out_.op(node->op == NodeOp::Select ? Select : node->code);
    case NodeOp::Division: return computeDivision(node);
    case NodeOp::ThreeWay: return computeThreeWay(node);
    case NodeOp::TypeTest: return computeTypeTest(node);
    case NodeOp::CanStore: return computeCanStore(node);
    case NodeOp::SelectMethod: return computeSelection(node);
    case NodeOp::Load: {
        const u32 offset = pushAddress(node);
        return out_.access(loadOf(node->element), offset);
    }
    default: return callHelper(node);
    }
}

u32 FunctionEmitter::pushAddress(const Node* access) {
    const auto offset = static_cast<u32>(access->bits);
    const u32 shift = shiftOf(access->element);
    const Node* index = access->index();
    push(access->inputs[0]);
    if (index == nullptr) {
        return offset;
    }
    if (index->isConstant()) {
        return offset + (static_cast<u32>(index->bits) << shift);
    }
    push(index);
    if (shift != 0) {
        out_.with(I32Shl, shift);
    }
    out_.op(I32Add);
    return offset;
}

void FunctionEmitter::computeDivision(const Node* node) {
    const bool isLong = node->kind == Kind::Long;
    if (node->checksOverflow) {
        push(node->inputs[1]);
        out_.constant(node->kind, -1);
        out_.op(isLong ? I64Eq : I32Eq);
        out_.openIf(Hint::Unlikely, node->kind);
        out_.constant(node->kind, 0);
        push(node->inputs[0]);
        out_.op(isLong ? I64Sub : I32Sub);
        out_.op(Else);
    }
    push(node->inputs[0]);
    push(node->inputs[1]);
    out_.op(node->code);
    if (node->checksOverflow) {
        out_.close();
    }
}

// (left > right) - (left < right), where the side that NaN falls on is the negation of "or equal".
void FunctionEmitter::computeThreeWay(const Node* node) {
    const Kind kind = node->inputs[0]->kind;
    const auto pushIsLess = [&](size_t lesser, bool holdsForNaN) {
        const bool negates = holdsForNaN && kind != Kind::Long;
        push(node->inputs[negates ? 1 - lesser : lesser]);
        push(node->inputs[negates ? lesser : 1 - lesser]);
        if (negates) {
            out_.op(kind == Kind::Float ? F32Le : F64Le);
            out_.op(I32Eqz);
        } else {
            out_.op(kind == Kind::Long ? I64LtS : kind == Kind::Float ? F32Lt : F64Lt);
        }
    };
    pushIsLess(1, node->bits > 0);
    pushIsLess(0, node->bits < 0);
    out_.op(I32Sub);
}

// The word at address 0 is no class, so null fails an exact test by itself.
void FunctionEmitter::computeTypeTest(const Node* node) {
    const Node* object = node->inputs[0];
    const Class* type = node->type;
    const bool nullPasses = (node->bits & type_test::NullPasses) != 0;
    const bool mayBeNull = (node->bits & type_test::NeverNull) == 0;
    const bool isExact = (node->bits & type_test::Exact) != 0;
    const bool testsNull = mayBeNull && (nullPasses || !isExact);
    if (testsNull) {
        push(object);
        out_.openIf(Hint::None, Kind::Int);
    }
    push(object);
    out_.access(I32Load, 0);
    if (isExact) {
        out_.with(I32Eq, addressOf(type));
    } else if (type->depth < Class::displaySize) {
        out_.access(I32Load, offsetof(Class, display) + (type->depth * sizeof(u32)));
        out_.with(I32Eq, addressOf(type));
    } else {
        out_.tee(scratch_);
        out_.access(I32Load, offsetof(Class, lastSupertype));
        out_.with(I32Eq, addressOf(type));
        out_.openIf(Hint::None, Kind::Int);
        out_.integer(1);
        out_.op(Else);
        out_.get(scratch_);
        out_.integer(addressOf(type));
        out_.call(helperOf<helpers::isSubtype>());
        out_.close();
    }
    if (testsNull) {
        out_.op(Else);
        out_.integer(nullPasses ? 1 : 0);
        out_.close();
    }
}

// A class with no place in the display has the depth of the word after it, which never equals a class.
void FunctionEmitter::computeCanStore(const Node* node) {
    const Node* value = node->inputs[1];
    const u32 done = out_.open(BeginBlock, Kind::Int);
    out_.integer(1);
    pushCondition(value, false);
    out_.branchIf(done, Hint::None);

    push(node->inputs[0]);
    out_.access(I32Load, 0);
    out_.access(I32Load, offsetof(Class, component));
    out_.tee(secondScratch_);
    out_.get(secondScratch_);
    out_.access(I32Load, offsetof(Class, depth));
    out_.with(I32Shl, 2);
    push(value);
    out_.access(I32Load, 0);
    out_.tee(scratch_);
    out_.op(I32Add);
    out_.access(I32Load, offsetof(Class, display));
    out_.op(I32Eq);
    out_.branchIf(done, Hint::Likely);

    out_.op(Drop);
    out_.get(scratch_);
    out_.get(secondScratch_);
    out_.call(helperOf<helpers::isSubtype>());
    out_.close();
}

// Looks in the SelectionCache, as its `indexOf` does.
void FunctionEmitter::computeSelection(const Node* node) {
    using Entry = SelectionCache::Entry;
    const Node* receiver = node->inputs[0];
    const u32 entries = addressOf(selectionCache.entries);
    push(receiver);
    out_.with(I32Xor, SelectionCache::indexOf(nullptr, node->method) * sizeof(Entry));
    out_.with(I32And, (SelectionCache::size - 1) * sizeof(Entry));
    out_.tee(scratch_);
    out_.access(I32Load, entries + offsetof(Entry, receiver));
    push(receiver);
    out_.op(I32Xor);
    out_.get(scratch_);
    out_.access(I32Load, entries + offsetof(Entry, resolved));
    out_.with(I32Xor, addressOf(node->method));
    out_.op(I32Or);
    out_.openIf(Hint::Unlikely, Kind::Int);
    push(receiver);
    out_.integer(addressOf(node->method));
    out_.call(helperOf<helpers::selectForInterface>());
    out_.op(Else);
    out_.get(scratch_);
    out_.access(I32Load, entries + offsetof(Entry, selected));
    out_.close();
}

void FunctionEmitter::callHelper(const Node* node) {
    std::ranges::for_each(node->inputs, [this](const Node* input) { push(input); });
    out_.call(*node->helper);
}

} // namespace rebrew::jit
