// A counted loop with no branch or guard left, which only computes array elements from others at the same pace, gets
// a loop on vectors before it. The loop itself does the turns that remain, or all of them where the arrays overlap.
#include "jit/counter.h"
#include "jit/passes.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

constexpr float turnsWorthVectors = 12;
constexpr i32 vectorBytes = 16;
constexpr size_t mostAccesses = 8;

// The same operation on each lane, or Unreachable.
Wasm laneOperationFor(Wasm code) {
    switch (code) {
    case I32And:
    case I64And: return V128And;
    case I32Or:
    case I64Or: return V128Or;
    case I32Xor:
    case I64Xor: return V128Xor;
    case I64Add: return I64x2Add;
    case I64Sub: return I64x2Sub;
    case F64Sqrt: return F64x2Sqrt;
    case I32TruncSatF32S: return I32x4TruncSatF32x4S;
    case F32ConvertI32S: return F32x4ConvertI32x4S;
#define INTS(name)                                                                                                     \
    case I32##name: return I32x4##name
        INTS(Eq);
        INTS(LtS);
        INTS(Shl);
        INTS(ShrS);
        INTS(ShrU);
        INTS(Add);
        INTS(Sub);
        INTS(Mul);
#undef INTS
#define REALS(name)                                                                                                    \
    case F32##name: return F32x4##name;                                                                                \
    case F64##name: return F64x2##name
        REALS(Abs);
        REALS(Neg);
        REALS(Add);
        REALS(Sub);
        REALS(Mul);
        REALS(Div);
        REALS(Min);
        REALS(Max);
#undef REALS
    default: return Unreachable;
    }
}

bool isShift(const Node* node) { return node->is(I32Shl) || node->is(I32ShrS) || node->is(I32ShrU); }
bool isMask(const Node* node) { return node->is(I32Eq) || node->is(I32LtS); }

class Vectorizer : Preheader {
public:
    Vectorizer(Graph& graph, const Counter& counter) : Preheader(graph, *counter.loop), counter_(counter) {}

    // What it has put before the loop has no effect, if it gives up.
    void run() {
        if (!findAccesses()) {
            return;
        }
        inputs_ = {nullptr, nullptr};
        for (Node* access : accesses_) {
            if (!translateAccess(access)) {
                return;
            }
        }
        Node* start = counter_.start();
        Node* whole = operation(I32And, affordable(operation(I32Sub, counter_.limit, start)), -(vectorBytes >> shift_));
        Node* runs = operation(I32And, operation(I32LtS, start, counter_.limit), areIndependent());
        Node* end = select(runs, operation(I32Add, start, whole), start);
        inputs_[0] = operation(I32Shl, start, shift_);
        inputs_[1] = operation(I32Shl, end, shift_);
        if (vectors_.contains(counter_.phi)) {
            const u32 lanes = vectors_[counter_.phi];
            body_.insert(body_.end(), {{LocalGet, lanes}, {I32Const, 4}, {I32x4Splat}, {I32x4Add}, {LocalSet, lanes}});
        }
        Node* node = graph_.newNode(NodeOp::VectorLoop, Kind::Void, inputs_);
        node->program = graph_.arena.make(VectorProgram{graph_.arena.copy(prologue_), graph_.arena.copy(body_)});
        graph_.vectorLocals = std::max(graph_.vectorLocals, static_cast<u32>(vectors_.size()));
        add(node);
        counter_.phi->inputs[0] = end;
        if (fuel_ != nullptr) {
            Node* change = operation(I32Mul, operation(I32Sub, end, start), static_cast<i32>(stepOf(fuel_)));
            fuel_->inputs[0] = operation(I32Add, fuel_->inputs[0], change);
        }
    }

private:
    // Of so many turns, those that the fuel is enough for.
    Node* affordable(Node* turns) {
        if (fuel_ == nullptr) {
            return turns;
        }
        Node* left = select(operation(I32LtS, fuel_->inputs[0], 0), graph_.integer(0), fuel_->inputs[0]);
        Node* most = operation(I32ShrU, left, std::bit_width(static_cast<u32>(-stepOf(fuel_))));
        return select(operation(I32LtU, most, turns), most, turns);
    }

    bool findAccesses() {
        for (const Node* node : loop_.header->nodes) {
            if (node->op == NodeOp::Guard && node->reason == Reason::Fuel) {
                fuel_ = node->state->fuel;
            }
        }
        const auto isCounted = [this](const Node* phi) {
            return phi == counter_.phi || (phi == fuel_ && stepOf(phi) < 0);
        };
        if (!std::ranges::all_of(loop_.header->phis, isCounted) || (fuel_ != nullptr && fuel_->op != NodeOp::Phi)) {
            return false;
        }
        for (const Block* block : graph_.blocksOf(loop_)) {
            if (block != loop_.header && (block->end->op != NodeOp::Goto || block->loop != &loop_)) {
                return false;
            }
            for (Node* node : block->nodes) {
                if (node->op == NodeOp::Load || node->op == NodeOp::Store) {
                    accesses_.push_back(node);
                } else if (node->op != NodeOp::Operation && node->op != NodeOp::Select &&
                           (node->reason != Reason::Fuel || fuel_ == nullptr)) {
                    return false;
                }
            }
        }
        if (accesses_.empty() || accesses_.size() > mostAccesses) {
            return false;
        }
        shift_ = static_cast<i32>(shiftOf(accesses_[0]->element));
        return std::ranges::all_of(accesses_, [this](const Node* access) {
            return access->place == Place::Element && access->element != BasicType::Reference &&
                   access->block != loop_.header && std::cmp_equal(shiftOf(access->element), shift_) &&
                   counter_.isInvariant(access->inputs[0]) && counter_.slopeOf(access->index()) == 1;
        });
    }

    VectorStep input(Node* value) {
        inputs_.push_back(value);
        return {VectorStep::input, static_cast<u32>(inputs_.size() - 1)};
    }

    bool translateAccess(Node* access) {
        const bool stores = access->op == NodeOp::Store;
        if (stores && !translate(access->inputs.back())) {
            return false;
        }
        Node* first = counter_.valueAt(graph_, access->index(), graph_.integer(0));
        addresses_.push_back(operation(I32Add, access->inputs[0], operation(I32Shl, first, shift_)));
        body_.insert(body_.end(), {input(addresses_.back()), {VectorStep::position}, {I32Add}});
        if (stores) {
            body_.insert(body_.end(), {{LocalGet, vectors_[access->inputs.back()]}, {V128Store}});
        } else {
            body_.push_back({V128Load});
            define(access, body_);
        }
        return true;
    }

    void define(const Node* node, std::vector<VectorStep>& steps) {
        steps.push_back({LocalSet, vectors_.emplace(node, vectors_.size()).first->second});
    }

    // Gives the value a vector local, if it has none yet.
    bool translate(Node* node, bool wantsMask = false) {
        const bool fillsLane =
            node->kind != Kind::Reference && std::cmp_equal(slotsOf(node->kind) + 1, std::max(shift_, 2));
        if (!fillsLane || wantsMask != (isMask(node) && !counter_.isInvariant(node))) {
            return false;
        }
        if (vectors_.contains(node)) {
            return true;
        }
        if (counter_.isInvariant(node)) {
            const bool isReal = node->kind == Kind::Float || node->kind == Kind::Double;
            const auto splat = static_cast<Wasm>(static_cast<int>(I8x16Splat) + shift_ + (isReal ? 2 : 0));
            prologue_.insert(prologue_.end(), {input(node), {splat}});
            define(node, prologue_);
            return true;
        }
        if (shift_ < 2) {
            return false;
        }
        if (node == counter_.phi) {
            prologue_.insert(prologue_.end(), {input(counter_.start()), {I32x4Splat}});
            for (i32 lane = 1; lane < 4; lane++) {
                prologue_.insert(prologue_.end(), {input(operation(I32Add, counter_.start(), lane)),
                                                   {I32x4ReplaceLane, static_cast<u32>(lane)}});
            }
            define(node, prologue_);
            return true;
        }
        return translateOperation(node);
    }

    bool translateOperation(Node* node) {
        const Wasm code = node->op == NodeOp::Select ? V128Bitselect : laneOperationFor(node->code);
        const size_t vectorCount = isShift(node) ? 1 : node->inputs.size();
        if (code == Unreachable || (isShift(node) && !counter_.isInvariant(node->inputs[1]))) {
            return false;
        }
        for (size_t position = 0; position < vectorCount; position++) {
            if (!translate(node->inputs[position], position == 2)) {
                return false;
            }
        }
        for (size_t position = 0; position < node->inputs.size(); position++) {
            Node* operand = node->inputs[position];
            body_.push_back(position < vectorCount ? VectorStep{LocalGet, vectors_[operand]} : input(operand));
        }
        body_.push_back({code});
        define(node, body_);
        return true;
    }

    // Whether each store is to the very element that another access touches in that turn, or a whole vector away.
    Node* areIndependent() {
        Node* all = graph_.integer(1);
        for (size_t first = 0; first < accesses_.size(); first++) {
            for (size_t second = 0; second < first; second++) {
                if (accesses_[first]->alias() == accesses_[second]->alias() &&
                    (accesses_[first]->op == NodeOp::Store || accesses_[second]->op == NodeOp::Store)) {
                    Node* distance = operation(I32Sub, addresses_[first], addresses_[second]);
                    Node* isFar = operation(I32LtU, graph_.integer(2 * (vectorBytes - 1)),
                                            operation(I32Add, distance, vectorBytes - 1));
                    all = operation(I32And, all, operation(I32Or, isFar, operation(I32Eq, distance, 0)));
                }
            }
        }
        return all;
    }

    Counter counter_;
    // The header's phi, in metered code.
    Node* fuel_ = nullptr;
    i32 shift_ = 0;
    // In the order of the loop, and beside them where their element lies when the counter is 0.
    std::vector<Node*> accesses_;
    std::vector<Node*> addresses_;
    std::vector<Node*> inputs_;
    std::unordered_map<const Node*, u32> vectors_;
    std::vector<VectorStep> prologue_;
    std::vector<VectorStep> body_;
};

} // namespace

void vectorize(Graph& graph) {
    for (const Loop& loop : graph.loops) {
        const std::optional<Counter> counter = Counter::of(graph, loop);
        if (counter && counter->step == 1 && counter->body->dominator == loop.header &&
            loop.header->turns >= turnsWorthVectors) {
            Vectorizer(graph, *counter).run();
        }
    }
}

} // namespace rebrew::jit
