// In a loop that steps a counter towards a fixed limit, range checks on the counter and the poll are done
// once, before the loop, for all of its turns.
#include "jit/passes.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

// With fewer turns than these, checking beforehand costs more than it saves.
constexpr float turnsWorthPredicates = 3;
constexpr float turnsWorthOnePoll = 6;
// The most work that may go by without a poll: some milliseconds.
constexpr i32 longestUnpolledWork = 1 << 24;
constexpr i64 longestStep = 1 << 16;

// While the loop goes on, `phi` is below `limit` for a positive step and above it for a negative one.
struct Counter {
    Node* phi;
    i32 step;
    Node* limit;
    // Or equal to it.
    bool inclusive;
    // The first block that runs only after the test has passed.
    Block* body;
};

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
    const Node* next = phi->inputs[1];
    if (!next->is(I32Add) || next->inputs[0] != phi || !next->inputs[1]->isConstant()) {
        return std::nullopt;
    }
    const i64 step = next->inputs[1]->bits;
    if ((step > 0) != (phiIsFirst == staysIfTrue) || std::abs(step) > longestStep) {
        return std::nullopt;
    }
    return Counter{phi, static_cast<i32>(step), limit, !staysIfTrue, block->successors[staysIfTrue ? 0 : 1]};
}

class CountedLoop {
public:
    CountedLoop(Graph& graph, const Loop& loop, const Counter& counter)
        : graph_(graph), loop_(loop), counter_(counter), start_(counter.phi->inputs[0]) {}

    void optimize() {
        const bool hasFixedBounds = start_->isConstant() && counter_.limit->isConstant();
        const float turns = hasFixedBounds ? turnsWorthOnePoll : loop_.header->turns;
        const bool mayPredicate = turns >= turnsWorthPredicates && !loop_.hasFailed(Reason::RangePredicate);
        bool isInnermost = true;
        for (Block* block : graph_.blocksOf(loop_)) {
            isInnermost &= block->loop == &loop_;
            if (counter_.body->dominates(block)) {
                const bool predicates = mayPredicate && block->dominates(loop_.latch());
                std::erase_if(block->nodes, [&](const Node* node) {
                    return isRangeCheck(node) && (isImplied(node) || (predicates && predicate(node)));
                });
            }
        }
        if (isInnermost && turns >= turnsWorthOnePoll && !loop_.hasCalls && !loop_.hasFailed(Reason::ShortLoop)) {
            pollOnce();
        }
        if (counter_.step == 1 && !counter_.inclusive) {
            counter_.phi->stamp =
                Stamp::range(start_->stamp.low, std::max(start_->stamp.high, counter_.limit->stamp.high));
        }
    }

private:
    [[nodiscard]] bool isInvariant(const Node* node) const { return !loop_.contains(node->block); }

    [[nodiscard]] bool isRangeCheck(const Node* node) const {
        return node->op == NodeOp::Guard && node->bits != 0 && node->inputs[0]->is(I32LtU) &&
               isInvariant(node->inputs[0]->inputs[1]);
    }

    [[nodiscard]] bool isImplied(const Node* check) const {
        const std::span<Node*> operands = check->inputs[0]->inputs;
        return operands[0] == counter_.phi && operands[1] == counter_.limit && counter_.step == 1 &&
               !counter_.inclusive && start_->stamp.low >= 0;
    }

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

    // The unsigned distance from the counter's start to its limit, or 0 if the loop does not run.
    Node* distance(Reason reason) {
        const i32 step = counter_.step;
        const i32 direction = step > 0 ? 1 : -1;
        Node* limit = counter_.limit;
        if (counter_.inclusive || step != direction) {
            // The counter must not wrap round instead of passing the limit.
            Node* last = graph_.integer((step > 0 ? INT32_MAX : INT32_MIN) - step);
            guard(step > 0 ? operation(I32LtS, last, limit) : operation(I32LtS, limit, last), false, reason);
        }
        if (counter_.inclusive) {
            limit = operation(I32Add, limit, direction);
        }
        Node* low = step > 0 ? start_ : limit;
        Node* high = step > 0 ? limit : start_;
        return operation(I32Sub, select(operation(I32LtS, high, low), low, high), low);
    }

    // In the body, the counter lies in [lowest_, lowest_ + span_).
    void findBounds() {
        const i32 stride = std::abs(counter_.step);
        span_ = distance(Reason::RangePredicate);
        if (stride != 1) {
            Node* excess =
                graph_.newNode(NodeOp::Division, Kind::Int, {operation(I32Add, span_, -1), graph_.integer(stride)});
            excess->code = I32RemU;
            span_ = select(span_, operation(I32Sub, span_, add(excess)), span_);
        }
        lowest_ = counter_.step > 0 ? start_ : operation(I32Add, operation(I32Sub, start_, span_), 1);
    }

    // 1 or -1 if the value is an invariant plus or minus the counter, and otherwise 0.
    [[nodiscard]] int slopeOf(const Node* node) const {
        if (node == counter_.phi) {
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

    Node* valueAt(Node* node, Node* counter) {
        if (node == counter_.phi || isInvariant(node)) {
            return node == counter_.phi ? counter : node;
        }
        Node* left = valueAt(node->inputs[0], counter);
        return operation(node->code, left, valueAt(node->inputs[1], counter));
    }

    bool predicate(const Node* check) {
        Node* index = check->inputs[0]->inputs[0];
        const int slope = slopeOf(index);
        if (slope == 0) {
            return false;
        }
        if (span_ == nullptr) {
            findBounds();
        }
        Node* first = valueAt(index, slope > 0 ? lowest_ : operation(I32Add, operation(I32Add, lowest_, span_), -1));
        Node* end = operation(I32Add, first, span_);
        guard(operation(I32LtU, end, first), false, Reason::RangePredicate);
        guard(operation(I32LtU, check->inputs[0]->inputs[1], end), false, Reason::RangePredicate);
        return true;
    }

    void pollOnce() {
        std::vector<Node*>& nodes = loop_.header->nodes;
        const auto found =
            std::find_if(nodes.begin(), nodes.end(), [](Node* node) { return node->op == NodeOp::Poll; });
        if (found == nodes.end()) {
            return;
        }
        Node* poll = *found;
        nodes.erase(found);
        const i32 weight = std::max(static_cast<i32>(poll->inputs[0]->bits) / std::abs(counter_.step), 1);
        Node* units = distance(Reason::ShortLoop);
        guard(operation(I32LtU, units, longestUnpolledWork / weight), true, Reason::ShortLoop);
        poll->inputs[0] = operation(I32Mul, units, weight);
        poll->state = loop_.header->entry->state;
        poll->bits = 0;
        add(poll);
    }

    Graph& graph_;
    const Loop& loop_;
    Counter counter_;
    Node* start_;
    Node* lowest_ = nullptr;
    Node* span_ = nullptr;
};

} // namespace

void optimizeCountedLoops(Graph& graph) {
    for (const Loop& loop : graph.loops) {
        for (const Block* block : graph.blocksOf(loop)) {
            if (const std::optional<Counter> counter =
                    block->loop == &loop ? counterTestedBy(block, loop) : std::nullopt) {
                CountedLoop(graph, loop, *counter).optimize();
                break;
            }
        }
    }
}

} // namespace rebrew::jit
