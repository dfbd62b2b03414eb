#pragma once

#include "runtime/class.h"

namespace rebrew::jit {

// The blocks of a method's register form that have run, in the order in which to translate them.
class ControlFlow {
public:
    static constexpr u32 nowhere = ~u32{0};

    struct Edge {
        u32 target;
        // 0 for one that is left out.
        float probability;
    };

    struct Block {
        // Instructions, as [start, end).
        u32 start = 0;
        u32 end = 0;
        // Its place in `order`, if it has one.
        u32 position = nowhere;
        bool isInRegion = true;
        std::vector<Edge> edges;
        std::vector<u32> predecessors;

        // In a loop's header: the turns for each entry, its blocks in order, their instructions, and the slots that
        // those may write.
        float turns = 0;
        std::vector<u32> body;
        u32 bodySize = 0;
        std::vector<bool> written;

        [[nodiscard]] bool isLoopHeader() const { return turns != 0; }
    };

    std::vector<Block> blocks;
    // Every edge goes forward in this order, other than to a loop's header.
    std::vector<u32> order;
    // The instructions in those blocks.
    u32 size = 0;

    // With a `loop`, the region is only that Loop instruction's loop. A cautious flow leaves out no branch.
    ControlFlow(const Method& method, const Instruction* loop, bool isCautious);

    // The block that starts at the instruction, or `nowhere`.
    [[nodiscard]] u32 blockAt(u32 instruction) const { return blockAt_[instruction]; }
    // How much a jump counts for, among those of its instruction. 0 when it is left out.
    [[nodiscard]] float weightOf(Tally tally, u32 target) const;

private:
    void findBlocks();
    void findEdges(Block& block);
    void restrictToLoop(u32 header);
    void findOrder(u32 entry);
    void describeLoop(u32 header);

    const Method& method_;
    const Code& code_;
    bool isCautious_;
    std::vector<u32> blockAt_;
};

// Whether it needs the interpreter, or analysing it would take too long: that grows with its length times its slots,
// handlers and loops.
bool isTooIntricate(const Code& code);

// Whether compiled code must leave the instruction to the interpreter, which has yet to link it.
bool isUnlinked(const Method& method, u32 index);
// For an instruction that has run and was left unlinked only because that class's initialiser had not ended.
Class* classAwaitedBy(const Method& method, u32 index);

} // namespace rebrew::jit
