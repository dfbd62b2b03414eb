#include "jit/passes.h"

namespace rebrew::jit {

bool optimize(Graph& graph) {
    // Each round frees the objects that only those of the round before had held.
    constexpr int escapeRounds = 4;
    if (!buildGraph(graph)) {
        return false;
    }
    tidy(graph);
    for (int round = 0; round < escapeRounds && analyzeEscapes(graph); round++) {
        simplify(graph);
    }
    if (convertDiamonds(graph)) {
        tidy(graph);
        simplify(graph);
    }
    weighPolls(graph);
    if (!graph.loops.empty()) {
        hoistInvariants(graph);
        mergeCounters(graph);
        simplify(graph);
        optimizeCountedLoops(graph);
        simplify(graph);
        carryStores(graph);
        tidy(graph);
        vectorize(graph);
        for (Block* block : graph.blocks) {
            std::erase_if(block->nodes, [](const Node* node) { return node->op == NodeOp::LoopEntry; });
        }
        tidy(graph);
    }
    skipZeroing(graph);
    return true;
}

} // namespace rebrew::jit
