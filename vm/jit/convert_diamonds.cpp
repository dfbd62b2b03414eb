// A branch that only chooses between cheap values, and that the processor may well mispredict, becomes a Select.
#include "jit/passes.h"

namespace rebrew::jit {

namespace {

constexpr size_t mostOperations = 3;
constexpr size_t mostSelects = 2;
// A side that is taken less often than this is easy to predict.
constexpr float leastShare = 0.12F;

bool isCheap(const Block* arm) {
    const auto isQuick = [](const Node* node) {
        return (node->op == NodeOp::Operation && node->kind != Kind::Float && node->kind != Kind::Double) ||
               node->op == NodeOp::Select;
    };
    return arm->end->op == NodeOp::Goto && arm->nodes.size() <= mostOperations &&
           std::ranges::all_of(arm->nodes, isQuick);
}

// Engines choose between floating-point values with a branch anyway.
bool isWorthIt(const Block& block, const Block& merge) {
    const Block* first = block.successors[0];
    const Block* second = block.successors[1];
    size_t selects = 0;
    bool areConstants = true;
    for (const Node* phi : merge.phis) {
        const Node* left = phi->inputs[merge.indexOfPredecessor(first)];
        const Node* right = phi->inputs[merge.indexOfPredecessor(second)];
        if (left != right) {
            selects += phi->kind == Kind::Float || phi->kind == Kind::Double ? mostSelects + 1 : 1;
            areConstants &= left->isConstant() && right->isConstant();
        }
    }
    const float share = std::min(first->frequency, second->frequency) / (first->frequency + second->frequency);
    return selects <= mostSelects && (areConstants || share >= leastShare);
}

// The merge's nodes and end become those of the block, its only predecessor.
void absorb(Block* block, Block* merge) {
    for (Node* phi : std::exchange(merge->phis, {})) {
        phi->replacement = phi->inputs[0];
    }
    std::ranges::for_each(std::exchange(merge->nodes, {}), [block](Node* node) { block->append(node); });
    Graph::finish(block, merge->end);
    block->table = merge->table;
    block->successors = std::exchange(merge->successors, {});
    for (Block* successor : block->successors) {
        std::ranges::replace(successor->predecessors, merge, block);
    }
}

void convert(Graph& graph, Block* block, Block* merge) {
    Block* first = block->successors[0];
    Block* second = block->successors[1];
    for (Block* arm : {first, second}) {
        std::ranges::for_each(std::exchange(arm->nodes, {}), [block](Node* node) { block->append(node); });
        arm->successors.clear();
    }
    const size_t kept = merge->indexOfPredecessor(first);
    for (Node* phi : merge->phis) {
        Node* other = phi->inputs[merge->indexOfPredecessor(second)];
        if (phi->inputs[kept] != other) {
            phi->inputs[kept] =
                graph.newNode(NodeOp::Select, phi->kind, {phi->inputs[kept], other, block->end->inputs[0]});
            block->append(phi->inputs[kept]);
        }
    }
    merge->predecessors[kept] = block;
    merge->removePredecessor(second);
    block->successors = {merge};
    Graph::finish(block, graph.newNode(NodeOp::Goto));
    if (merge->predecessors.size() == 1) {
        absorb(block, merge);
    }
}

} // namespace

bool convertDiamonds(Graph& graph) {
    bool changed = false;
    for (auto next = graph.blocks.rbegin(); next != graph.blocks.rend(); ++next) {
        Block* block = *next;
        if (block->end->op != NodeOp::Branch || block->successors.empty() ||
            !std::ranges::all_of(block->successors, isCheap)) {
            continue;
        }
        Block* merge = block->successors[0]->successors[0];
        if (merge == block->successors[1]->successors[0] && isWorthIt(*block, *merge)) {
            convert(graph, block, merge);
            changed = true;
        }
    }
    return changed;
}

} // namespace rebrew::jit
