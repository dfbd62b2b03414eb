// What one turn of a loop stores and the next one loads, as in `a[i] += a[i - 1]` or `this.sum += x`, stays in a phi.
#include "jit/counter.h"
#include "jit/passes.h"
#include "jit/simplifier.h"

namespace rebrew::jit {

namespace {

// Each takes a register for the whole loop.
constexpr u32 mostCarried = 3;

class Carrier : Preheader {
public:
    using Preheader::Preheader;

    void run() {
        std::vector<u32> written;
        u32 count = 0;
        for (Block* block : graph_.blocksOf(loop_)) {
            std::erase_if(block->nodes, [&](Node* node) {
                if (node->op == NodeOp::Store) {
                    written.push_back(node->alias());
                }
                const bool isCarried = node->op == NodeOp::Load && count < mostCarried &&
                                       block->dominates(loop_.latch()) &&
                                       !std::ranges::contains(written, node->alias()) && carry(node);
                count += isCarried ? 1 : 0;
                return isCarried;
            });
        }
    }

private:
    // Whether the load's index will be `stored` in the next turn.
    [[nodiscard]] bool follows(const Node* index, const Node* stored) const {
        const auto [counter, offset] = splitIndex(index);
        if (counter == nullptr || counter->op != NodeOp::Phi || counter->block != loop_.header) {
            return false;
        }
        return stepOf(counter) != 0 && splitIndex(stored) == std::pair(counter, offset + stepOf(counter));
    }

    [[nodiscard]] bool canLoadEarly(const Node* load) const {
        const Node* base = load->inputs[0];
        if (load->place == Place::Field && load->field->isStatic()) {
            return true;
        }
        const Stamp stamp = Simplifier::stampAt(base, loop_.preheader());
        if (loop_.contains(base->block) || !stamp.nonZero || load->place == Place::Unknown ||
            (load->place == Place::Element && loop_.hasFailed(Reason::RangePredicate))) {
            return false;
        }
        if (stamp.type == nullptr) {
            return !isEverCast(base);
        }
        return load->place == Place::Field
                   ? stamp.type->isSubtypeOf(load->field->holder)
                   : stamp.type->isArray() && stamp.type->elementShift == shiftOf(load->element);
    }

    // If it is not, the verifier has seen that it has the right class before the loop.
    [[nodiscard]] bool isEverCast(const Node* object) const {
        return std::ranges::any_of(graph_.blocks, [object](const Block* block) {
            return std::ranges::any_of(block->nodes, [object](const Node* node) {
                return node->op == NodeOp::TypeTest && node->inputs[0] == object;
            });
        });
    }

    Node* loadEarly(const Node* load) {
        Node* early = graph_.newNode(NodeOp::Load, load->kind, load->inputs);
        early->place = load->place;
        early->subject = load->subject;
        early->element = load->element;
        early->bits = load->bits;
        if (load->index() != nullptr) {
            const auto [counter, offset] = splitIndex(load->index());
            early->inputs[1] = operation(Wasm::I32Add, counter->inputs[0], static_cast<i32>(offset));
            guard(operation(Wasm::I32LtU, early->inputs[1], add(graph_.newLength(load->inputs[0]))), true,
                  Reason::RangePredicate);
        }
        return add(early);
    }

    bool carry(Node* load) {
        if (load->isImmutable() || !canLoadEarly(load)) {
            return false;
        }
        for (const KnownContent& known : loop_.latch()->memory) {
            const Node* store = known.access;
            if (store->op == NodeOp::Store && loop_.contains(store->block) && store->alias() == load->alias() &&
                store->inputs[0] == load->inputs[0] &&
                (load->index() == nullptr || follows(load->index(), store->index()))) {
                load->replacement = graph_.newPhi(loop_.header, {{loadEarly(load), store->inputs.back()}});
                load->replacement->stamp = load->stamp;
                return true;
            }
        }
        return false;
    }
};

} // namespace

void carryStores(Graph& graph) {
    for (const Loop& loop : graph.loops) {
        const bool isInnermost =
            std::ranges::all_of(graph.blocksOf(loop), [&](Block* block) { return block->loop == &loop; });
        if (isInnermost && !loop.writesAnything && loop.header->turns >= 4) {
            Carrier(graph, loop).run();
        }
    }
}

} // namespace rebrew::jit
