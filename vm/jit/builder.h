// Translates the register form to SSA, inlining as it goes. What has never run becomes an exit.
//
// A guard exits to the last state at which nothing visible had yet been changed, and the interpreter runs on
// from there. So guards share states, and those of a small inlined method need no frame of its own.
#pragma once

#include <map>

#include "jit/control_flow.h"
#include "jit/simplifier.h"

namespace rebrew::jit {

class Builder {
public:
    using Arguments = std::span<Node* const>;

    explicit Builder(Graph& graph) : graph_(graph), simplifier_(graph) {}

    // False if the graph grew too large.
    bool build();

private:
    friend class Intrinsics;

    // An unfinished block, with what the frame holds at its end. Its block is null if it cannot be reached.
    struct Path {
        Block* block = nullptr;
        std::vector<Node*> slots;
        State* state = nullptr;
        Node* fuel = nullptr;
    };

    struct OpenLoop {
        Block* header = nullptr;
        // Beside the header's phis.
        std::vector<u32> phiSlots;
        Node* fuel = nullptr;
        std::vector<Path> backEdges;
    };

    // The compiled method, or one that is being inlined.
    struct Scope {
        Scope* caller;
        Method& method;
        const ControlFlow& flow;
        u32 frameOffset = 0;
        // Those of the callers that count against the limit on depth.
        u32 depth = 0;
        bool isCautious = false;

        // The instruction that is being translated, and its block's place in the flow's order.
        u32 index = 0;
        u32 position = 0;
        std::vector<Node*> slots;
        // Made on first use.
        State* callerState = nullptr;
        // By the flow's blocks.
        std::vector<std::vector<Path>> arrivals;
        std::map<u32, OpenLoop> loops;
        // Each has the result, if there is one, as its only slot.
        std::vector<Path> returns;
    };

    // In builder.cpp: paths, scopes and states.
    const ControlFlow& flowOf(Method& method);
    [[nodiscard]] bool isCautious(Method& method) const;
    void translateScope(Scope& scope);
    void translateBlock(u32 flowBlock);
    void translateFrom(u32 index);
    bool join(std::vector<Path> paths, u32 index);
    [[nodiscard]] bool endsAtOnce(const Path& path, u32 index) const;
    void merge(std::vector<Path>& paths, std::span<const Kind> live);
    [[nodiscard]] Path here() const { return {simplifier_.block(), scope_->slots, state_, fuel_}; }
    void follow(Path path);
    void jump(Scope& scope, Path path, u32 target);
    // The paths on which it holds, and on which it does not.
    std::pair<Path, Path> split(Node* condition, float probability);
    Node* finish(NodeOp op, std::initializer_list<Node*> inputs = {});
    void exit(State* state, Reason reason);

    State* newState(Scope& scope, std::span<Node* const> slots, u32 index, FramePhase phase, Node* fuel);
    State* state();
    void poll(bool isHeader);
    void charge(const Instruction& instruction);
    void loadFuel();
    void saveFuel();
    void guard(Node* condition, bool expected, Reason reason);
    // For an effect that running the instruction again would repeat. One on `object` alone may not count.
    void noteEffect(const Node* object = nullptr);

    // In translate_loops.cpp.
    void translateLoop(u32 flowBlock);
    bool endsSoon(const ControlFlow::Block& header);
    void openLoop(u32 flowBlock);
    void closeLoop(OpenLoop& loop);

    // In translate_branches.cpp. Each ends the current path.
    void translateBranch(const Instruction& instruction);
    Node* conditionOf(const Instruction& instruction);
    void takeEdge(Path path, const Tally& tally, u32 target);
    void translateSwitch(const Instruction& instruction);
    void switchByTable(Node* key, std::span<const SwitchTable::Case> cases, const SwitchTable::Case& otherwise);
    void switchBySearch(Node* key, std::span<const SwitchTable::Case> cases, const SwitchTable::Case& otherwise);
    [[nodiscard]] float weightOf(const SwitchTable::Case& chosen) const;
    void takeCase(Path path, const SwitchTable::Case& chosen);
    void translateReturn(Node* result);
    void dispatchException(Node* exception);
    Node* testCatch(Class* from, u32 catchType, Node* exception);
    [[nodiscard]] bool hasHandler() const;

    // In translate_arithmetic.cpp. Null for another kind of operation.
    Node* translateArithmetic(const Instruction& instruction);
    Node* divide(Wasm code, Node* left, Node* right);
    Node* threeWay(Node* left, Node* right, i64 forNaN);
    Node* narrow(Node* value, BasicType type);

    // In translate_objects.cpp.
    void translateObjectOperation(const Instruction& instruction);
    Node* nonNull(Node* object);
    Node* load(Place place, BasicType type, Node* base, u32 offset, Stamp stamp = {});
    Node* shapeOf(Node* object) { return load(Place::Shape, BasicType::Int, object, 0); }
    Node* lengthOf(Node* array);
    Node* loadField(Node* base, Field& field);
    void storeField(Node* base, Field& field, Node* value);
    void store(Node* access, BasicType type);
    Node* loadElement(Node* array, Node* index, BasicType type);
    void storeElement(Node* array, Node* index, BasicType type, Node* value);
    Node* allocate(Class* type, Node* length = nullptr);
    Node* allocateMatrix(const CallSite& call);
    Node* testInstance(const Instruction& instruction, Node* object);
    void lock(NodeOp op, Node* object);
    void constructObject(Node* object);
    void requireInitializer(Class* type);
    Node* constantAt(const void* root);
    Node* mirrorOf(Class* type);
    // What a field or result with this descriptor, in a member of `from`, is known to hold.
    static Stamp declaredStamp(const Class* from, std::string_view descriptor);

    // In translate_calls.cpp. Each adds to `results` the paths on which the call returns.
    void translateCall(const Instruction& instruction, std::vector<Path>& results);
    void dispatchCall(const Instruction& instruction, Arguments arguments, std::vector<Path>& results);
    Method* selectStatically(const Instruction& instruction, const Stamp& receiver);
    void callMember(const CallSite& call, Arguments arguments, std::vector<Path>& results);
    void invoke(Method& method, Arguments arguments, std::vector<Path>& results);
    [[nodiscard]] bool shouldInline(Method& method, Arguments arguments, float frequency);
    void inlineCall(Method& method, Arguments arguments, std::vector<Path>& results);
    // `selected` gives the Method where `method` is null.
    void call(Method* method, Node* selected, Arguments arguments, std::vector<Path>& results);
    void deliver(Node* result, std::vector<Path>& results);

    [[nodiscard]] const Code& code() const { return *scope_->method.code; }
    [[nodiscard]] Node* read(SlotOffset slot) const { return scope_->slots[slot / sizeof(Slot)]; }
    void write(SlotOffset slot, Node* value) { scope_->slots[slot / sizeof(Slot)] = value; }
    Node* add(Node* node) { return simplifier_.add(node); }
    template <class... Operands>
    Node* operation(Wasm code, Operands... operands) {
        return simplifier_.operation(code, operands...);
    }
    Node* select(Node* condition, Node* ifTrue, Node* ifFalse) {
        return add(graph_.newNode(NodeOp::Select, ifTrue->kind, {ifTrue, ifFalse, condition}));
    }
    // `op` is PureHelper or Helper.
    Node* callHelper(NodeOp op, const Helper& helper, Kind result, Arguments arguments, Stamp stamp = {});

    Graph& graph_;
    Simplifier simplifier_;
    Scope* scope_ = nullptr;
    // Where a guard may exit to, or null if that is the current instruction.
    State* state_ = nullptr;
    // What is left of `execution.fuel`, which is up to date only across calls. Null unless it is metered.
    Node* fuel_ = nullptr;
    std::map<const Method*, ControlFlow> flows_;
};

// The class library's methods that become a few nodes.
class Intrinsics {
public:
    using Paths = std::vector<Builder::Path>;

    // False if it is not one of them, or not for these arguments. Adds to `results` the paths on which it returns.
    static bool translate(Builder& builder, Method& method, Builder::Arguments arguments, Paths& results);

private:
    Intrinsics(Builder& builder, Method& method, Builder::Arguments arguments, Paths& results)
        : builder_(builder), graph_(builder.graph_), method_(method), name_(method.name), arguments_(arguments),
          results_(results) {}

    bool math();
    bool bits();
    bool hash();
    bool clone(const Stamp& original);
    bool object();
    bool system();
    bool stringLoop();
    bool mirror();
    bool reflectedArray();
    bool caller();
    bool thread();
    bool reference();
    bool preconditions();
    bool methodHandles();
    bool unsafe();
    bool unsafeAccess(std::string_view verb, BasicType type);

    bool yield(Node* result) {
        result_ = result;
        return true;
    }
    // Returns `truth` where the condition holds. True if that is everywhere.
    bool answerIf(Node* condition, float probability, bool truth);
    bool apply(Wasm code) { return yield(builder_.operation(code, arguments_[0], second())); }
    [[nodiscard]] Node* second() const { return arguments_.size() > 1 ? arguments_[1] : nullptr; }
    bool allocateBy(const Helper& helper, Builder::Arguments arguments, Stamp stamp);

    Builder& builder_;
    Graph& graph_;
    Method& method_;
    std::string_view name_;
    Builder::Arguments arguments_;
    Paths& results_;
    // Null for a void method.
    Node* result_ = nullptr;
};

} // namespace rebrew::jit
