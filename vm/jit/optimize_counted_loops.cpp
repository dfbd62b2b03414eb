// In a loop that steps a counter towards a fixed limit, range checks on the counter and the poll are done
// once, before the loop, for all of its turns.
#include "jit/counter.h"
#include "jit/passes.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

// With fewer turns than these, checking beforehand costs more than it saves.
constexpr float turnsWorthPredicates = 3;
constexpr float turnsWorthOnePoll = 6;
// The most work that may go by without a poll: some milliseconds.
constexpr i32 longestUnpolledWork = 1 << 24;

class CountedLoop : Preheader {
public:
    CountedLoop(Graph& graph, const Counter& counter)
        : Preheader(graph, *counter.loop), counter_(counter), start_(counter.phi->inputs[0]) {}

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
    [[nodiscard]] bool isRangeCheck(const Node* node) const {
        return node->op == NodeOp::Guard && node->bits != 0 && node->inputs[0]->is(I32LtU) &&
               counter_.isInvariant(node->inputs[0]->inputs[1]);
    }

    [[nodiscard]] bool isImplied(const Node* check) const {
        const std::span<Node*> operands = check->inputs[0]->inputs;
        return operands[0] == counter_.phi && operands[1] == counter_.limit && counter_.step == 1 &&
               !counter_.inclusive && start_->stamp.low >= 0;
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

    bool predicate(const Node* check) {
        Node* index = check->inputs[0]->inputs[0];
        const int slope = counter_.slopeOf(index);
        if (slope == 0) {
            return false;
        }
        if (span_ == nullptr) {
            findBounds();
        }
        Node* first = counter_.valueAt(graph_, index,
                                       slope > 0 ? lowest_ : operation(I32Add, operation(I32Add, lowest_, span_), -1));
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

    Counter counter_;
    Node* start_;
    Node* lowest_ = nullptr;
    Node* span_ = nullptr;
};

} // namespace

void optimizeCountedLoops(Graph& graph) {
    for (const Loop& loop : graph.loops) {
        if (const std::optional<Counter> counter = Counter::of(graph, loop)) {
            CountedLoop(graph, *counter).optimize();
        }
    }
}

} // namespace rebrew::jit
