// Reading the instructions of a Code attribute.
#pragma once

#include "classfile/big_endian.h"
#include "classfile/opcodes.h"

#include <span>

namespace rebrew {

constexpr u32 maxCodeBytes = 65535;

// The size of the instruction at `offset`, or 0 if it is no instruction or runs past the end of the code.
u32 bytecodeLength(std::span<const u8> code, u32 offset);

// One instruction, for which bytecodeLength is not 0. Branch targets are as written, so they may lie anywhere.
class Bytecode {
public:
    Bytecode(std::span<const u8> code, u32 offset)
        : bytes_(code.data() + offset), offset_(offset), length_(bytecodeLength(code, offset)) {}

    [[nodiscard]] u32 offset() const { return offset_; }
    [[nodiscard]] u32 length() const { return length_; }
    [[nodiscard]] u32 nextOffset() const { return offset_ + length_; }
    [[nodiscard]] std::span<const u8> bytes() const { return {bytes_, length_}; }

    // The opcode as written, or the one that a `wide` prefix modifies.
    [[nodiscard]] Opcode opcode() const { return static_cast<Opcode>(bytes_[isWide() ? 1 : 0]); }
    [[nodiscard]] const OpcodeInfo& info() const { return infoOf(opcode()); }
    [[nodiscard]] Flow flow() const { return info().flow; }
    [[nodiscard]] bool fallsThrough() const { return flow() == Flow::Next || flow() == Flow::Branch; }

    [[nodiscard]] bool isLoad() const { return isBetween(opcode(), Opcode::iload, Opcode::aload_3); }
    [[nodiscard]] bool isStore() const { return isBetween(opcode(), Opcode::istore, Opcode::astore_3); }

    // The variable of a load, store, iinc or ret, in any of its forms.
    [[nodiscard]] u32 local() const {
        if (length_ == 1) {
            return (opcode() - (isLoad() ? Opcode::iload_0 : Opcode::istore_0)) % 4;
        }
        return isWide() ? loadBig16(bytes_ + 2) : bytes_[1];
    }

    [[nodiscard]] i32 increment() const {
        return isWide() ? static_cast<i16>(loadBig16(bytes_ + 4)) : static_cast<i8>(bytes_[2]);
    }

    // The operand of bipush, sipush or newarray.
    [[nodiscard]] i32 immediate() const {
        return length_ == 2 ? static_cast<i8>(bytes_[1]) : static_cast<i16>(loadBig16(bytes_ + 1));
    }

    [[nodiscard]] u16 constantIndex() const { return length_ == 2 ? bytes_[1] : loadBig16(bytes_ + 1); }
    [[nodiscard]] u8 dimensions() const { return bytes_[3]; }

    [[nodiscard]] u32 branchTarget() const {
        return offset_ + (length_ == 3 ? static_cast<i16>(loadBig16(bytes_ + 1)) : loadBig32(bytes_ + 1));
    }

    [[nodiscard]] u32 defaultTarget() const { return offset_ + switchWord(0); }
    [[nodiscard]] u32 caseCount() const { return isTable() ? switchWord(2) - switchWord(1) + 1 : switchWord(1); }
    [[nodiscard]] i32 caseKey(u32 index) const {
        return static_cast<i32>(isTable() ? switchWord(1) + index : switchWord(2 + 2 * index));
    }
    [[nodiscard]] u32 caseTarget(u32 index) const { return offset_ + switchWord(3 + (isTable() ? index : 2 * index)); }

    // The bytes between a switch's opcode and its operands, which start at a multiple of four.
    [[nodiscard]] u32 switchPadding() const { return 3 - offset_ % 4; }

    // Visits each offset that the instruction names.
    template <typename Visitor>
    void forEachTarget(Visitor visit) const {
        if (flow() == Flow::Switch) {
            visit(defaultTarget());
            for (u32 index = 0, count = caseCount(); index < count; index++) {
                visit(caseTarget(index));
            }
        } else if (flow() == Flow::Branch || flow() == Flow::Jump || flow() == Flow::Call) {
            visit(branchTarget());
        }
    }

private:
    [[nodiscard]] bool isWide() const { return static_cast<Opcode>(bytes_[0]) == Opcode::wide; }
    [[nodiscard]] bool isTable() const { return static_cast<Opcode>(bytes_[0]) == Opcode::tableswitch; }
    [[nodiscard]] u32 switchWord(size_t index) const { return loadBig32(bytes_ + 1 + switchPadding() + 4 * index); }

    const u8* bytes_;
    u32 offset_;
    u32 length_;
};

// `for (Bytecode bytecode : Bytecodes(code))` visits instructions in order, up to the end or the first malformed one.
class Bytecodes {
public:
    struct End {};

    explicit Bytecodes(std::span<const u8> code, u32 offset = 0) : code_(code), current_(code, offset) {}

    [[nodiscard]] Bytecodes begin() const { return *this; }
    static End end() { return {}; }
    const Bytecode& operator*() const { return current_; }
    void operator++() { current_ = Bytecode(code_, current_.nextOffset()); }
    bool operator==(End /*end*/) const { return current_.length() == 0; }

private:
    std::span<const u8> code_;
    Bytecode current_;
};

// What pop, dup, swap and their kin do, in stack slots: take `taken` from the top, then push those that `result`
// names, where '0' is the deepest one taken. No long or double may be cut `taken` or `cut` slots below the top.
struct StackShuffle {
    u8 taken;
    u8 cut;
    std::string_view result;
};

constexpr bool isStackShuffle(Opcode opcode) { return isBetween(opcode, Opcode::pop, Opcode::swap); }
const StackShuffle& stackShuffleOf(Opcode opcode);

// The descriptor of the array that newarray makes for this operand; empty if it names no type.
std::string_view primitiveArrayDescriptor(i32 arrayType);

} // namespace rebrew
