// Moves what does not change in a loop to the block before it. A guard that moves is a guess, since the
// loop might not have reached it; when that fails, the loop's guards stay where they are.
#include "jit/passes.h"

namespace rebrew::jit {

namespace {

class Hoister {
public:
    Hoister(Graph& graph, const Loop& loop)
        : graph_(graph), loop_(loop), movesGuards_(!loop.hasFailed(Reason::HoistedGuard)), tested_(graph.nodeCount()) {}

    void run() {
        std::vector<bool> isRare(graph_.blocks.size());
        for (Block* block : graph_.blocksOf(loop_)) {
            // What runs less often than the loop is entered is better left where it is. So is all that it dominates,
            // whatever the estimates say, since `noteTest` does not look into the operands that were left behind.
            isRare[block->order] =
                block->frequency < loop_.preheader()->frequency / 2 || isRare[block->dominator->order];
            std::erase_if(block->nodes, [&](Node* node) {
                if (!isRare[block->order] && canMove(node)) {
                    move(node);
                    return true;
                }
                if (node->op == NodeOp::Guard) {
                    noteTest(node->inputs[0]);
                }
                return false;
            });
            if (block->end->op == NodeOp::Branch) {
                noteTest(block->end->inputs[0]);
            }
        }
    }

private:
    [[nodiscard]] bool isInvariant(const Node* node) const { return !loop_.contains(node->block); }

    // What was learnt of a value also bounds all that is computed from it, wherever that now stands. That
    // includes an array that was made with it as the length.
    [[nodiscard]] bool hasTestedInput(const Node* node) const {
        std::vector<const Node*> unvisited(node->inputs.begin(), node->inputs.end());
        std::unordered_set<const Node*> seen;
        while (!unvisited.empty()) {
            const Node* value = unvisited.back();
            unvisited.pop_back();
            if (tested_[value->id]) {
                return true;
            }
            const bool isArithmetic = value->op >= NodeOp::Operation && value->op <= NodeOp::Select;
            if ((isArithmetic || value->op == NodeOp::Allocate) && seen.insert(value).second) {
                unvisited.insert(unvisited.end(), value->inputs.begin(), value->inputs.end());
            }
        }
        return false;
    }

    // A test that stays in the loop may be what makes later uses of its operands safe.
    void noteTest(const Node* node) {
        if (node->block == nullptr || tested_[node->id]) {
            return;
        }
        tested_[node->id] = true;
        const bool isComparing = node->op == NodeOp::Operation && isComparison(node->code);
        const bool isLength = node->op == NodeOp::Load && node->place == Place::Length;
        if ((isComparing && hasInvariantInputs(node)) || node->op == NodeOp::TypeTest || isLength) {
            std::for_each(node->inputs.begin(), node->inputs.end(), [this](const Node* input) { noteTest(input); });
        }
    }

    [[nodiscard]] bool hasInvariantInputs(const Node* node) const {
        return std::all_of(node->inputs.begin(), node->inputs.end(),
                           [this](Node* input) { return isInvariant(input); });
    }

    [[nodiscard]] bool canMove(const Node* node) const {
        if (!hasInvariantInputs(node)) {
            return false;
        }
        switch (node->op) {
        case NodeOp::Operation:
        case NodeOp::ThreeWay:
        case NodeOp::Select: return true;
        case NodeOp::Division:
        case NodeOp::TypeTest:
        case NodeOp::CanStore:
        case NodeOp::SelectMethod: return !hasTestedInput(node);
        case NodeOp::Load: return !hasTestedInput(node) && !loop_.mayChange(*node);
        case NodeOp::Guard: return movesGuards_;
        default: return false;
        }
    }

    void move(Node* node) {
        if (node->op == NodeOp::Guard) {
            node->state = loop_.header->entry->state;
            // One that has left an inner loop already blames this one from now on.
            node->reason = Reason::HoistedGuard;
        }
        loop_.preheader()->append(node);
    }

    Graph& graph_;
    const Loop& loop_;
    bool movesGuards_;
    std::vector<bool> tested_;
};

} // namespace

void hoistInvariants(Graph& graph) {
    for (const Loop& loop : graph.loops) {
        Hoister(graph, loop).run();
    }
}

} // namespace rebrew::jit
