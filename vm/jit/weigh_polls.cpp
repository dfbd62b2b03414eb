#include "jit/passes.h"

namespace rebrew::jit {

void weighPolls(Graph& graph) {
    constexpr float callWeight = 20;
    // By the order of a loop's header; the entry block stands for all that is in no loop.
    std::vector<float> work(graph.blocks.size());
    bool hasCalls = false;
    for (const Block* block : graph.blocks) {
        const Block* head = block->loop != nullptr ? block->loop->header : graph.blocks[0];
        const float share = block->frequency < head->frequency ? block->frequency / head->frequency : 1;
        block->forEachNode([&](const Node* node) {
            const bool isCall = node->op == NodeOp::Call;
            hasCalls |= isCall;
            work[head->order] += share * (isCall || node->op == NodeOp::Helper ? callWeight : 1);
        });
    }
    for (Block* block : graph.blocks) {
        // Without calls there is no recursion, and the caller's poll stands for the entry's.
        if (block->order == 0 && !hasCalls) {
            std::erase_if(block->nodes, [](const Node* node) { return node->op == NodeOp::Poll; });
        }
        for (Node* node : block->nodes) {
            if (node->op == NodeOp::Poll) {
                node->inputs[0] = graph.integer(static_cast<i32>(work[block->order]) + 1);
            }
        }
    }
}

} // namespace rebrew::jit
