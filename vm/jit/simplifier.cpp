// Value numbering, and what guards and branches teach. A fact about a value comes only from a condition
// on that value and constants, which hoisting relies on.
#include "jit/simplifier.h"

namespace rebrew::jit {

void Simplifier::enter(Block* block) {
    block_ = block;
    block->findDominator();
    mergeMemory();
    if (block->predecessors.size() == 1 && block->dominator->end->op == NodeOp::Branch) {
        learn(block->dominator->end->inputs[0], block == block->dominator->successors[0]);
    }
}

Node* Simplifier::add(Node* node) {
    if (Node* folded = fold(node)) {
        return folded;
    }
    const bool isMutableLoad = node->op == NodeOp::Load && !node->isImmutable();
    if (!node->hasEffect() && !isMutableLoad) {
        return numbered(node);
    }
    block_->append(node);
    if (isMutableLoad) {
        noteContent(node, node);
    } else if (node->op == NodeOp::Guard) {
        learn(node->inputs[0], node->bits != 0);
    } else {
        noteWrite(node);
    }
    return node;
}

// Null unless the node is not needed. It may change the node.
Node* Simplifier::fold(Node* node) {
    switch (node->op) {
    case NodeOp::Operation: return foldOperation(node);
    case NodeOp::Division: return foldDivision(node);
    case NodeOp::TypeTest: return foldTypeTest(node);
    case NodeOp::CanStore: return foldCanStore(node);
    case NodeOp::Load: return foldLoad(node);
    case NodeOp::Select:
        if (stripNegations(node->inputs[2])) {
            std::swap(node->inputs[0], node->inputs[1]);
        }
        if (const std::optional<bool> truth = truthOf(node->inputs[2])) {
            return node->inputs[*truth ? 0 : 1];
        }
        if (const Stamp condition = stampOf(node->inputs[2]); condition.low == 0 && condition.high == 1) {
            Node* const zero = graph_.integer(0);
            Node* const one = graph_.integer(1);
            if (std::minmax(node->inputs[0], node->inputs[1]) == std::minmax(zero, one)) {
                return node->inputs[0] == one ? node->inputs[2] : operation(Wasm::I32Eq, node->inputs[2], 0);
            }
        }
        node->stamp = rangeOf(node);
        return node->inputs[0] == node->inputs[1] ? node->inputs[0] : nullptr;
    case NodeOp::Guard:
        node->bits ^= stripNegations(node->inputs[0]) ? 1 : 0;
        if (const std::optional<bool> truth = truthOf(node->inputs[0])) {
            node->inputs[0] = graph_.integer(*truth ? 1 : 0);
            return *truth == (node->bits != 0) ? node->inputs[0] : nullptr;
        }
        return nullptr;
    default: return nullptr;
    }
}

Node* Simplifier::numbered(Node* node) {
    u32 hash = (static_cast<u32>(node->op) * 31) + static_cast<u32>(node->code) + static_cast<u32>(node->bits);
    for (const Node* input : node->inputs) {
        hash = (hash * 61) + input->id;
    }
    Node*& bucket = buckets_[hash % buckets_.size()];
    for (Node* other = bucket; other != nullptr; other = other->nextInBucket) {
        if (other->op == node->op && other->code == node->code && other->bits == node->bits &&
            other->kind == node->kind && other->subject == node->subject && other->element == node->element &&
            std::equal(other->inputs.begin(), other->inputs.end(), node->inputs.begin(), node->inputs.end()) &&
            other->block->dominates(block_)) {
            return other;
        }
    }
    node->nextInBucket = std::exchange(bucket, node);
    block_->append(node);
    return node;
}

Stamp Simplifier::stampAt(const Node* node, const Block* block) {
    for (const Fact* fact = node->facts; fact != nullptr; fact = fact->next) {
        if (fact->block->dominates(block)) {
            return fact->stamp;
        }
    }
    return node->stamp;
}

Stamp Simplifier::stampOfPhi(const Node* phi) {
    const std::vector<Block*>& predecessors = phi->block->predecessors;
    Stamp stamp = stampAt(phi->inputs[0], predecessors[0]);
    for (size_t index = 1; index < predecessors.size(); index++) {
        stamp = stamp.meet(stampAt(phi->inputs[index], predecessors[index]));
    }
    return stamp;
}

std::optional<bool> Simplifier::truthOf(const Node* condition) const {
    const Stamp stamp = stampOf(condition);
    return stamp.nonZero || stamp.isZero() ? std::optional(stamp.nonZero) : std::nullopt;
}

bool Simplifier::stripNegations(Node*& condition) {
    bool negated = false;
    while (condition->is(Wasm::I32Eq) && condition->inputs[1]->stamp.isZero()) {
        condition = condition->inputs[0];
        negated = !negated;
    }
    return negated;
}

void Simplifier::remember(Node* node, const Stamp& stamp) {
    if (node->block != nullptr) {
        node->facts = graph_.arena.make(Fact{node->facts, block_, stamp});
    }
}

void Simplifier::narrow(Node* node, i64 low, i64 high) {
    const Stamp before = stampOf(node);
    low = std::max<i64>(low, before.low);
    high = std::min<i64>(high, before.high);
    if (low <= high && (low != before.low || high != before.high)) {
        Stamp after = Stamp::range(low, high);
        after.nonZero |= before.nonZero;
        remember(node, after);
    }
}

void Simplifier::learn(Node* condition, bool truth) {
    Stamp stamp = truth ? stampOf(condition) : Stamp::range(0, 0);
    stamp.nonZero = truth;
    if (truth && stamp.low == 0 && stamp.high > 0) {
        stamp.low = 1;
    }
    remember(condition, stamp);

    if (condition->op == NodeOp::Operation) {
        learnComparison(condition, truth);
    } else if (condition->op == NodeOp::TypeTest && truth) {
        Node* object = condition->inputs[0];
        Stamp known = stampOf(object);
        const Stamp tested = Stamp::instanceOf(condition->type, (condition->bits & type_test::Exact) != 0);
        if (known.type == nullptr || tested.exact || (!known.exact && tested.type->isSubtypeOf(known.type))) {
            known.type = tested.type;
            known.exact = tested.exact;
        }
        known.nonZero |= (condition->bits & type_test::NullPasses) == 0;
        remember(object, known);
    }
}

void Simplifier::learnComparison(const Node* comparison, bool truth) {
    if (comparison->code < Wasm::I32Eq || comparison->code > Wasm::I32LtU || comparison->inputs[0]->kind != Kind::Int) {
        return;
    }
    Node* left = comparison->inputs[0];
    Node* right = comparison->inputs[1];
    const bool isUnsigned = comparison->code == Wasm::I32LtU;
    if (right->isConstant()) {
        const i64 bound = right->bits;
        if (comparison->code == Wasm::I32Eq) {
            narrow(left, truth ? bound : INT32_MIN, truth ? bound : INT32_MAX);
        } else if (!isUnsigned) {
            narrow(left, truth ? INT32_MIN : bound, truth ? bound - 1 : INT32_MAX);
        } else if (truth && bound > 0) {
            narrow(left, 0, bound - 1);
        }
    } else if (left->isConstant() && (!isUnsigned || (left->bits >= 0 && stampOf(right).low >= 0))) {
        narrow(right, truth ? left->bits + 1 : INT32_MIN, truth ? INT32_MAX : left->bits);
    }
}

Node* Simplifier::typeTest(Node* object, Class* type, i64 flags) {
    Node* test = graph_.newNode(NodeOp::TypeTest, Kind::Int, {object});
    test->type = type;
    test->bits = flags;
    test->stamp = Stamp::range(0, 1);
    graph_.compilation.dependOn(type);
    return add(test);
}

Node* Simplifier::foldTypeTest(Node* test) {
    Node* object = test->inputs[0];
    const Stamp stamp = stampOf(object);
    Class* type = test->type;
    if (Stamp::instanceOf(type).exact) {
        test->bits |= type_test::Exact;
    }
    if (stamp.nonZero) {
        test->bits = (test->bits & type_test::Exact) | type_test::NeverNull;
    }
    const bool exact = (test->bits & type_test::Exact) != 0;
    const bool nullPasses = (test->bits & type_test::NullPasses) != 0;
    if (stamp.isZero()) {
        return graph_.integer(nullPasses ? 1 : 0);
    }

    bool passes = !exact && type->super == nullptr && !type->isInterface();
    bool fails = false;
    if (stamp.type != nullptr) {
        passes |= exact ? stamp.exact && stamp.type == type : stamp.type->isSubtypeOf(type);
        const bool bothAreClasses = !type->elementClass()->isInterface() && !stamp.type->elementClass()->isInterface();
        fails = !passes && (stamp.exact || ((exact || bothAreClasses) && !type->isSubtypeOf(stamp.type)));
    }
    if (!passes && !fails) {
        return nullptr;
    }
    if (passes == nullPasses) {
        return graph_.integer(passes ? 1 : 0);
    }
    Node* isNull = operation(Wasm::I32Eq, object, graph_.constant(Kind::Reference, 0));
    return passes ? operation(Wasm::I32Eq, isNull, 0) : isNull;
}

Node* Simplifier::foldCanStore(Node* test) {
    const Stamp array = stampOf(test->inputs[0]);
    if (stampOf(test->inputs[1]).isZero()) {
        return graph_.integer(1);
    }
    if (array.exact && array.type->isArray()) {
        return typeTest(test->inputs[1], array.type->component, type_test::NullPasses);
    }
    return nullptr;
}

} // namespace rebrew::jit
