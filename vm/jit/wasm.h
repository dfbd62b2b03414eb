// The parts of WebAssembly's binary format that the compiler uses.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/types.h"

namespace rebrew::jit {

// clang-format off
// An opcode with a prefix has that in its high byte.
enum class Wasm : u16 {
    Unreachable = 0x00, BeginBlock = 0x02, BeginLoop, If, Else, End = 0x0B, Br, BrIf, BrTable, Return, Call, CallIndirect,
    Drop = 0x1A, Select, LocalGet = 0x20, LocalSet, LocalTee,
    I32Load = 0x28, I64Load, F32Load, F64Load, I32Load8S, I32Load8U, I32Load16S, I32Load16U,
    I32Store = 0x36, I64Store, F32Store, F64Store, I32Store8, I32Store16,
    I32Const = 0x41, I64Const, F32Const, F64Const,
    I32Eqz = 0x45, I32Eq, I32Ne, I32LtS, I32LtU, I32GtS, I32GtU, I32LeS, I32LeU, I32GeS, I32GeU,
    I64Eq = 0x51, I64LtS = 0x53, I64LtU,
    F32Eq = 0x5B, F32Lt = 0x5D, F32Le = 0x5F, F64Eq = 0x61, F64Lt = 0x63, F64Le = 0x65,
    I32Clz = 0x67, I32Ctz, I32Popcnt, I32Add, I32Sub, I32Mul, I32DivS, I32DivU, I32RemS, I32RemU,
    I32And, I32Or, I32Xor, I32Shl, I32ShrS, I32ShrU, I32Rotl, I32Rotr,
    I64Clz = 0x79, I64Ctz, I64Popcnt, I64Add, I64Sub, I64Mul, I64DivS, I64DivU, I64RemS, I64RemU,
    I64And, I64Or, I64Xor, I64Shl, I64ShrS, I64ShrU, I64Rotl, I64Rotr,
    F32Abs = 0x8B, F32Neg, F32Add = 0x92, F32Sub, F32Mul, F32Div, F32Min, F32Max, F32Copysign,
    F64Abs = 0x99, F64Neg, F64Ceil, F64Floor, F64Trunc, F64Nearest, F64Sqrt,
    F64Add, F64Sub, F64Mul, F64Div, F64Min, F64Max, F64Copysign,
    I32WrapI64 = 0xA7, I64ExtendI32S = 0xAC, I64ExtendI32U,
    F32ConvertI32S = 0xB2, F32ConvertI64S = 0xB4, F32DemoteF64 = 0xB6,
    F64ConvertI32S = 0xB7, F64ConvertI64S = 0xB9, F64PromoteF32 = 0xBB,
    I32ReinterpretF32 = 0xBC, I64ReinterpretF64, F32ReinterpretI32, F64ReinterpretI64, I32Extend8S, I32Extend16S,
    I32TruncSatF32S = 0xFC00, I32TruncSatF64S = 0xFC02, I64TruncSatF32S = 0xFC04, I64TruncSatF64S = 0xFC06,
    V128Load = 0xFD00, V128Store = 0xFD0B,
    I8x16Splat = 0xFD0F, I16x8Splat, I32x4Splat, I64x2Splat, F32x4Splat, F64x2Splat, I32x4ReplaceLane = 0xFD1C,
    I32x4Eq = 0xFD37, I32x4LtS = 0xFD39, V128And = 0xFD4E, V128Or = 0xFD50, V128Xor, V128Bitselect,
    I32x4Shl = 0xFDAB, I32x4ShrS, I32x4ShrU, I32x4Add, I32x4Sub = 0xFDB1, I32x4Mul = 0xFDB5,
    I64x2Add = 0xFDCE, I64x2Sub = 0xFDD1,
    F32x4Abs = 0xFDE0, F32x4Neg, F32x4Add = 0xFDE4, F32x4Sub, F32x4Mul, F32x4Div, F32x4Min, F32x4Max,
    F64x2Abs = 0xFDEC, F64x2Neg, F64x2Sqrt = 0xFDEF, F64x2Add, F64x2Sub, F64x2Mul, F64x2Div, F64x2Min, F64x2Max,
    I32x4TruncSatF32x4S = 0xFDF8, F32x4ConvertI32x4S = 0xFDFA,
};
// clang-format on

constexpr bool isComparison(Wasm code) { return code >= Wasm::I32Eqz && code <= Wasm::F64Le; }

// For a numeric instruction.
Kind resultKindOf(Wasm code);
Wasm loadOf(BasicType type);
Wasm storeOf(BasicType type);
// The type in which a frame slot of the kind is read and written.
BasicType basicTypeOf(Kind kind);

// The code of a value type; for Void, that of a block with no result.
constexpr char valueTypeOf(Kind kind) { return "\x40\x7F\x7E\x7D\x7C\x7F"[static_cast<int>(kind)]; }

// The `valueTypeOf` each parameter, and then of the result.
using Signature = std::string;

class ByteWriter {
public:
    std::vector<u8> bytes;

    [[nodiscard]] u32 size() const { return static_cast<u32>(bytes.size()); }
    void byte(u32 value) { bytes.push_back(static_cast<u8>(value)); }
    void append(std::span<const u8> more) { bytes.insert(bytes.end(), more.begin(), more.end()); }
    void unsignedNumber(u32 value);
    void signedNumber(i64 value);
    // These two write the length first.
    void name(std::string_view text);
    void nested(const ByteWriter& inner);
};

} // namespace rebrew::jit
