// Reading the instructions of a Code attribute.
#pragma once

#include "classfile/big_endian.h"
#include "classfile/opcodes.h"

#include <span>

namespace rebrew {

// The size of the instruction at `offset`, or 0 if it is no instruction or runs past the end of the code.
uint32_t bytecodeLength(std::span<const uint8_t> code, uint32_t offset);

// One instruction, for which bytecodeLength is not 0. Branch targets are as written, so they may lie anywhere.
class Bytecode {
  public:
    Bytecode(std::span<const uint8_t> code, uint32_t offset)
        : bytes_(code.data() + offset), offset_(offset), length_(bytecodeLength(code, offset)) {}

    uint32_t offset() const { return offset_; }
    uint32_t length() const { return length_; }
    uint32_t nextOffset() const { return offset_ + length_; }
    std::span<const uint8_t> bytes() const { return {bytes_, length_}; }

    // The opcode as written, or the one that a `wide` prefix modifies.
    Opcode opcode() const { return static_cast<Opcode>(bytes_[isWide() ? 1 : 0]); }
    const OpcodeInfo& info() const { return infoOf(opcode()); }
    Flow flow() const { return info().flow; }
    bool fallsThrough() const { return flow() == Flow::Next || flow() == Flow::Branch; }

    bool isLoad() const { return isBetween(opcode(), Opcode::iload, Opcode::aload_3); }
    bool isStore() const { return isBetween(opcode(), Opcode::istore, Opcode::astore_3); }

    // The variable of a load, store, iinc or ret, in any of its forms.
    uint32_t local() const {
        if (length_ == 1) {
            return (opcode() - (isLoad() ? Opcode::iload_0 : Opcode::istore_0)) % 4;
        }
        return isWide() ? loadBig16(bytes_ + 2) : bytes_[1];
    }

    int32_t increment() const {
        return isWide() ? static_cast<int16_t>(loadBig16(bytes_ + 4)) : static_cast<int8_t>(bytes_[2]);
    }

    // The operand of bipush, sipush or newarray.
    int32_t immediate() const {
        return length_ == 2 ? static_cast<int8_t>(bytes_[1]) : static_cast<int16_t>(loadBig16(bytes_ + 1));
    }

    uint16_t constantIndex() const { return length_ == 2 ? bytes_[1] : loadBig16(bytes_ + 1); }
    uint8_t dimensions() const { return bytes_[3]; }

    uint32_t branchTarget() const {
        return offset_ + (length_ == 3 ? static_cast<int16_t>(loadBig16(bytes_ + 1)) : loadBig32(bytes_ + 1));
    }

    uint32_t defaultTarget() const { return offset_ + switchWord(0); }
    uint32_t caseCount() const { return isTable() ? switchWord(2) - switchWord(1) + 1 : switchWord(1); }
    int32_t caseKey(uint32_t index) const {
        return static_cast<int32_t>(isTable() ? switchWord(1) + index : switchWord(2 + 2 * index));
    }
    uint32_t caseTarget(uint32_t index) const { return offset_ + switchWord(3 + (isTable() ? index : 2 * index)); }

    // The bytes between a switch's opcode and its operands, which start at a multiple of four.
    uint32_t switchPadding() const { return 3 - offset_ % 4; }

    // Visits each offset that the instruction names.
    template <typename Visitor> void forEachTarget(Visitor visit) const {
        if (flow() == Flow::Switch) {
            visit(defaultTarget());
            for (uint32_t index = 0, count = caseCount(); index < count; index++) {
                visit(caseTarget(index));
            }
        } else if (flow() == Flow::Branch || flow() == Flow::Jump || flow() == Flow::Call) {
            visit(branchTarget());
        }
    }

  private:
    bool isWide() const { return static_cast<Opcode>(bytes_[0]) == Opcode::wide; }
    bool isTable() const { return static_cast<Opcode>(bytes_[0]) == Opcode::tableswitch; }
    uint32_t switchWord(size_t index) const { return loadBig32(bytes_ + 1 + switchPadding() + 4 * index); }

    const uint8_t* bytes_;
    uint32_t offset_;
    uint32_t length_;
};

// `for (Bytecode bytecode : Bytecodes(code))` visits instructions in order, up to the end or the first malformed one.
class Bytecodes {
  public:
    struct End {};

    explicit Bytecodes(std::span<const uint8_t> code, uint32_t offset = 0) : code_(code), current_(code, offset) {}

    Bytecodes begin() const { return *this; }
    static End end() { return {}; }
    const Bytecode& operator*() const { return current_; }
    void operator++() { current_ = Bytecode(code_, current_.nextOffset()); }
    bool operator==(End /*end*/) const { return current_.length() == 0; }

  private:
    std::span<const uint8_t> code_;
    Bytecode current_;
};

// What pop, dup, swap and their kin do, in stack slots: take `taken` from the top, then push those that `result`
// names, where '0' is the deepest one taken. No long or double may be cut `taken` or `cut` slots below the top.
struct StackShuffle {
    uint8_t taken;
    uint8_t cut;
    std::string_view result;
};

constexpr bool isStackShuffle(Opcode opcode) { return isBetween(opcode, Opcode::pop, Opcode::swap); }
const StackShuffle& stackShuffleOf(Opcode opcode);

// The descriptor of the array that newarray makes for this operand; empty if it names no type.
std::string_view primitiveArrayDescriptor(int32_t arrayType);

} // namespace rebrew
