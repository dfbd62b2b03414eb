#include "jit/control_flow.h"

#include <algorithm>

#include "code/op_traits.h"

namespace rebrew::jit {

namespace {

constexpr float unseenWeight = 0.1F;
constexpr float exceptionProbability = 0.001F;
constexpr float mostTurns = 1000;

} // namespace

bool isTooIntricate(const Code& code) {
    constexpr u64 mostWork = 4'000'000;
    const u64 loops = std::ranges::count(code.origins, Op::Loop, &Origin::op);
    return code.isOnlyInterpreted() || code.origins.size() * (code.slotCount + code.handlers.size() + loops) > mostWork;
}

// A type test that has met only null stays unlinked, and is compiled for null alone.
bool isUnlinked(const Method& method, u32 index) {
    const Code& code = *method.code;
    const Instruction& instruction = code.instructions[index];
    const Op op = code.origins[index].op;
    const bool testsNull = (op == Op::CheckCast || op == Op::InstanceOf) && instruction.c == type_profile::SawNull;
    return instruction.op == Op::Link && !testsNull && classAwaitedBy(method, index) == nullptr;
}

Class* classAwaitedBy(const Method& method, u32 index) {
    const Instruction& instruction = method.code->instructions[index];
    const Origin& origin = method.code->origins[index];
    Class* type = nullptr;
    switch (instruction.op == Op::Link ? origin.op : Op::Link) {
#define X(name, ...)                                                                                                   \
    case Op::GetStatic##name:                                                                                          \
    case Op::PutStatic##name:
        REBREW_PRIMITIVE_TYPES(X)
        X(Reference)
#undef X
        type = instruction.address != nullptr ? static_cast<Field*>(method.holder->resolved[origin.constant])->holder
                                              : nullptr;
        break;
    case Op::New: type = instruction.type.target; break;
    case Op::InvokeStatic:
        type = instruction.call->target != nullptr ? instruction.call->target->holder : nullptr;
        break;
    default: break;
    }
    return type != nullptr && (type->isInitialized() || type->state == Class::State::Initializing) ? type : nullptr;
}

ControlFlow::ControlFlow(const Method& method, const Instruction* loop, bool isCautious)
    : method_(method), code_(*method.code), isCautious_(isCautious), blockAt_(code_.instructions.size() + 1, nowhere) {
    findBlocks();
    const u32 entry = loop != nullptr ? blockAt(code_.indexOf(loop)) : 0;
    if (loop != nullptr) {
        restrictToLoop(entry);
    }
    findOrder(entry);
    for (auto block = order.rbegin(); block != order.rend(); ++block) {
        describeLoop(*block);
    }
}

float ControlFlow::weightOf(Tally tally, u32 target) const {
    if (tally.value != 0) {
        return tally.value;
    }
    return isCautious_ || !blocks[blockAt(target)].isInRegion ? unseenWeight : 0;
}

void ControlFlow::findBlocks() {
    const auto count = static_cast<u32>(code_.instructions.size());
    blockAt_[0] = 0;
    for (const Handler& handler : code_.handlers) {
        blockAt_[handler.target] = 0;
    }
    for (u32 index = 0; index < count; index++) {
        const Op op = code_.origins[index].op;
        forEachJump(op, code_.instructions[index], [&](i32 distance) { blockAt_[index + distance] = 0; });
        if (traitsOf(op).flow != OpFlow::Next) {
            blockAt_[index + 1] = 0;
        }
        if (op == Op::Loop) {
            blockAt_[index] = 0;
        }
    }
    for (u32 index = 0; index < count; index++) {
        if (blockAt_[index] != nowhere) {
            blockAt_[index] = static_cast<u32>(blocks.size());
            blocks.emplace_back().start = index;
        }
        blocks.back().end = index + 1;
    }
}

void ControlFlow::findEdges(Block& block) {
    block.edges.clear();
    const u32 last = block.end - 1;
    const Instruction& instruction = code_.instructions[last];
    const auto add = [&](i32 distance, Tally tally) {
        block.edges.push_back({blockAt(last + distance), weightOf(tally, last + distance)});
    };
    switch (traitsOf(code_.origins[last].op).flow) {
    case OpFlow::Next: add(1, {1}); break;
    case OpFlow::Goto: add(instruction.branch.offset, {1}); break;
    case OpFlow::Branch:
        add(instruction.branch.offset, instruction.branch.taken);
        add(1, instruction.branch.notTaken);
        break;
    case OpFlow::Switch:
        add(instruction.table->otherwise.offset, instruction.table->otherwise.taken);
        for (const SwitchTable::Case& entry : instruction.table->cases) {
            add(entry.offset, entry.taken);
        }
        break;
    case OpFlow::Exit: break;
    }

    bool reachesEnd = true;
    bool mayThrow = false;
    for (u32 index = block.start; index < block.end && reachesEnd; index++) {
        const Op op = code_.origins[index].op;
        reachesEnd = !isUnlinked(method_, index);
        mayThrow |= reachesEnd && (op == Op::Throw || traitsOf(op).hasCallSite);
    }
    float total = 0;
    for (const Edge& edge : block.edges) {
        total += edge.probability;
    }
    for (Edge& edge : block.edges) {
        edge.probability = reachesEnd && total != 0 ? edge.probability / total : 0;
    }
    for (const Handler& handler : code_.handlers) {
        if (handler.start < block.end && block.start < handler.end) {
            block.edges.push_back({blockAt(handler.target), mayThrow ? exceptionProbability : 0});
        }
    }
}

// The loop is what leads back to its header without going further back, as a loop around it would.
void ControlFlow::restrictToLoop(u32 header) {
    std::vector<std::vector<u32>> sources(blocks.size());
    for (u32 index = header; index < blocks.size(); index++) {
        findEdges(blocks[index]);
        for (const Edge& edge : blocks[index].edges) {
            sources[edge.target].push_back(index);
        }
    }
    for (Block& block : blocks) {
        block.isInRegion = false;
    }
    for (std::vector<u32> unvisited = {header}; !unvisited.empty();) {
        const u32 index = unvisited.back();
        unvisited.pop_back();
        if (!std::exchange(blocks[index].isInRegion, true)) {
            unvisited.insert(unvisited.end(), sources[index].begin(), sources[index].end());
        }
    }
}

// Reverse postorder. The likeliest successor is visited last, so that it comes first.
void ControlFlow::findOrder(u32 entry) {
    std::vector<bool> seen(blocks.size());
    std::vector<std::pair<u32, u32>> stack;
    const auto visit = [&](u32 index) {
        Block& block = blocks[index];
        seen[index] = true;
        findEdges(block);
        std::erase_if(block.edges,
                      [this](const Edge& edge) { return edge.probability == 0 || !blocks[edge.target].isInRegion; });
        std::ranges::sort(block.edges, {}, &Edge::probability);
        stack.emplace_back(index, 0);
    };
    visit(entry);
    while (!stack.empty()) {
        const auto [index, edge] = stack.back();
        if (edge == blocks[index].edges.size()) {
            order.push_back(index);
            stack.pop_back();
            continue;
        }
        stack.back().second++;
        const u32 target = blocks[index].edges[edge].target;
        blocks[target].predecessors.push_back(index);
        if (!seen[target]) {
            visit(target);
        }
    }
    std::ranges::reverse(order);
    for (u32 position = 0; position < order.size(); position++) {
        Block& block = blocks[order[position]];
        block.position = position;
        size += block.end - block.start;
    }
}

// The loops inside it have been described.
void ControlFlow::describeLoop(u32 header) {
    Block& head = blocks[header];
    const auto isLater = [&](u32 index) { return blocks[index].position >= head.position; };
    std::vector<u32> unvisited;
    std::ranges::copy_if(head.predecessors, std::back_inserter(unvisited), isLater);
    if (unvisited.empty()) {
        return;
    }
    std::vector<bool> isInLoop(blocks.size());
    isInLoop[header] = true;
    u32 lastPosition = head.position;
    while (!unvisited.empty()) {
        const u32 index = unvisited.back();
        unvisited.pop_back();
        if (!isInLoop[index]) {
            isInLoop[index] = true;
            lastPosition = std::max(lastPosition, blocks[index].position);
            std::ranges::copy_if(blocks[index].predecessors, std::back_inserter(unvisited), isLater);
        }
    }

    head.written.resize(code_.slotCount + 1);
    head.written[code_.exceptionSlot / sizeof(Slot)] = true;
    std::vector<float> frequencies(blocks.size());
    frequencies[header] = 1;
    float returning = 0;
    for (u32 position = head.position; position <= lastPosition; position++) {
        const u32 index = order[position];
        const Block& block = blocks[index];
        if (!isInLoop[index]) {
            continue;
        }
        head.body.push_back(index);
        head.bodySize += block.end - block.start;
        for (u32 at = block.start; at < block.end; at++) {
            if (resultKindOf(code_.origins[at].op, code_.instructions[at]) != Kind::Void) {
                head.written[code_.instructions[at].a / sizeof(Slot)] = true;
            }
        }
        const float frequency = frequencies[index] * std::max(block.turns, 1.0F);
        for (const Edge& edge : block.edges) {
            (edge.target == header ? returning : frequencies[edge.target]) += frequency * edge.probability;
        }
    }
    head.turns = 1 / std::max(1 - returning, 1 / mostTurns);
}

} // namespace rebrew::jit
