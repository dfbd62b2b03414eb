#include "classfile/bytecode.h"

#include <array>

namespace rebrew {
namespace {

// 0 where the length depends on the operands.
constexpr u8 fixedLengthOf(OperandFormat format) {
    switch (format) {
    case OperandFormat::None: return 1;
    case OperandFormat::Byte:
    case OperandFormat::Local:
    case OperandFormat::NarrowConstant: return 2;
    case OperandFormat::Short:
    case OperandFormat::Increment:
    case OperandFormat::Constant:
    case OperandFormat::Branch: return 3;
    case OperandFormat::Dimensions: return 4;
    case OperandFormat::PaddedConstant:
    case OperandFormat::WideBranch: return 5;
    default: return 0;
    }
}

constexpr auto fixedLengths = [] {
    std::array<u8, 256> lengths{};
    for (unsigned opcode = 0; opcode < opcodeCount; opcode++) {
        lengths[opcode] = fixedLengthOf(opcodeTable[opcode].format);
    }
    return lengths;
}();

u32 wideLength(std::span<const u8> code, u32 offset) {
    if (offset + 1 >= code.size() || code[offset + 1] >= opcodeCount) {
        return 0;
    }
    const OperandFormat format = opcodeTable[code[offset + 1]].format;
    return format == OperandFormat::Local || format == OperandFormat::Increment ? 2 * fixedLengthOf(format) : 0;
}

u64 switchLength(std::span<const u8> code, u32 offset, bool isTable) {
    const u32 operands = (offset + 4) & ~3U;
    const u32 cases = operands + (isTable ? 12 : 8);
    if (cases > code.size()) {
        return 0;
    }
    const i64 last = static_cast<i32>(loadBig32(&code[cases - 4]));
    if (!isTable) {
        return last < 0 ? 0 : cases - offset + 8 * last;
    }
    const i64 low = static_cast<i32>(loadBig32(&code[cases - 8]));
    return last < low ? 0 : cases - offset + 4 * (last - low + 1);
}

} // namespace

u32 bytecodeLength(std::span<const u8> code, u32 offset) {
    if (offset >= code.size()) {
        return 0;
    }
    u64 length = fixedLengths[code[offset]];
    if (length == 0) {
        const auto opcode = static_cast<Opcode>(code[offset]);
        if (opcode == Opcode::wide) {
            length = wideLength(code, offset);
        } else if (opcode == Opcode::tableswitch || opcode == Opcode::lookupswitch) {
            length = switchLength(code, offset, opcode == Opcode::tableswitch);
        }
    }
    return length <= code.size() - offset ? static_cast<u32>(length) : 0;
}

std::string_view mnemonicOf(Opcode opcode) {
    static constexpr const char* names[] = {
#define REBREW_NAME(name, ...) #name,
        REBREW_BYTECODES(REBREW_NAME)
#undef REBREW_NAME
    };
    std::string_view name = names[static_cast<u8>(opcode)];
    if (name.ends_with('_')) {
        name.remove_suffix(1);
    }
    return name;
}

const StackShuffle& stackShuffleOf(Opcode opcode) {
    static constexpr StackShuffle shuffles[] = {
        {1, 1, ""},       // pop
        {2, 2, ""},       // pop2
        {1, 1, "00"},     // dup
        {2, 1, "101"},    // dup_x1
        {3, 1, "2012"},   // dup_x2
        {2, 2, "0101"},   // dup2
        {3, 2, "12012"},  // dup2_x1
        {4, 2, "230123"}, // dup2_x2
        {2, 1, "10"},     // swap
    };
    return shuffles[opcode - Opcode::pop];
}

std::string_view primitiveArrayDescriptor(i32 arrayType) {
    constexpr i32 firstType = 4;
    constexpr i32 lastType = 11;
    if (arrayType < firstType || arrayType > lastType) {
        return {};
    }
    return std::string_view("[Z[C[F[D[B[S[I[J").substr(2 * static_cast<size_t>(arrayType - firstType), 2);
}

} // namespace rebrew
