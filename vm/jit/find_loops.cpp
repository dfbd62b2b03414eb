#include "jit/passes.h"

namespace rebrew::jit {

namespace {

// Inner loops have claimed their blocks already.
void claimBlocks(Loop& loop) {
    loop.header->loop = &loop;
    std::vector<Block*> unvisited = {loop.latch()};
    while (!unvisited.empty()) {
        Block* block = unvisited.back();
        unvisited.pop_back();
        if (block->loop == nullptr) {
            block->loop = &loop;
            unvisited.insert(unvisited.end(), block->predecessors.begin(), block->predecessors.end());
            continue;
        }
        Loop* outermost = block->loop;
        while (outermost->parent != nullptr) {
            outermost = outermost->parent;
        }
        if (outermost != &loop) {
            outermost->parent = &loop;
            unvisited.push_back(outermost->preheader());
        }
    }
}

void appendBlocksOf(Loop* loop, std::span<Block* const> candidates, std::vector<Block*>& ordered) {
    for (size_t index = 0; index < candidates.size(); index++) {
        Block* block = candidates[index];
        if (block->loop == loop) {
            block->order = static_cast<u32>(ordered.size());
            ordered.push_back(block);
        } else if (block->isLoopHeader() && block->loop->parent == loop) {
            appendBlocksOf(block->loop, candidates.subspan(index), ordered);
            block->loop->endOrder = static_cast<u32>(ordered.size());
        }
    }
}

void noteEffects(const Node& node, Loop& loop) {
    loop.hasCalls |= node.op == NodeOp::Call;
    loop.writesAnything |= node.writesAnything();
    if (node.op != NodeOp::Store) {
        return;
    }
    const Node& base = *node.inputs[0];
    std::vector<u32>& aliases = loop.writtenAliases;
    if (!(base.op == NodeOp::Allocate && loop.contains(base.block)) &&
        std::find(aliases.begin(), aliases.end(), node.alias()) == aliases.end()) {
        aliases.push_back(node.alias());
    }
}

} // namespace

void findLoops(Graph& graph) {
    graph.loops.clear();
    for (Block* block : graph.blocks) {
        block->loop = nullptr;
    }
    for (auto block = graph.blocks.rbegin(); block != graph.blocks.rend(); ++block) {
        if ((*block)->isLoopHeader()) {
            claimBlocks(graph.loops.emplace_back(*block));
        }
    }
    std::vector<Block*> ordered;
    appendBlocksOf(nullptr, graph.blocks, ordered);
    graph.blocks = std::move(ordered);

    for (const Block* block : graph.blocks) {
        for (const Node* node : block->nodes) {
            for (Loop* loop = block->loop; loop != nullptr && node->hasEffect(); loop = loop->parent) {
                noteEffects(*node, *loop);
            }
        }
    }
}

} // namespace rebrew::jit
