#pragma once

#include <map>

#include "code/operand_stacks.h"
#include "runtime/class.h"

namespace rebrew {

// A local variable, or an entry of the operand stack.
struct Variable {
    u32 slot;
    BasicType type;
    // Empty for an operand, and where the class does not say.
    std::string_view name;
};

// What is known about an instruction without running it.
struct Place {
    const Method* method = nullptr;
    u32 offset = 0;
    int line = -1;
    // Where stepping by line stops, and breakpoints lie.
    bool startsLine = false;
    bool startsHandler = false;
    // Its bytecode changes no object, and brings no new one into view.
    bool leavesHeapAlone = false;
    // The locals and then the operands, from the deepest. Empty in a class that is not stepped through.
    std::vector<Variable> variables;
    u32 localCount = 0;
};

class Places {
public:
    // The result lasts as long as this does.
    const Place& at(const Method& method, u32 instruction, FramePhase phase);

private:
    struct Outline {
        OperandStacks stacks;
        // By bytecode offset. A local is Void unless all paths leave it with one kind.
        std::map<u32, std::vector<Kind>> locals;
        std::vector<bool> startsLine;
    };

    void describe(Place& place, u32 instruction, FramePhase phase);

    std::unordered_map<const Instruction*, Place> places_[2];
    std::unordered_map<const Method*, Outline> outlines_;
};

} // namespace rebrew
