#include "jit/passes.h"
#include "jit/simplifier.h"

namespace rebrew::jit {

namespace {

void simplifyPhis(Block* block) {
    std::erase_if(block->phis, [block](Node* phi) {
        phi->facts = nullptr;
        if (block->isLoopHeader()) {
            return false;
        }
        phi->resolveInputs();
        if (std::all_of(phi->inputs.begin(), phi->inputs.end(),
                        [phi](Node* input) { return input == phi->inputs[0]; })) {
            phi->replacement = phi->inputs[0];
            return true;
        }
        phi->stamp = Simplifier::stampOfPhi(phi);
        return false;
    });
}

void keepOnlySuccessor(Block* block, Block* kept) {
    for (Block* successor : block->successors) {
        if (successor != kept) {
            successor->removePredecessor(block);
        }
    }
    block->successors = {kept};
    block->end->op = NodeOp::Goto;
    block->end->inputs = {};
}

void simplifyEnd(Block* block, const Simplifier& simplifier) {
    Node* end = block->end;
    end->resolveInputs();
    if (end->op == NodeOp::Branch) {
        if (Simplifier::stripNegations(end->inputs[0])) {
            std::swap(block->successors[0], block->successors[1]);
        }
        if (const std::optional<bool> truth = simplifier.truthOf(end->inputs[0])) {
            keepOnlySuccessor(block, block->successors[*truth ? 0 : 1]);
        }
    } else if (end->op == NodeOp::Switch && end->inputs[0]->isConstant()) {
        const size_t entry = std::min<size_t>(static_cast<u32>(end->inputs[0]->bits), block->table.size() - 1);
        keepOnlySuccessor(block, block->successors[block->table[entry]]);
    }
}

} // namespace

void simplify(Graph& graph) {
    Simplifier simplifier(graph);
    std::vector<bool> reached(graph.blocks.size());
    reached[0] = true;
    for (Block* block : graph.blocks) {
        if (!reached[block->order]) {
            for (Block* successor : std::exchange(block->successors, {})) {
                successor->removePredecessor(block);
            }
            continue;
        }
        simplifyPhis(block);
        simplifier.enter(block);
        for (Node* node : std::exchange(block->nodes, {})) {
            node->resolveInputs();
            node->facts = nullptr;
            Node* simplified = simplifier.add(node);
            node->replacement = simplified != node ? simplified : nullptr;
        }
        simplifyEnd(block, simplifier);
        for (const Block* successor : block->successors) {
            reached[successor->order] = true;
        }
    }
    tidy(graph);
}

} // namespace rebrew::jit
