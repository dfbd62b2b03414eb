#pragma once

#include "jit/graph.h"

namespace rebrew::jit {

// What a counted loop steps towards a fixed limit. While the loop goes on, `phi` is below `limit` for a positive
// step and above it for a negative one.
struct Counter {
    const Loop* loop;
    Node* phi;
    i32 step;
    Node* limit;
    // Or equal to it.
    bool inclusive;
    // The first block that runs only after the test has passed.
    Block* body;

    static std::optional<Counter> of(const Graph& graph, const Loop& loop);

    [[nodiscard]] Node* start() const { return phi->inputs[0]; }
    [[nodiscard]] bool isInvariant(const Node* node) const { return !loop->contains(node->block); }
    // 1 or -1 if the value is an invariant plus or minus the counter, and otherwise 0.
    [[nodiscard]] int slopeOf(const Node* node) const;
    // Computes such a value before the loop, for that value of the counter.
    Node* valueAt(Graph& graph, Node* node, Node* counter) const;
};

// What a phi of a loop's header gains in each turn, or 0 if that is not a constant.
i64 stepOf(const Node* phi);

// Appends nodes to the block before a loop.
class Preheader {
public:
    Preheader(Graph& graph, const Loop& loop) : graph_(graph), loop_(loop) {}

protected:
    Node* add(Node* node) {
        loop_.preheader()->append(node);
        return node;
    }
    Node* operation(Wasm code, Node* left, Node* right) { return add(graph_.newOperation(code, left, right)); }
    Node* operation(Wasm code, Node* left, i32 right) { return operation(code, left, graph_.integer(right)); }
    Node* select(Node* condition, Node* ifTrue, Node* ifFalse) {
        return add(graph_.newNode(NodeOp::Select, Kind::Int, {ifTrue, ifFalse, condition}));
    }
    void guard(Node* condition, bool expected, Reason reason) {
        add(graph_.newGuard(condition, expected, loop_.header->entry->state, reason));
    }

    Graph& graph_;
    const Loop& loop_;
};

} // namespace rebrew::jit
