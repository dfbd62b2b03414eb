#include "jit/local_plan.h"

#include <queue>

namespace rebrew::jit {

namespace {

constexpr u8 deepestNesting = 24;

// Whether the emitter pushes that input more than once.
bool readsTwice(const Node* user, size_t position) {
    switch (user->op) {
    case NodeOp::Division: return user->checksOverflow;
    case NodeOp::Call: return user->method == nullptr && position == user->inputs.size() - 1;
    case NodeOp::ThreeWay:
    case NodeOp::TypeTest:
    case NodeOp::CanStore:
    case NodeOp::SelectMethod:
    case NodeOp::VectorLoop:
    case NodeOp::Allocate:
    case NodeOp::Lock:
    case NodeOp::Unlock: return true;
    default: return false;
    }
}

bool writesMemory(const Node* node) { return node->op == NodeOp::Store || node->writesAnything(); }

} // namespace

bool needsBarrier(const Node* store) {
    return store->element == BasicType::Reference && !store->inputs.back()->isConstant() &&
           !store->inputs[0]->isInEden();
}

// Calls visit(value, user, count).
template <class Visit>
void LocalPlan::forEachUse(Visit visit) const {
    for (const Block* block : graph_.blocks) {
        for (const Node* phi : block->phis) {
            for (size_t index = 0; index < phi->inputs.size(); index++) {
                visit(phi->inputs[index], block->predecessors[index]->end, 1);
            }
        }
        block->forEachNode([&](const Node* node) {
            for (size_t position = 0; position < node->inputs.size(); position++) {
                visit(node->inputs[position], node, readsTwice(node, position) ? 2 : 1);
            }
            if (node->state != nullptr) {
                node->state->forEachValue([&](const Node* value) { visit(value, node, 2); });
            }
        });
    }
}

LocalPlan::LocalPlan(const Graph& graph, u32 firstFree) : graph_(graph), values_(graph.nodeCount()) {
    u32 position = 0;
    for (const Block* block : graph.blocks) {
        block->forEachNode([&](const Node* node) { values_[node->id].start = ++position; });
    }
    forEachUse([this](const Node* value, const Node* user, u32 count) {
        values_[value->id].uses += count;
        values_[value->id].user = user;
    });
    for (const Block* block : graph.blocks) {
        deferSingleUses(*block);
        // A phi is written at the end of each predecessor.
        for (const Node* phi : block->phis) {
            Value& value = values_[phi->id];
            value.start = none;
            for (const Block* predecessor : block->predecessors) {
                value.start = std::min(value.start, values_[predecessor->end->id].start);
                value.end = std::max(value.end, values_[predecessor->end->id].start);
            }
        }
    }
    forEachUse([this](const Node* value, const Node* user, u32 /*count*/) { extend(value, user); });
    assign(firstFree);
}

void LocalPlan::deferSingleUses(const Block& block) {
    u32 nextWrite = none;
    for (auto node = block.nodes.rbegin(); node != block.nodes.rend(); ++node) {
        Value& value = values_[(*node)->id];
        if (writesMemory(*node)) {
            nextWrite = value.start;
        }
        if ((*node)->op < NodeOp::Operation || (*node)->hasEffect() || value.uses != 1 || value.user->block != &block) {
            continue;
        }
        const Value& user = values_[value.user->id];
        const bool mayChange = (*node)->op == NodeOp::Load && !(*node)->isImmutable();
        if (user.nesting < deepestNesting && !(mayChange && nextWrite < user.start)) {
            value.isDeferred = true;
            value.start = user.start;
            value.nesting = user.nesting + 1;
        }
    }
}

void LocalPlan::extend(const Node* value, const Node* user) {
    u32& end = values_[value->id].end;
    end = std::max(end, values_[user->id].start);
    for (const Loop* loop = user->block->loop; loop != nullptr && !loop->contains(value->block); loop = loop->parent) {
        end = std::max(end, values_[graph_.blocks[loop->endOrder - 1]->end->id].start);
    }
}

// A local is free only after its last use, since a node may write its result before it has read all its operands.
void LocalPlan::assign(u32 firstFree) {
    std::vector<const Node*> nodes;
    for (const Block* block : graph_.blocks) {
        nodes.insert(nodes.end(), block->phis.begin(), block->phis.end());
        for (const Node* node : block->nodes) {
            Value& value = values_[node->id];
            if (node->op == NodeOp::Parameter) {
                value.local = static_cast<u32>(node->bits);
            } else if (!value.isDeferred && (value.uses != 0 || node->op == NodeOp::Allocate)) {
                nodes.push_back(node);
            }
        }
    }
    std::ranges::sort(nodes, {}, [this](const Node* node) { return values_[node->id].start; });

    using Release = std::pair<u32, u32>;
    std::priority_queue<Release, std::vector<Release>, std::greater<>> taken;
    std::vector<u32> free[static_cast<size_t>(Kind::Reference)];
    for (const Node* node : nodes) {
        Value& value = values_[node->id];
        for (; !taken.empty() && taken.top().first < value.start; taken.pop()) {
            free[static_cast<size_t>(kinds_[taken.top().second - firstFree])].push_back(taken.top().second);
        }
        const Kind kind = node->kind == Kind::Reference ? Kind::Int : node->kind;
        std::vector<u32>& ofKind = free[static_cast<size_t>(kind)];
        if (ofKind.empty()) {
            ofKind.push_back(firstFree + static_cast<u32>(kinds_.size()));
            kinds_.push_back(kind);
        }
        value.local = ofKind.back();
        ofKind.pop_back();
        taken.emplace(std::max(value.start, value.end), value.local);
    }
}

} // namespace rebrew::jit
