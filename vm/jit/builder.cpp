#include "jit/builder.h"

#include "classfile/descriptor.h"
#include "code/op_traits.h"
#include "jit/passes.h"
#include "runtime/fuel.h"

namespace rebrew::jit {

namespace {

constexpr u32 mostNodes = 40000;
constexpr u32 recompilationsUntilCautious = 8;

bool isReturn(Op op) { return op != Op::Throw && traitsOf(op).flow == OpFlow::Exit; }

} // namespace

bool buildGraph(Graph& graph) { return Builder(graph).build(); }

bool Builder::build() {
    Compilation& compilation = graph_.compilation;
    Method& method = *compilation.method;
    const Code& code = *method.code;
    if (isTooIntricate(code)) {
        return false;
    }
    const ControlFlow flow(method, compilation.loop, isCautious(method));
    if (compilation.loop != nullptr && !flow.blocks[flow.order[0]].isLoopHeader()) {
        return false;
    }
    Scope scope{.caller = nullptr, .method = method, .flow = flow, .slots = std::vector<Node*>(code.slotCount)};
    scope_ = &scope;
    simplifier_.enter(graph_.newBlock(1));

    const bool isLoop = compilation.loop != nullptr;
    scope.index = isLoop ? code.indexOf(compilation.loop) + 1 : 0;
    const std::vector<Kind> kinds = isLoop ? code.liveSlots(scope.index, FramePhase::Before) : code.argumentKinds;
    std::vector<Stamp> stamps;
    if (!method.isStatic()) {
        stamps.push_back(method.holder->isInterface() ? Stamp{} : Stamp::instanceOf(method.holder));
        stamps.back().nonZero = true;
    }
    // The verifier lets any int pass for a narrower parameter.
    for (const std::string_view parameter : Parameters(method.descriptor)) {
        stamps.push_back(parameter.size() > 1 ? declaredStamp(method.holder, parameter) : Stamp{});
    }
    for (u32 slot = 0, count = 0; slot < kinds.size(); slot++) {
        if (kinds[slot] != Kind::Void) {
            Node* value = graph_.newNode(isLoop ? NodeOp::FrameSlot : NodeOp::Parameter, kinds[slot]);
            value->stamp = isLoop ? Stamp{} : stamps[count];
            value->bits = isLoop ? sizeof(Frame) + (slot * sizeof(Slot)) : ++count;
            scope.slots[slot] = add(value);
        }
    }
    loadFuel();
    Node* check = graph_.newNode(NodeOp::CheckStack);
    check->state = state();
    check->reason = Reason::Stack;
    add(check);
    if (!isLoop) {
        poll(false);
    }
    translateScope(scope);
    return graph_.nodeCount() <= mostNodes;
}

bool Builder::isCautious(Method& method) const {
    return recordOf(method).recompilations >= recompilationsUntilCautious ||
           recordOf(*graph_.compilation.method).recompilations >= recompilationsUntilCautious;
}

const ControlFlow& Builder::flowOf(Method& method) {
    return flows_.try_emplace(&method, method, nullptr, isCautious(method)).first->second;
}

// The current path enters it.
void Builder::translateScope(Scope& scope) {
    Compilation& compilation = graph_.compilation;
    compilation.dependOn(scope.method.holder);
    compilation.stackBytes = std::max(compilation.stackBytes, scope.frameOffset + scope.method.frameBytes);
    scope_ = &scope;
    scope.isCautious = isCautious(scope.method);
    scope.arrivals.resize(scope.flow.blocks.size());
    scope.arrivals[scope.flow.order[0]].push_back(here());
    for (const u32 flowBlock : scope.flow.order) {
        translateBlock(flowBlock);
    }
    for (auto& [flowBlock, loop] : scope.loops) {
        closeLoop(loop);
    }
    scope_ = scope.caller;
}

void Builder::translateBlock(u32 flowBlock) {
    const ControlFlow::Block& block = scope_->flow.blocks[flowBlock];
    std::vector<Path> paths = std::exchange(scope_->arrivals[flowBlock], {});
    scope_->position = block.position;
    if (paths.empty() || graph_.nodeCount() > mostNodes) {
        return;
    }
    if (block.isLoopHeader()) {
        merge(paths, code().liveSlots(block.start, FramePhase::Before));
        translateLoop(flowBlock);
    } else if (join(std::move(paths), block.start)) {
        translateFrom(block.start);
    }
}

// To the end of the flow's block.
void Builder::translateFrom(u32 index) {
    Scope& scope = *scope_;
    for (;; index++) {
        scope.index = index;
        if (isUnlinked(scope.method, index)) {
            return exit(state(), Reason::Profile);
        }
        Instruction awaiting = code().instructions[index];
        const Op op = awaiting.op == Op::Link ? code().origins[index].op : awaiting.op;
        Class* initializing = classAwaitedBy(scope.method, index);
        if (initializing != nullptr) {
            requireInitializer(initializing);
            awaiting.op = op;
        }
        const Instruction& instruction = initializing != nullptr ? awaiting : code().instructions[index];
        switch (traitsOf(op).flow) {
        case OpFlow::Goto: return jump(scope, here(), index + instruction.branch.offset);
        case OpFlow::Branch: return translateBranch(instruction);
        case OpFlow::Switch: return translateSwitch(instruction);
        case OpFlow::Exit:
            if (op == Op::Throw) {
                return dispatchException(nonNull(read(instruction.a)));
            }
            return translateReturn(op == Op::ReturnVoid ? nullptr : read(instruction.a));
        case OpFlow::Next: break;
        }

        const bool isLast = scope.flow.blockAt(index + 1) != ControlFlow::nowhere;
        if (op >= Op::InvokeStatic && op <= Op::InvokeMember) {
            std::vector<Path> results;
            translateCall(instruction, results);
            if (isLast) {
                std::ranges::for_each(results, [&](Path& path) { jump(scope, std::move(path), index + 1); });
                return;
            }
            if (!join(std::move(results), index + 1)) {
                return;
            }
        } else if (op == Op::Charge) {
            charge(instruction);
        } else if (Node* value = translateArithmetic(instruction)) {
            write(instruction.a, value);
        } else {
            translateObjectOperation(instruction);
        }
        if (isLast) {
            return jump(scope, here(), index + 1);
        }
    }
}

// Makes the paths one, which becomes the current one. False if none is left.
bool Builder::join(std::vector<Path> paths, u32 index) {
    if (paths.size() > 1) {
        std::erase_if(paths, [&](const Path& path) {
            if (!endsAtOnce(path, index)) {
                return false;
            }
            follow(path);
            translateFrom(index);
            return true;
        });
    }
    if (paths.empty()) {
        return false;
    }
    merge(paths, paths.size() > 1 ? code().liveSlots(index, FramePhase::Before) : std::vector<Kind>{});
    return true;
}

// Whether the path is about to return, or to branch in a known direction. Kept apart from the others, a boolean
// that one branch has computed leads straight to where the next would go.
bool Builder::endsAtOnce(const Path& path, u32 index) const {
    const Instruction& instruction = code().instructions[index];
    const Op op = instruction.op;
    if (op == Op::IntAndImmediate) {
        return code().instructions[index + 1].op == Op::ReturnInt;
    }
    if (op == Op::Link || traitsOf(op).flow != OpFlow::Branch || traitsOf(op).reads[1] != Kind::Void) {
        return op != Op::Link && isReturn(op);
    }
    const Node* tested = path.slots[instruction.a / sizeof(Slot)];
    const bool testsNull = op == Op::IfNull || op == Op::IfNotNull;
    return tested->isConstant() || (testsNull && Simplifier::stampAt(tested, path.block).nonZero);
}

void Builder::merge(std::vector<Path>& paths, std::span<const Kind> live) {
    if (paths.size() == 1) {
        return follow(std::move(paths[0]));
    }
    Block* block = graph_.newBlock(0);
    Path merged{block, std::vector<Node*>(paths[0].slots.size()), paths[0].state};
    for (const Path& path : paths) {
        Graph::finish(path.block, graph_.newNode(NodeOp::Goto));
        Graph::connect(path.block, block);
        block->frequency += path.block->frequency;
        merged.state = path.state == merged.state ? path.state : nullptr;
    }
    std::vector<Node*> inputs(paths.size());
    const auto unite = [&](auto valueOn) {
        std::ranges::transform(paths, inputs.begin(), valueOn);
        if (std::ranges::adjacent_find(inputs, std::not_equal_to()) == inputs.end()) {
            return inputs[0];
        }
        Node* phi = graph_.newPhi(block, inputs);
        phi->stamp = Simplifier::stampOfPhi(phi);
        return phi;
    };
    for (size_t slot = 0; slot < live.size(); slot++) {
        if (live[slot] != Kind::Void) {
            merged.slots[slot] = unite([slot](const Path& path) { return path.slots[slot]; });
        }
    }
    merged.fuel = unite(&Path::fuel);
    simplifier_.enter(block);
    follow(std::move(merged));
}

// Metered code needs none, as its turns are short.
void Builder::poll(bool isHeader) {
    if (fuel_ == nullptr) {
        Node* node = graph_.newNode(NodeOp::Poll, Kind::Void, {graph_.integer(0)});
        node->state = state();
        node->reason = Reason::Poll;
        node->bits = isHeader ? 1 : 0;
        add(node);
    }
}

void Builder::charge(const Instruction& instruction) {
    if (instruction.c != 0) {
        // Fuel only falls, so this check stands for an earlier one that would exit to the same state.
        std::erase_if(simplifier_.block()->nodes, [this](const Node* node) {
            return node->op == NodeOp::Guard && node->reason == Reason::Fuel && node->state == state_;
        });
        Node* isSpent = graph_.newOperation(Wasm::I32LtS, fuel_, graph_.integer(0));
        simplifier_.block()->append(isSpent);
        simplifier_.block()->append(graph_.newGuard(isSpent, false, state(), Reason::Fuel));
    }
    fuel_ = operation(Wasm::I32Add, fuel_, -instruction.immediate);
}

void Builder::loadFuel() {
    if (fuelMeter.isOn()) {
        fuel_ = load(Place::Unknown, BasicType::Int, graph_.address(&execution.fuel), 0);
    }
}

void Builder::saveFuel() {
    if (fuel_ != nullptr) {
        store(graph_.newNode(NodeOp::Store, Kind::Void, {graph_.address(&execution.fuel), fuel_}), BasicType::Int);
    }
}

void Builder::follow(Path path) {
    simplifier_.resume(path.block);
    scope_->slots = std::move(path.slots);
    state_ = path.state;
    fuel_ = path.fuel;
}

void Builder::jump(Scope& scope, Path path, u32 target) {
    const u32 flowBlock = scope.flow.blockAt(target);
    const u32 position = scope.flow.blocks[flowBlock].position;
    if (position != ControlFlow::nowhere && position > scope.position) {
        return scope.arrivals[flowBlock].push_back(std::move(path));
    }
    const auto loop = scope.loops.find(flowBlock);
    if (loop != scope.loops.end() && loop->second.header->dominates(path.block)) {
        return loop->second.backEdges.push_back(std::move(path));
    }
    simplifier_.resume(path.block);
    exit(newState(scope, path.slots, target, FramePhase::Before, path.fuel), Reason::Boundary);
}

std::pair<Builder::Path, Builder::Path> Builder::split(Node* condition, float probability) {
    if (Simplifier::stripNegations(condition)) {
        auto [holds, fails] = split(condition, 1 - probability);
        return {std::move(fails), std::move(holds)};
    }
    if (const std::optional<bool> truth = simplifier_.truthOf(condition)) {
        return *truth ? std::pair(here(), Path{}) : std::pair(Path{}, here());
    }
    Block* from = simplifier_.block();
    finish(NodeOp::Branch, {condition});
    const auto side = [&](float share) {
        Block* block = graph_.newBlock(from->frequency * share);
        Graph::connect(from, block);
        simplifier_.enter(block);
        return here();
    };
    return {side(probability), side(1 - probability)};
}

Node* Builder::finish(NodeOp op, std::initializer_list<Node*> inputs) {
    Node* end = graph_.newNode(op, Kind::Void, inputs);
    Graph::finish(simplifier_.block(), end);
    return end;
}

void Builder::exit(State* state, Reason reason) {
    Node* end = finish(NodeOp::Exit);
    end->state = state;
    end->reason = reason;
}

State* Builder::newState(Scope& scope, std::span<Node* const> slots, u32 index, FramePhase phase, Node* fuel) {
    if (scope.caller != nullptr && scope.callerState == nullptr) {
        scope.callerState =
            newState(*scope.caller, scope.caller->slots, scope.caller->index, FramePhase::InCall, nullptr);
    }
    const std::vector<Kind> live = scope.method.code->liveSlots(index, phase);
    const size_t count = live.size() - std::ranges::count(live, Kind::Void);
    const std::span<SlotOffset> offsets = graph_.arena.array<SlotOffset>(count);
    const std::span<Node*> values = graph_.arena.array<Node*>(count);
    for (size_t slot = 0, next = 0; slot < live.size(); slot++) {
        if (live[slot] != Kind::Void) {
            offsets[next] = static_cast<SlotOffset>(slot * sizeof(Slot));
            values[next++] = slots[slot];
        }
    }
    return graph_.arena.make(State{scope.callerState, &scope.method, index, phase, scope.frameOffset,
                                   graph_.nodeCount(), offsets, values, nullptr, fuel});
}

State* Builder::state() {
    if (state_ == nullptr) {
        state_ = newState(*scope_, scope_->slots, scope_->index, FramePhase::Before, fuel_);
    }
    return state_;
}

void Builder::guard(Node* condition, bool expected, Reason reason) {
    expected ^= Simplifier::stripNegations(condition);
    if (simplifier_.truthOf(condition) != expected) {
        add(graph_.newGuard(condition, expected, state(), reason));
    }
}

// An object that is younger than the state is simply made again.
void Builder::noteEffect(const Node* object) {
    if (state_ != nullptr && (object == nullptr || object->op != NodeOp::Allocate || object->id < state_->nextNodeId)) {
        state_ = nullptr;
    }
}

Node* Builder::callHelper(NodeOp op, const Helper& helper, Kind result, Arguments arguments, Stamp stamp) {
    Node* node = graph_.newNode(op, result, arguments);
    node->helper = &helper;
    node->stamp = stamp;
    return add(node);
}

} // namespace rebrew::jit
