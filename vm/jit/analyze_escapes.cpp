// Replaces an object by its fields when the code only reads, writes and locks it. Paths that never ran are
// exits, so an object that escapes only there is replaced too, and each exit is told how to make it.
#include "jit/passes.h"

namespace rebrew::jit {

namespace {

constexpr i64 longestVirtualArray = 32;

struct Candidate {
    bool escapes = false;
    bool isLocked = false;
    // Its fields matter up to here in the order of blocks.
    u32 endOrder = 0;
    std::vector<Snapshot::Cell> cells;
};

bool isCandidate(const Node* node) {
    if (node->op != NodeOp::Allocate) {
        return false;
    }
    return node->inputs.empty() ||
           (node->inputs[0]->isConstant() && static_cast<u64>(node->inputs[0]->bits) <= longestVirtualArray);
}

// Where in the object the access lies, if that is known and within it.
std::optional<u32> offsetOf(const Node* access, const Node* object) {
    if (access->place == Place::Field && object->type->isSubtypeOf(access->field->holder)) {
        return access->bits;
    }
    if (access->place == Place::Element && !object->inputs.empty() && access->index()->isConstant() &&
        static_cast<u64>(access->index()->bits) < static_cast<u64>(object->inputs[0]->bits) &&
        kindOf(object->type->basicType) == kindOf(access->element) &&
        object->type->elementShift == shiftOf(access->element)) {
        return access->bits + (access->index()->bits << shiftOf(access->element));
    }
    return std::nullopt;
}

size_t indexOfCell(std::span<const Snapshot::Cell> cells, u32 offset) {
    return std::find_if(cells.begin(), cells.end(), [offset](const auto& cell) { return cell.offset == offset; }) -
           cells.begin();
}

class EscapeAnalysis {
public:
    explicit EscapeAnalysis(Graph& graph) : graph_(graph) {}

    bool run() {
        std::vector<Node*> objects;
        for (const Block* block : graph_.blocks) {
            std::copy_if(block->nodes.begin(), block->nodes.end(), std::back_inserter(objects), isCandidate);
        }
        if (objects.empty()) {
            return false;
        }
        for (const Block* block : graph_.blocks) {
            std::for_each(block->phis.begin(), block->phis.end(), [this](Node* phi) { noteUses(phi); });
            block->forEachNode([this](Node* node) { noteUses(node); });
        }
        bool changed = false;
        for (Node* object : objects) {
            const Candidate& candidate = candidates_[object->id];
            if (!candidate.escapes && graph_.virtualCells + candidate.cells.size() <= CompiledState::spillCount &&
                (!candidate.isLocked || follow(object, candidate, false))) {
                graph_.virtualCells += static_cast<u32>(candidate.cells.size());
                follow(object, candidate, true);
                changed = true;
            }
        }
        return changed;
    }

private:
    struct Contents {
        std::vector<Node*> values;
        u32 locks = 0;
    };

    Candidate& noteUse(const Node* object, const Block* block) {
        Candidate& candidate = candidates_[object->id];
        candidate.endOrder = std::max(candidate.endOrder, block->order + 1);
        for (const Loop* loop = block->loop; loop != nullptr && !loop->contains(object->block); loop = loop->parent) {
            candidate.endOrder = std::max(candidate.endOrder, loop->endOrder);
        }
        return candidate;
    }

    void noteUses(Node* user) {
        for (size_t position = 0; position < user->inputs.size(); position++) {
            const Node* object = user->inputs[position];
            if (!isCandidate(object)) {
                continue;
            }
            Candidate& candidate = noteUse(object, user->block);
            const bool isBase = position == 0 && (user->op == NodeOp::Load || user->op == NodeOp::Store);
            if (const std::optional<u32> offset = isBase ? offsetOf(user, object) : std::nullopt) {
                if (indexOfCell(candidate.cells, *offset) == candidate.cells.size()) {
                    candidate.cells.push_back({*offset, user->element});
                }
            } else if (user->op == NodeOp::Lock || user->op == NodeOp::Unlock) {
                candidate.isLocked = true;
            } else {
                candidate.escapes = true;
            }
        }
        if (user->state != nullptr) {
            user->state->forEachValue([&](const Node* value) {
                if (isCandidate(value)) {
                    noteUse(value, user->block);
                }
            });
        }
    }

    // Follows the object's contents through the blocks. False if its locking is not balanced.
    bool follow(Node* object, const Candidate& candidate, bool replace) {
        const Block* home = object->block;
        const u32 count = std::max(candidate.endOrder, home->order + 1) - home->order;
        const std::span<Block* const> blocks = std::span(graph_.blocks).subspan(home->order, count);
        std::vector<Contents> atEnd(count);
        std::vector<std::pair<const Block*, Contents>> atHeaders;
        const auto contentsAfter = [&](const Block* block) -> Contents& { return atEnd[block->order - home->order]; };
        cells_ = graph_.arena.copy(candidate.cells);

        for (Block* block : blocks) {
            if (!home->dominates(block)) {
                continue;
            }
            Contents& contents = contentsAfter(block);
            if (block == home) {
                for (size_t cell = 0; replace && cell < cells_.size(); cell++) {
                    contents.values.push_back(graph_.constant(kindOf(cells_[cell].type), 0));
                }
            } else if (block->isLoopHeader() && block->loop->endOrder <= home->order + count) {
                contents = contentsAfter(block->predecessors[0]);
                for (Node*& value : contents.values) {
                    value = graph_.newPhi(block, {{value, value}});
                }
                atHeaders.emplace_back(block, contents);
            } else if (block->isLoopHeader()) {
                // Nothing in this loop uses the object.
                contents = contentsAfter(block->predecessors[0]);
            } else if (!merge(block, contents, contentsAfter)) {
                return false;
            }
            if (!followBlock(block, object, contents, replace)) {
                return false;
            }
        }
        for (const auto& [header, entering] : atHeaders) {
            const Contents& returning = contentsAfter(header->predecessors[1]);
            for (size_t cell = 0; cell < entering.values.size(); cell++) {
                entering.values[cell]->inputs[1] = returning.values[cell];
            }
            if (entering.locks != returning.locks) {
                return false;
            }
        }
        if (replace) {
            std::erase(object->block->nodes, object);
            object->op = NodeOp::Virtual;
            object->bits = object->inputs.empty() ? 0 : object->inputs[0]->bits;
            object->inputs = {};
            object->state = nullptr;
            object->block = nullptr;
        }
        return true;
    }

    template <class ContentsAfter>
    bool merge(Block* block, Contents& contents, ContentsAfter contentsAfter) {
        contents = contentsAfter(block->predecessors[0]);
        std::vector<Node*> inputs;
        for (size_t cell = 0; cell < contents.values.size(); cell++) {
            inputs.clear();
            for (const Block* predecessor : block->predecessors) {
                inputs.push_back(contentsAfter(predecessor).values[cell]);
            }
            if (std::adjacent_find(inputs.begin(), inputs.end(), std::not_equal_to()) != inputs.end()) {
                contents.values[cell] = graph_.newPhi(block, inputs);
            }
        }
        return std::all_of(block->predecessors.begin(), block->predecessors.end(), [&](const Block* predecessor) {
            return contentsAfter(predecessor).locks == contents.locks;
        });
    }

    bool followBlock(Block* block, Node* object, Contents& contents, bool replace) {
        const auto isAccess = [object](const Node* node) { return !node->inputs.empty() && node->inputs[0] == object; };
        bool isBalanced = true;
        block->forEachNode([&](Node* node) {
            if (!isAccess(node)) {
                if (replace && node->state != nullptr) {
                    describe(*node->state, object, contents);
                }
            } else if (node->op == NodeOp::Lock) {
                contents.locks++;
            } else if (node->op == NodeOp::Unlock) {
                isBalanced &= contents.locks-- != 0;
            } else if (replace) {
                Node*& value = contents.values[indexOfCell(cells_, *offsetOf(node, object))];
                if (node->op == NodeOp::Store) {
                    value = node->inputs.back();
                } else {
                    node->replacement = value;
                }
            }
        });
        if (replace) {
            std::erase_if(block->nodes, isAccess);
        }
        return isBalanced;
    }

    // Nodes share a state only while nothing in it changes, so the first of them speaks for all.
    void describe(State& state, Node* object, const Contents& contents) {
        if (state.snapshots != nullptr && state.snapshots->object == object) {
            return;
        }
        bool holdsObject = false;
        state.forEachValue([&](const Node* value) { holdsObject |= value == object; });
        if (holdsObject) {
            const std::span<Node*> values = graph_.arena.copy(contents.values);
            state.snapshots = graph_.arena.make(Snapshot{state.snapshots, object, contents.locks, cells_, values});
        }
    }

    Graph& graph_;
    std::unordered_map<u32, Candidate> candidates_;
    std::span<const Snapshot::Cell> cells_;
};

} // namespace

bool analyzeEscapes(Graph& graph) { return EscapeAnalysis(graph).run(); }

} // namespace rebrew::jit
