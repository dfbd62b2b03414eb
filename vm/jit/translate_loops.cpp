// Loops: their headers and latches, and the unrolling of those that take a few known turns.
#include "code/op_traits.h"
#include "jit/builder.h"

namespace rebrew::jit {

namespace {

constexpr u32 mostUnrolledTurns = 8;
constexpr u32 mostUnrolledInstructions = 160;
constexpr u32 largestGraphToUnrollIn = 2000;

} // namespace

// The current path has arrived at its header.
void Builder::translateLoop(u32 flowBlock) {
    Scope& scope = *scope_;
    const ControlFlow::Block& header = scope.flow.blocks[flowBlock];
    for (u32 turn = 0; turn <= mostUnrolledTurns && endsSoon(header); turn++) {
        scope.loops[flowBlock].header = simplifier_.block();
        translateFrom(header.start);
        for (const u32 inner : std::span(header.body).subspan(1)) {
            translateBlock(inner);
        }
        std::vector<Path> again = std::move(scope.loops.extract(flowBlock).mapped().backEdges);
        for (const u32 inner : header.body) {
            if (auto loop = scope.loops.extract(inner)) {
                closeLoop(loop.mapped());
            }
        }
        scope.position = header.position;
        if (again.empty()) {
            return;
        }
        merge(again, code().liveSlots(header.start, FramePhase::Before));
    }
    openLoop(flowBlock);
    translateFrom(header.start);
}

// Whether the header compares two constants that lie close together, to decide on leaving.
bool Builder::endsSoon(const ControlFlow::Block& header) {
    const Instruction& test = code().instructions[header.end - 1];
    const OpTraits& traits = traitsOf(code().origins[header.end - 1].op);
    if (traits.flow != OpFlow::Branch || traits.reads[0] != Kind::Int || graph_.nodeCount() > largestGraphToUnrollIn) {
        return false;
    }
    const ControlFlow& flow = scope_->flow;
    if (std::ranges::contains(header.body, flow.blockAt(header.end)) &&
        std::ranges::contains(header.body, flow.blockAt(header.end - 1 + test.branch.offset))) {
        return false;
    }
    std::vector<Node*> slots = scope_->slots;
    for (u32 index = header.start; index + 1 < header.end; index++) {
        const Instruction& instruction = code().instructions[index];
        if (instruction.op == Op::ArrayLength) {
            slots[instruction.a / sizeof(Slot)] = simplifier_.knownLength(slots[instruction.b / sizeof(Slot)]);
        } else if (instruction.op != Op::Loop && instruction.op != Op::Charge) {
            return false;
        }
    }
    const Node* left = slots[test.a / sizeof(Slot)];
    const Node* right =
        traits.reads[1] == Kind::Int ? slots[test.b / sizeof(Slot)] : graph_.integer(static_cast<i16>(test.b));
    if (left == nullptr || right == nullptr || !left->isConstant() || !right->isConstant()) {
        return false;
    }
    const i64 turns = std::abs(left->bits - right->bits);
    return turns <= mostUnrolledTurns && turns * header.bodySize <= mostUnrolledInstructions;
}

// The loop's states stand after its Loop instruction, so that the interpreter makes progress before it comes back.
void Builder::openLoop(u32 flowBlock) {
    Scope& scope = *scope_;
    const ControlFlow::Block& block = scope.flow.blocks[flowBlock];
    scope.index = block.start + (code().instructions[block.start].op == Op::Loop ? 1 : 0);
    Node* entry = graph_.newNode(NodeOp::LoopEntry);
    entry->state = newState(scope, scope.slots, scope.index, FramePhase::Before, fuel_);
    add(entry);

    Block* preheader = simplifier_.block();
    Block* header = graph_.newBlock(preheader->frequency * block.turns);
    header->entry = entry;
    header->turns = block.turns;
    finish(NodeOp::Goto);
    Graph::connect(preheader, header);
    OpenLoop& loop = scope.loops[flowBlock];
    loop.header = header;
    for (const SlotOffset offset : entry->state->slots) {
        if (block.written[offset / sizeof(Slot)]) {
            loop.phiSlots.push_back(offset / sizeof(Slot));
            write(offset, graph_.newPhi(header, {{read(offset), read(offset)}}));
        }
    }
    if (fuel_ != nullptr) {
        loop.fuel = fuel_ = graph_.newPhi(header, {{fuel_, fuel_}});
    }
    simplifier_.enter(header);
    state_ = nullptr;
    poll(true);
}

void Builder::closeLoop(OpenLoop& loop) {
    if (loop.backEdges.empty()) {
        return;
    }
    std::vector<Kind> carried(code().slotCount);
    for (size_t index = 0; index < loop.phiSlots.size(); index++) {
        carried[loop.phiSlots[index]] = loop.header->phis[index]->kind;
    }
    merge(loop.backEdges, carried);
    for (size_t index = 0; index < loop.phiSlots.size(); index++) {
        loop.header->phis[index]->inputs[1] = scope_->slots[loop.phiSlots[index]];
    }
    if (loop.fuel != nullptr) {
        loop.fuel->inputs[1] = fuel_;
    }
    finish(NodeOp::Goto);
    Graph::connect(simplifier_.block(), loop.header);
}

} // namespace rebrew::jit
