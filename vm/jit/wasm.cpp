#include "jit/wasm.h"

namespace rebrew::jit {

Kind resultKindOf(Wasm code) {
    using enum Wasm;
    switch (code) {
    case I64ExtendI32S:
    case I64ExtendI32U:
    case I64ReinterpretF64:
    case I64TruncSatF32S:
    case I64TruncSatF64S: return Kind::Long;
    case F32ConvertI32S:
    case F32ConvertI64S:
    case F32DemoteF64:
    case F32ReinterpretI32: return Kind::Float;
    case F64ConvertI32S:
    case F64ConvertI64S:
    case F64PromoteF32:
    case F64ReinterpretI64: return Kind::Double;
    default: break;
    }
    if (code < I64Clz || code > F64Copysign) {
        return Kind::Int;
    }
    if (code < F32Abs) {
        return Kind::Long;
    }
    return code < F64Abs ? Kind::Float : Kind::Double;
}

Wasm loadOf(BasicType type) {
    switch (type) {
    case BasicType::Boolean:
    case BasicType::Byte: return Wasm::I32Load8S;
    case BasicType::Char: return Wasm::I32Load16U;
    case BasicType::Short: return Wasm::I32Load16S;
    case BasicType::Long: return Wasm::I64Load;
    case BasicType::Float: return Wasm::F32Load;
    case BasicType::Double: return Wasm::F64Load;
    default: return Wasm::I32Load;
    }
}

Wasm storeOf(BasicType type) {
    switch (type) {
    case BasicType::Boolean:
    case BasicType::Byte: return Wasm::I32Store8;
    case BasicType::Char:
    case BasicType::Short: return Wasm::I32Store16;
    case BasicType::Long: return Wasm::I64Store;
    case BasicType::Float: return Wasm::F32Store;
    case BasicType::Double: return Wasm::F64Store;
    default: return Wasm::I32Store;
    }
}

BasicType basicTypeOf(Kind kind) { return rebrew::basicTypeOf("VIJFDL"[static_cast<int>(kind)]); }

void ByteWriter::unsignedNumber(u32 value) {
    for (; value >= 0x80; value >>= 7) {
        byte(value | 0x80);
    }
    byte(value);
}

void ByteWriter::signedNumber(i64 value) {
    for (; value < -0x40 || value >= 0x40; value >>= 7) {
        byte(static_cast<u32>(value) | 0x80);
    }
    byte(static_cast<u32>(value) & 0x7F);
}

void ByteWriter::name(std::string_view text) {
    unsignedNumber(static_cast<u32>(text.size()));
    bytes.insert(bytes.end(), text.begin(), text.end());
}

void ByteWriter::nested(const ByteWriter& inner) {
    unsignedNumber(inner.size());
    append(inner.bytes);
}

} // namespace rebrew::jit
