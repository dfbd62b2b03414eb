// What the operand stack holds at each reachable instruction of a verified method.
#pragma once

#include <map>

#include "classfile/bytecode.h"
#include "classfile/class_file.h"

namespace rebrew {

// The kind that a letter of the opcode table stands for; Void for none.
constexpr Kind kindOfOperand(char letter) {
    if (letter == '\0') {
        return Kind::Void;
    }
    return letter == 'I' || letter == 'J' || letter == 'F' || letter == 'D' ? kindOf(basicTypeOf(letter))
                                                                            : Kind::Reference;
}

constexpr Kind kindOfDescriptor(std::string_view descriptor) { return kindOf(basicTypeOf(descriptor[0])); }

// What `ldc` pushes for this entry.
Kind kindOfConstant(const ConstantPool& pool, u32 index);

class OperandStacks {
public:
    static constexpr u16 noProducer = 0xFFFF;

    // One slot. The second of a long or double is Void.
    struct Entry {
        Kind kind;
        // The instruction that made the value, through any dup or checkcast, if it is the same on all paths.
        u16 producer;
    };

    struct State {
        std::vector<Entry> stack;
        // Which of the first 64 variables were stored to on the first path that was found.
        u64 storedLocals = 0;
    };

    OperandStacks(const ConstantPool& pool, const MethodInfo& method);

    // Null if nothing jumps or throws to `offset`.
    [[nodiscard]] const State* atTarget(u32 offset) const;
    // `offset` is that of a reachable instruction.
    [[nodiscard]] State before(u32 offset) const;

private:
    void followFrom(u32 offset);
    void flowTo(u32 offset, const State& state);
    void apply(const Bytecode& bytecode, State& state) const;

    const ConstantPool& pool_;
    const MethodInfo& method_;
    std::vector<bool> isTarget_;
    std::vector<bool> isPending_;
    std::vector<bool> isReached_;
    u32 firstPending_ = 0;
    std::map<u32, State> states_;
};

} // namespace rebrew
