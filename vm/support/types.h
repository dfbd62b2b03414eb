// support/ owns what every other folder needs: Java's value types, results, text and low memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace rebrew {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

using jboolean = bool;
using jbyte = i8;
using jchar = char16_t;
using jshort = i16;
using jint = i32;
using jlong = i64;
using jfloat = float;
using jdouble = double;

// What a frame slot can hold (JVMS 2.11.1, computational types).
enum class Kind : u8 { Void, Int, Long, Float, Double, Reference };

// What a field or an array element can hold. The primitives have `newarray`'s numbers.
enum class BasicType : u8 { Boolean = 4, Char, Float, Double, Byte, Short, Int, Long, Reference, Void };

// The type that a descriptor starting with `first` names.
constexpr BasicType basicTypeOf(char first) {
    switch (first) {
    case 'Z': return BasicType::Boolean;
    case 'C': return BasicType::Char;
    case 'F': return BasicType::Float;
    case 'D': return BasicType::Double;
    case 'B': return BasicType::Byte;
    case 'S': return BasicType::Short;
    case 'I': return BasicType::Int;
    case 'J': return BasicType::Long;
    case 'V': return BasicType::Void;
    default: return BasicType::Reference;
    }
}

constexpr char descriptorOf(BasicType type) { return "ZCFDBSIJLV"[static_cast<int>(type) - 4]; }

constexpr Kind kindOf(BasicType type) {
    switch (type) {
    case BasicType::Long: return Kind::Long;
    case BasicType::Float: return Kind::Float;
    case BasicType::Double: return Kind::Double;
    case BasicType::Reference: return Kind::Reference;
    case BasicType::Void: return Kind::Void;
    default: return Kind::Int;
    }
}

constexpr u32 slotsOf(Kind kind) {
    if (kind == Kind::Void) {
        return 0;
    }
    return kind == Kind::Long || kind == Kind::Double ? 2 : 1;
}

// The base-2 logarithm of the type's size in a field or an array.
constexpr u32 shiftOf(BasicType type) { return type >= BasicType::Reference ? 2 : static_cast<u32>(type) & 3; }

template <class T>
constexpr T alignUp(T value, T alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

template <class T>
T loadUnaligned(const void* address) {
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

template <class T>
void storeUnaligned(void* address, T value) {
    std::memcpy(address, &value, sizeof value);
}

} // namespace rebrew
