// The function as a whole, and its blocks as Wasm's nested ones.
#include "classfile/descriptor.h"
#include "jit/emitter.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

constexpr u32 ownLocals = 4;
// Marks a loop among the scopes, beside its end.
constexpr u32 loopScope = 1U << 31;

Kind resultKindOf(const Method& method) { return kindOf(rebrew::basicTypeOf(returnDescriptor(method.descriptor)[0])); }

Signature signatureOf(const Compilation& compilation) {
    return compilation.loop != nullptr ? Signature{valueTypeOf(Kind::Int), valueTypeOf(Kind::Void)}
                                       : directSignatureOf(*compilation.method);
}

std::string nameOf(const Compilation& compilation) {
    const Method& method = *compilation.method;
    return concat(method.holder->name, '.', method.name, compilation.loop != nullptr ? " loop" : "");
}

} // namespace

Signature directSignatureOf(const Method& method) {
    Signature signature(1, valueTypeOf(Kind::Int));
    for (const Kind kind : method.code->argumentKinds) {
        if (kind != Kind::Void) {
            signature += valueTypeOf(kind);
        }
    }
    return signature + valueTypeOf(resultKindOf(method));
}

FunctionEmitter::FunctionEmitter(Graph& graph, ModuleWriter& module, Linkage& linkage)
    : graph_(graph), compilation_(graph.compilation), linkage_(linkage),
      resultKind_(resultKindOf(*compilation_.method)), out_(module, signatureOf(compilation_), nameOf(compilation_)),
      exitLocal_(static_cast<u32>(signatureOf(compilation_).size()) - 1), ticksLocal_(exitLocal_ + 1),
      scratch_(exitLocal_ + 2), secondScratch_(exitLocal_ + 3), plan_(graph, exitLocal_ + ownLocals) {}

Assembler FunctionEmitter::emit() && {
    std::vector<Kind> locals(ownLocals, Kind::Int);
    locals.insert(locals.end(), plan_.kinds().begin(), plan_.kinds().end());
    out_.declareLocals(locals, graph_.vectorLocals);
    for (const Block* block : graph_.blocks) {
        for (const Node* node : block->nodes) {
            holdsTicks_ |= node->op == NodeOp::Poll && block->loop != nullptr;
            if (node->op == NodeOp::Call) {
                hasCalls_ = true;
                compilation_.stackBytes = std::max(compilation_.stackBytes, distanceOf(node));
            }
        }
    }
    findDestinations();
    findScopes();
    restoreTicks();
    openExits();
    emitBlocks();
    closeExits();
    return std::move(out_);
}

bool FunctionEmitter::needsMove(const Node* phi, size_t position) const {
    const Node* input = phi->inputs[position];
    return !plan_.hasLocal(input) || plan_.localOf(input) != plan_.localOf(phi);
}

void FunctionEmitter::findDestinations() {
    destinations_.resize(graph_.blocks.size());
    for (auto next = graph_.blocks.rbegin(); next != graph_.blocks.rend(); ++next) {
        const Block* block = *next;
        destinations_[block->order] = block;
        if (block->order == 0 || block->isLoopHeader() || !block->nodes.empty() || block->end->op != NodeOp::Goto) {
            continue;
        }
        const Block* successor = block->successors[0];
        const size_t position = successor->indexOfPredecessor(block);
        // A jump may go back to a loop's header, but must fall into it from before.
        const bool isLatch = successor->order < block->order;
        if ((isLatch || !successor->isLoopHeader()) &&
            std::ranges::none_of(successor->phis, [&](const Node* phi) { return needsMove(phi, position); })) {
            destinations_[block->order] = isLatch ? successor : destinations_[successor->order];
        }
    }
}

// A Wasm block ends before each block that is jumped to. It opens before the first jump, or earlier where it
// would otherwise cross another.
void FunctionEmitter::findScopes() {
    const auto count = static_cast<u32>(graph_.blocks.size());
    std::vector<u32> firstJump(count + 1, count);
    std::vector<std::vector<const Loop*>> loopsEnding(count + 1);
    const Block* next = nullptr;
    for (u32 order = count; order-- > 0;) {
        const Block* block = graph_.blocks[order];
        if (destinations_[order] != block) {
            continue;
        }
        for (const Block* successor : block->successors) {
            const Block* target = destinations_[successor->order];
            const bool falls = target == next && block->end->op != NodeOp::Switch;
            if (target->order > order && !falls) {
                firstJump[target->order] = order;
            }
        }
        next = block;
    }
    for (const Loop& loop : graph_.loops) {
        loopsEnding[loop.endOrder].push_back(&loop);
    }

    scopes_.resize(count);
    // The outermost scopes so far, as [start, end).
    std::vector<std::pair<u32, u32>> closed;
    const auto add = [&](u32 start, u32 end, u32 mark) {
        for (; !closed.empty() && closed.back().second > start; closed.pop_back()) {
            start = std::min(start, closed.back().first);
        }
        closed.emplace_back(start, end);
        scopes_[start].insert(scopes_[start].begin(), end | mark);
    };
    for (u32 end = 1; end <= count; end++) {
        for (const Loop* loop : loopsEnding[end]) {
            add(loop->header->order, end, loopScope);
        }
        if (firstJump[end] != count) {
            add(firstJump[end], end, 0);
        }
    }
}

void FunctionEmitter::emitBlocks() {
    const size_t count = graph_.blocks.size();
    blockLabels_.resize(count);
    loopLabels_.resize(count);
    std::vector<u32> openUntil;
    for (size_t order = 0; order <= count; order++) {
        for (; !openUntil.empty() && openUntil.back() == order; openUntil.pop_back()) {
            out_.close();
        }
        if (order == count) {
            break;
        }
        for (const u32 scope : scopes_[order]) {
            const bool isLoop = (scope & loopScope) != 0;
            (isLoop ? loopLabels_[order] : blockLabels_[scope]) = out_.open(isLoop ? BeginLoop : BeginBlock);
            openUntil.push_back(scope & ~loopScope);
        }
        const Block& block = *graph_.blocks[order];
        if (destinations_[order] != &block) {
            continue;
        }
        size_t next = order + 1;
        while (next < count && destinations_[next] != graph_.blocks[next]) {
            next++;
        }
        std::ranges::for_each(block.nodes, [this](const Node* node) { emitNode(node); });
        emitEnd(block, next < count ? graph_.blocks[next] : nullptr);
    }
    out_.op(Unreachable);
}

u32 FunctionEmitter::labelOf(const Block& from, const Block* to) const {
    return to->order > from.order ? blockLabels_[to->order] : loopLabels_[to->order];
}

void FunctionEmitter::emitEnd(const Block& block, const Block* next) {
    const Node* end = block.end;
    switch (end->op) {
    case NodeOp::Goto: {
        const Block* successor = block.successors[0];
        const size_t position = successor->indexOfPredecessor(&block);
        // All are read before any is written.
        std::vector<u32> written;
        for (const Node* phi : successor->phis) {
            if (needsMove(phi, position)) {
                push(phi->inputs[position]);
                written.push_back(plan_.localOf(phi));
            }
        }
        std::for_each(written.rbegin(), written.rend(), [this](u32 local) { out_.set(local); });
        if (destinations_[successor->order] != next) {
            out_.branch(labelOf(block, destinations_[successor->order]));
        }
        return;
    }
    case NodeOp::Branch: return emitBranch(block, next);
    case NodeOp::Switch:
        push(end->inputs[0]);
        out_.op(BrTable, static_cast<u32>(block.table.size()) - 1);
        for (const u32 entry : block.table) {
            out_.number(out_.depthOf(labelOf(block, destinations_[block.successors[entry]->order])));
        }
        return;
    case NodeOp::Return: return emitReturn(end);
    case NodeOp::Throw:
        out_.loadWord(&execution.thread);
        push(end->inputs[0]);
        out_.access(I32Store, offsetof(Thread, exception));
        storeWord(&execution.signal, static_cast<u32>(Signal::Exception));
        if (compilation_.loop == nullptr && resultKind_ != Kind::Void) {
            out_.constant(resultKind_, 0);
        }
        return leaveFunction();
    default: return out_.branch(spillOf(end->state, end->reason).label);
    }
}

void FunctionEmitter::emitBranch(const Block& block, const Block* next) {
    constexpr float rare = 0.02F;
    const auto destination = [&](size_t side) { return destinations_[block.successors[side]->order]; };
    if (destination(0) == next && destination(1) == next) {
        return;
    }
    const size_t jumps = destination(0) == next ? 1 : 0;
    const float taken = block.successors[jumps]->frequency;
    const float notTaken = block.successors[1 - jumps]->frequency;
    // An engine moves unlikely code out of the way and spills around it, which a loop's exit does not deserve.
    const bool isInLoop = block.successors[0]->loop == block.successors[1]->loop;
    const Hint hint = !isInLoop                 ? Hint::None
                      : taken < notTaken * rare ? Hint::Unlikely
                      : notTaken < taken * rare ? Hint::Likely
                                                : Hint::None;
    pushCondition(block.end->inputs[0], jumps == 0);
    out_.branchIf(labelOf(block, destination(jumps)), hint);
    if (destination(1 - jumps) != next) {
        out_.branch(labelOf(block, destination(1 - jumps)));
    }
}

void FunctionEmitter::emitReturn(const Node* end) {
    if (resultKind_ != Kind::Void && compilation_.loop != nullptr) {
        out_.get(frameLocal);
        push(end->inputs[0]);
        out_.access(storeOf(basicTypeOf(resultKind_)), sizeof(Frame));
    } else if (resultKind_ != Kind::Void) {
        push(end->inputs[0]);
    }
    leaveFunction();
}

void FunctionEmitter::leaveFunction() {
    saveTicks();
    out_.op(Return);
}

} // namespace rebrew::jit
