// Calls: finding the method, and inlining it.
#include "classfile/descriptor.h"
#include "code/operand_stacks.h"
#include "jit/builder.h"
#include "runtime/dynamic_linking.h"
#include "runtime/resolution.h"

namespace rebrew::jit {

namespace {

// A method is inlined if, by one of these rows, the call is frequent enough and the method and the graph small enough.
struct InliningLimit {
    // For each entry to the compiled code.
    float frequency;
    u32 instructions;
    // When the method was compiled alone, with all that it inlined.
    u32 compiledNodes;
    u32 graphNodes;
};
constexpr InliningLimit inliningLimits[] = {
    {0, 6, 40, 6000},
    {0.02F, 24, 150, 3000},
    {0.2F, 120, 500, 2000},
    {3, 200, 900, 3500},
};
constexpr u32 deepestInlining = 14;
constexpr u32 largestInlinedStackBytes = 4096;
// Of the calls at a site that has met more classes than its profile holds.
constexpr float shareWorthATest = 0.1F;

bool isForced(const Method& method) { return method.hasHint(hint::ForceInline | hint::LambdaForm); }

Object* objectOf(const Node* node) { return node->op == NodeOp::ObjectConstant ? node->known->object : nullptr; }

// A constant method handle may be of another type than its site, on a path whose check of that will fail.
bool fits(const Method& method, Builder::Arguments arguments, Kind result) {

    std::vector<Kind> kinds(method.isStatic() ? 0 : 1, Kind::Reference);
    for (const std::string_view parameter : Parameters(method.descriptor)) {
        kinds.push_back(kindOfDescriptor(parameter));
    }
    return result == kindOfDescriptor(returnDescriptor(method.descriptor)) &&
           std::ranges::equal(kinds, arguments, {}, {}, &Node::kind);
}

} // namespace

void Builder::translateCall(const Instruction& instruction, std::vector<Path>& results) {
    const CallSite& site = *instruction.call;
    std::vector<Node*> arguments;
    for (u32 index = 0; index < site.argumentSlots; index++) {
        if (site.argumentKinds[index] != Kind::Void) {
            arguments.push_back(read(site.arguments[index]));
        }
    }
    const Op op = instruction.op;
    const bool isStaticMember = op == Op::InvokeMember && site.index == static_cast<u32>(ReferenceKind::InvokeStatic);
    if (op != Op::InvokeStatic && op != Op::InvokeDynamic && !isStaticMember) {
        nonNull(arguments[0]);
    }
    switch (op) {
    case Op::InvokeVirtual:
    case Op::InvokeInterface: return dispatchCall(instruction, arguments, results);
    case Op::InvokeMember: return callMember(site, arguments, results);
    case Op::InvokeBasic:
        if (Object* handle = objectOf(arguments[0])) {
            return invoke(*methodOfHandle(handle), arguments, results);
        }
        return call(nullptr, callHelper(NodeOp::Helper, helperOf<methodOfHandle>(), Kind::Int, {{arguments[0]}}),
                    arguments, results);
    default:
        if (site.appendix != nullptr && (op == Op::InvokeDynamic || op == Op::InvokeHandle)) {
            arguments.push_back(constantAt(site.appendix));
        }
        return invoke(*site.target, arguments, results);
    }
}

// The one method that the call can run, or null.
Method* Builder::selectStatically(const Instruction& instruction, const Stamp& receiver) {
    const CallSite& site = *instruction.call;
    const bool isKnown = receiver.type != nullptr && receiver.type->isSubtypeOf(site.type) &&
                         (receiver.type->isArray() || receiver.type->state != Class::State::Loaded);
    if (isKnown && receiver.exact) {
        return trySelectMethod(receiver.type, site.target);
    }
    Method* method = nullptr;
    if (isKnown && !receiver.type->isInterface() && !receiver.type->isArray()) {
        method = trySelectMethod(receiver.type, site.target);
    } else if (instruction.op == Op::InvokeVirtual) {
        const bool isNamedLinked = site.type->state != Class::State::Loaded && !site.type->isArray();
        method = isNamedLinked ? site.type->vtable()[site.index] : site.target;
    }
    if (method == nullptr || method->overridden || method->is(access::Abstract) || method->holder->isInterface()) {
        return nullptr;
    }
    graph_.compilation.leafMethods.push_back(method);
    recordOf(*method).isAssumedLeaf = true;
    return method;
}

void Builder::dispatchCall(const Instruction& instruction, Arguments arguments, std::vector<Path>& results) {
    const CallSite& site = *instruction.call;
    Node* receiver = arguments[0];
    const Stamp stamp = simplifier_.stampOf(receiver);
    if (Method* method = selectStatically(instruction, stamp)) {
        return invoke(*method, arguments, results);
    }

    std::vector<CallSite::Receiver> seen;
    auto remaining = static_cast<float>(site.otherReceivers);
    for (const CallSite::Receiver& candidate : site.receivers) {
        if (candidate.type != nullptr && (stamp.type == nullptr || candidate.type->isSubtypeOf(stamp.type))) {
            seen.push_back(candidate);
            remaining += static_cast<float>(candidate.count);
        }
    }
    std::ranges::sort(seen, std::greater(), &CallSite::Receiver::count);
    const bool isClosed = site.otherReceivers == 0 && !scope_->isCautious;
    const float total = remaining;
    for (const CallSite::Receiver& candidate : seen) {
        const auto count = static_cast<float>(candidate.count);
        const float frequency = simplifier_.block()->frequency * count / remaining;
        if (!isClosed &&
            (count < total * shareWorthATest || !shouldInline(*candidate.selected, arguments, frequency))) {
            continue;
        }
        Node* matches = simplifier_.typeTest(receiver, candidate.type, type_test::Exact);
        if (isClosed && &candidate == &seen.back()) {
            guard(matches, true, Reason::Profile);
            return invoke(*candidate.selected, arguments, results);
        }
        auto [holds, fails] = split(matches, count / (remaining + 1));
        remaining = std::max(remaining - count, 1.0F);
        if (holds.block != nullptr) {
            follow(std::move(holds));
            invoke(*candidate.selected, arguments, results);
        }
        if (fails.block == nullptr) {
            return;
        }
        follow(std::move(fails));
    }

    Node* selected = nullptr;
    if (instruction.op == Op::InvokeVirtual) {
        selected = load(Place::Metadata, BasicType::Int, shapeOf(receiver), sizeof(Class) + (site.index * sizeof(u32)));
    } else {
        if (site.type != site.target->holder) {
            guard(simplifier_.typeTest(receiver, site.type, 0), true, Reason::Check);
        }
        selected = graph_.newNode(NodeOp::SelectMethod, Kind::Int, {shapeOf(receiver)});
        selected->method = site.target;
        selected = add(selected);
        guard(selected, true, Reason::Check);
    }
    call(nullptr, selected, arguments, results);
}

void Builder::callMember(const CallSite& site, Arguments arguments, std::vector<Path>& results) {
    const Arguments passed = arguments.first(arguments.size() - 1);
    const auto kind = static_cast<ReferenceKind>(site.index);
    if (Object* memberName = objectOf(arguments.back())) {
        Method* method = methodOfMemberName(memberName);
        if (kind == ReferenceKind::InvokeVirtual || kind == ReferenceKind::InvokeInterface) {
            const Stamp receiver = simplifier_.stampOf(passed[0]);
            const bool isKnown = receiver.exact && receiver.type->state != Class::State::Loaded;
            method = isKnown ? helpers::selectForInterface(receiver.type, method) : nullptr;
        }
        if (method != nullptr) {
            return invoke(*method, passed, results);
        }
    }
    Node* receiver = kind != ReferenceKind::InvokeStatic ? arguments[0] : graph_.constant(Kind::Reference, 0);
    Node* selected = callHelper(NodeOp::PureHelper, helperOf<helpers::selectForMember>(), Kind::Int,
                                {{graph_.integer(static_cast<i32>(kind)), receiver, arguments.back()}});
    guard(selected, true, Reason::Check);
    call(nullptr, selected, passed, results);
}

void Builder::invoke(Method& method, Arguments arguments, std::vector<Path>& results) {
    const Instruction& instruction = code().instructions[scope_->index];
    if (instruction.op >= Op::InvokeDynamic && !fits(method, arguments, instruction.call->resultKind)) {
        return exit(state(), Reason::Check);
    }
    graph_.compilation.dependOn(method.holder);
    if (method.holder->privileged && Intrinsics::translate(*this, method, arguments, results)) {
        return;
    }
    if (shouldInline(method, arguments, simplifier_.block()->frequency)) {
        inlineCall(method, arguments, results);
    } else {
        call(&method, nullptr, arguments, results);
    }
}

bool Builder::shouldInline(Method& method, Arguments arguments, float frequency) {
    constexpr u32 longestConsidered = 2000;
    if (method.code == nullptr || method.native != nullptr || method.hasHint(hint::DontInline) ||
        method.code->instructions.size() > longestConsidered || isTooIntricate(*method.code) ||
        scope_->frameOffset + scope_->method.frameBytes + method.frameBytes > largestInlinedStackBytes) {
        return false;
    }
    if (isForced(method)) {
        return graph_.nodeCount() <= inliningLimits[0].graphNodes;
    }
    // A lambda's or a wrapper's method recurs with other objects, and that ends by itself.
    const bool hasKnownReceiver =
        !method.isStatic() && (arguments[0]->op == NodeOp::Allocate || objectOf(arguments[0]) != nullptr);
    u32 activations = 0;
    for (const Scope* scope = scope_; scope != nullptr; scope = scope->caller) {
        activations += &scope->method == &method ? 1 : 0;
    }
    if (activations > (hasKnownReceiver ? 2 : 1) || scope_->depth >= deepestInlining ||
        (method.isConstructor() && method.holder == vm.throwableClass)) {
        return false;
    }
    // With a new object among the arguments, inlining may save making it.
    const bool takesNewObject =
        std::ranges::any_of(arguments, [](Node* value) { return value->op == NodeOp::Allocate; });
    const u32 compiledNodes = recordOf(method).nodeCount / (takesNewObject ? 2 : 1);
    const u32 instructions = flowOf(method).size;
    return std::ranges::any_of(inliningLimits, [&](const InliningLimit& limit) {
        return frequency >= limit.frequency && instructions <= limit.instructions &&
               compiledNodes <= limit.compiledNodes && graph_.nodeCount() <= limit.graphNodes;
    });
}

void Builder::inlineCall(Method& method, Arguments arguments, std::vector<Path>& results) {
    Scope callee{.caller = scope_,
                 .method = method,
                 .flow = flowOf(method),
                 .frameOffset = scope_->frameOffset + scope_->method.frameBytes,
                 .depth = scope_->depth + (isForced(method) ? 0 : 1),
                 .slots = std::vector<Node*>(method.code->slotCount)};
    u32 slot = 0;
    for (Node* argument : arguments) {
        callee.slots[slot] = argument;
        slot += slotsOf(argument->kind);
    }
    translateScope(callee);
    for (const Path& returned : callee.returns) {
        simplifier_.resume(returned.block);
        state_ = returned.state;
        fuel_ = returned.fuel;
        deliver(returned.slots[0], results);
    }
}

void Builder::call(Method* method, Node* selected, Arguments arguments, std::vector<Path>& results) {
    constexpr float throwProbability = 0.1F;
    Scope& scope = *scope_;
    const CallSite& site = *code().instructions[scope.index].call;
    std::vector<Node*> inputs(arguments.begin(), arguments.end());
    if (selected != nullptr) {
        inputs.push_back(selected);
    }
    saveFuel();
    Node* node = graph_.newNode(NodeOp::Call, site.resultKind, inputs);
    node->method = method;
    node->state = newState(scope, scope.slots, scope.index, FramePhase::InCall, nullptr);
    node->reason = Reason::Call;
    const Op op = code().instructions[scope.index].op;
    const Method* declared = op == Op::InvokeVirtual || op == Op::InvokeInterface ? site.target : method;
    if (declared != nullptr && site.resultKind == Kind::Reference) {
        node->stamp = declaredStamp(declared->holder, returnDescriptor(declared->descriptor));
    }
    const bool catchesHere = recordOf(scope.method).hasFailed(Reason::Call, scope.index) && hasHandler();
    node->bits = catchesHere ? 1 : 0;
    add(node);
    noteEffect();
    loadFuel();
    if (catchesHere) {
        auto [threw, returned] = split(add(graph_.newNode(NodeOp::CallThrew, Kind::Int)), throwProbability);
        follow(std::move(threw));
        Node* exception = graph_.newNode(NodeOp::TakeException, Kind::Reference);
        exception->stamp = {.type = vm.throwableClass, .nonZero = true};
        dispatchException(add(exception));
        follow(std::move(returned));
    }
    deliver(node, results);
}

void Builder::deliver(Node* result, std::vector<Path>& results) {
    const Instruction& instruction = code().instructions[scope_->index];
    Path& path = results.emplace_back(here());
    if (instruction.call->resultKind != Kind::Void) {
        path.slots[instruction.a / sizeof(Slot)] = result;
    }
}

} // namespace rebrew::jit
