// Writes a graph as a Wasm function.
//
// A method's function takes the address of its frame and then its arguments, and gives its result. A loop's
// takes only the frame, and is a CompiledEntry. Neither writes its frame unless it exits.
#pragma once

#include <map>

#include "jit/local_plan.h"
#include "jit/module_writer.h"

namespace rebrew::jit {

// How a function reaches the methods that it calls.
class Linkage {
public:
    // The method's function in the same module, if it has one there.
    virtual std::optional<u32> siblingOf(const Method& method, Compilation& caller) = 0;
    // The direct entry that hands a call with this signature to the interpreter.
    virtual u32 interpreterEntry(const Signature& signature) = 0;

protected:
    ~Linkage() = default;
};

Signature directSignatureOf(const Method& method);

class FunctionEmitter {
public:
    FunctionEmitter(Graph& graph, ModuleWriter& module, Linkage& linkage);

    Assembler emit() &&;

private:
    using Hint = Assembler::Hint;

    static constexpr u32 frameLocal = 0;

    // Code at the function's end that stores one frame's values, and goes on to its caller's.
    struct Spill {
        State* state;
        ExitFrame* frame = nullptr;
        // Null for the frame of a caller.
        Exit* exit = nullptr;
        u32 label = 0;
    };
    using SpillKey = std::pair<const State*, Reason>;

    // In emit_blocks.cpp.
    void findDestinations();
    void findScopes();
    void emitBlocks();
    void emitEnd(const Block& block, const Block* next);
    void emitBranch(const Block& block, const Block* next);
    void emitReturn(const Node* end);
    void leaveFunction();
    [[nodiscard]] bool needsMove(const Node* phi, size_t position) const;
    [[nodiscard]] u32 labelOf(const Block& from, const Block* to) const;

    // In emit_values.cpp.
    void push(const Node* node);
    void pushCondition(const Node* condition, bool truth);
    void compute(const Node* node);
    // Gives the offset that the access must add.
    u32 pushAddress(const Node* access);
    void computeDivision(const Node* node);
    void computeThreeWay(const Node* node);
    void computeTypeTest(const Node* node);
    void computeCanStore(const Node* node);
    void computeSelection(const Node* node);
    void callHelper(const Node* node);

    // In emit_effects.cpp.
    void emitNode(const Node* node);
    void emitStore(const Node* node);
    void emitVectorLoop(const Node* node);
    void emitAllocation(const Node* node);
    void emitLock(const Node* node);
    void emitCall(const Node* node);
    void emitPoll(const Node* node);
    void keep(const Node* node);
    void storeWord(const void* address, u32 value);
    void saveTicks();
    void restoreTicks();
    [[nodiscard]] u32 distanceOf(const Node* call) const;

    // In emit_exits.cpp.
    void openExits();
    void closeExits();
    Spill& spillOf(State* state, Reason reason);
    ExitValue describe(const Node* value, u32 offset, BasicType type);
    void describeExit(Spill& spill, Reason reason);
    void emitSpill(const Spill& spill);
    void exitIf(const Node* node) { out_.branchIf(spillOf(node->state, node->reason).label, Hint::Unlikely); }
    u32 rootOf(const Node* constant);

    Graph& graph_;
    Compilation& compilation_;
    Linkage& linkage_;
    Kind resultKind_;
    Assembler out_;
    // The emitter's own locals, after the parameters.
    u32 exitLocal_;
    u32 ticksLocal_;
    u32 scratch_;
    u32 secondScratch_;
    LocalPlan plan_;
    bool hasCalls_ = false;
    // Whether `compiledState.ticks` is kept in a local, as in a function with a loop.
    bool holdsTicks_ = false;

    // These are by a block's order. A jump to an empty block goes to where that leads.
    std::vector<const Block*> destinations_;
    // The ends of the Wasm blocks that open here, and `loopScope` for a Wasm loop, from the outermost.
    std::vector<std::vector<u32>> scopes_;
    std::vector<u32> blockLabels_;
    std::vector<u32> loopLabels_;

    std::map<SpillKey, Spill> spills_;
    std::vector<Spill*> spillOrder_;
    u32 leaveLabel_ = 0;
};

} // namespace rebrew::jit
