#include "jit/passes.h"

namespace rebrew::jit {

namespace {

// What follows a guard that always fails may use values as what they are not, so it must not be moved ahead of that.
void cutAtFailingGuard(Block* block) {
    const auto failing = std::ranges::find_if(block->nodes, [](const Node* node) {
        return node->op == NodeOp::Guard && node->inputs[0]->isConstant() &&
               (node->inputs[0]->bits != 0) != (node->bits != 0);
    });
    if (failing == block->nodes.end()) {
        return;
    }
    block->end = *failing;
    block->end->op = NodeOp::Exit;
    block->end->inputs = {};
    block->nodes.erase(failing, block->nodes.end());
    for (Block* successor : std::exchange(block->successors, {})) {
        successor->removePredecessor(block);
    }
}

void removeUnreachableBlocks(Graph& graph) {
    std::vector<bool> reachable(graph.blocks.size());
    reachable[0] = true;
    for (const Block* block : graph.blocks) {
        for (Block* successor : block->successors) {
            if (reachable[block->order]) {
                reachable[successor->order] = true;
            } else {
                successor->removePredecessor(block);
            }
        }
    }
    std::erase_if(graph.blocks, [&](const Block* block) { return !reachable[block->order]; });

    u32 order = 0;
    for (Block* block : graph.blocks) {
        block->order = order++;
        if (block->isLoopHeader() && block->predecessors.size() == 1) {
            block->entry = nullptr;
            std::erase_if(block->predecessors[0]->nodes,
                          [](const Node* node) { return node->op == NodeOp::LoopEntry; });
            std::erase_if(block->nodes, [](const Node* node) { return node->op == NodeOp::Poll && node->bits != 0; });
        }
    }
}

// The one value that the phi takes other than itself, if there is only one.
Node* soleInputOf(Node* phi) {
    Node* sole = nullptr;
    phi->resolveInputs();
    for (Node* input : phi->inputs) {
        if (input != phi && input != sole) {
            if (sole != nullptr) {
                return nullptr;
            }
            sole = input;
        }
    }
    return sole;
}

void removeRedundantPhis(Graph& graph) {
    for (bool changed = true; changed;) {
        changed = false;
        for (Block* block : graph.blocks) {
            changed |= std::erase_if(block->phis, [](Node* phi) {
                           phi->replacement = soleInputOf(phi);
                           return phi->replacement != nullptr;
                       }) != 0;
        }
    }
}

void removeDeadNodes(Graph& graph) {
    std::vector<bool> live(graph.nodeCount());
    std::vector<Node*> unvisited;
    const u32 run = ++graph.tidyCount;
    const auto keep = [&](Node*& node) {
        node = resolved(node);
        if (!live[node->id]) {
            live[node->id] = true;
            unvisited.push_back(node);
        }
    };
    for (const Block* block : graph.blocks) {
        block->forEachNode([&](Node* node) {
            if (node->hasEffect()) {
                keep(node);
            }
        });
    }
    while (!unvisited.empty()) {
        Node* node = unvisited.back();
        unvisited.pop_back();
        std::for_each(node->inputs.begin(), node->inputs.end(), keep);
        for (State* state = node->state; state != nullptr && std::exchange(state->tidiedAt, run) != run;
             state = state->caller) {
            state->forEachOwnValue(keep);
        }
    }
    const auto isDead = [&live](const Node* node) { return !live[node->id]; };
    for (Block* block : graph.blocks) {
        std::erase_if(block->phis, isDead);
        std::erase_if(block->nodes, isDead);
    }
}

} // namespace

void tidy(Graph& graph) {
    std::ranges::for_each(graph.blocks, cutAtFailingGuard);
    removeUnreachableBlocks(graph);
    removeRedundantPhis(graph);
    removeDeadNodes(graph);
    findLoops(graph);
    for (Block* block : graph.blocks) {
        block->findDominator();
    }
}

} // namespace rebrew::jit
