#include "jit/counter.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

constexpr i64 longestStep = 1 << 16;

std::optional<Counter> counterTestedBy(const Block* block, const Loop& loop) {
    if (block->end->op != NodeOp::Branch || !block->end->inputs[0]->is(I32LtS) || !block->dominates(loop.latch())) {
        return std::nullopt;
    }
    const bool staysIfTrue = loop.contains(block->successors[0]);
    if (staysIfTrue == loop.contains(block->successors[1])) {
        return std::nullopt;
    }
    const std::span<Node*> operands = block->end->inputs[0]->inputs;
    const bool phiIsFirst = loop.contains(operands[0]->block);
    Node* phi = operands[phiIsFirst ? 0 : 1];
    Node* limit = operands[phiIsFirst ? 1 : 0];
    if (phi->op != NodeOp::Phi || phi->block != loop.header || loop.contains(limit->block)) {
        return std::nullopt;
    }
    const i64 step = stepOf(phi);
    if (step == 0 || (step > 0) != (phiIsFirst == staysIfTrue) || std::abs(step) > longestStep) {
        return std::nullopt;
    }
    return Counter{&loop, phi, static_cast<i32>(step), limit, !staysIfTrue, block->successors[staysIfTrue ? 0 : 1]};
}

} // namespace

i64 stepOf(const Node* phi) {
    const auto [stepped, step] = splitIndex(phi->inputs[1]);
    return stepped == phi ? step : 0;
}

std::optional<Counter> Counter::of(const Graph& graph, const Loop& loop) {
    for (const Block* block : graph.blocksOf(loop)) {
        if (const std::optional<Counter> counter = block->loop == &loop ? counterTestedBy(block, loop) : std::nullopt) {
            return counter;
        }
    }
    return std::nullopt;
}

int Counter::slopeOf(const Node* node) const {
    if (node == phi) {
        return 1;
    }
    if (!node->is(I32Add) && !node->is(I32Sub)) {
        return 0;
    }
    if (isInvariant(node->inputs[1])) {
        return slopeOf(node->inputs[0]);
    }
    return isInvariant(node->inputs[0]) ? slopeOf(node->inputs[1]) * (node->is(I32Sub) ? -1 : 1) : 0;
}

Node* Counter::valueAt(Graph& graph, Node* node, Node* counter) const {
    if (node == phi || isInvariant(node)) {
        return node == phi ? counter : node;
    }
    Node* left = valueAt(graph, node->inputs[0], counter);
    Node* value = graph.newOperation(node->code, left, valueAt(graph, node->inputs[1], counter));
    loop->preheader()->append(value);
    return value;
}

} // namespace rebrew::jit
