// Java's arithmetic (JVMS 6.5), for the interpreter and for folding constants.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "support/types.h"

namespace rebrew::arithmetic {

template <Kind>
struct ValueType;
template <>
struct ValueType<Kind::Int> : std::type_identity<jint> {};
template <>
struct ValueType<Kind::Long> : std::type_identity<jlong> {};
template <>
struct ValueType<Kind::Float> : std::type_identity<jfloat> {};
template <>
struct ValueType<Kind::Double> : std::type_identity<jdouble> {};
template <Kind kind>
using Value = ValueType<kind>::type;

// Integers wrap round, which C++ promises only for unsigned ones.
template <class T>
constexpr auto wrapping(T value) {
    if constexpr (std::is_integral_v<T>) {
        return static_cast<std::make_unsigned_t<T>>(value);
    } else {
        return value;
    }
}

template <class T>
constexpr T add(T left, T right) {
    return static_cast<T>(wrapping(left) + wrapping(right));
}
template <class T>
constexpr T subtract(T left, T right) {
    return static_cast<T>(wrapping(left) - wrapping(right));
}
template <class T>
constexpr T multiply(T left, T right) {
    return static_cast<T>(wrapping(left) * wrapping(right));
}
template <class T>
constexpr T negate(T value) {
    return static_cast<T>(-wrapping(value));
}
template <class T>
constexpr T bitAnd(T left, T right) {
    return left & right;
}
template <class T>
constexpr T bitOr(T left, T right) {
    return left | right;
}
template <class T>
constexpr T bitXor(T left, T right) {
    return left ^ right;
}

template <class T>
constexpr jint shiftDistance(jint distance) {
    return distance & static_cast<jint>((sizeof(T) * 8) - 1);
}
template <class T>
constexpr T shiftLeft(T value, jint distance) {
    return static_cast<T>(wrapping(value) << shiftDistance<T>(distance));
}
template <class T>
constexpr T shiftRight(T value, jint distance) {
    return value >> shiftDistance<T>(distance);
}
template <class T>
constexpr T shiftRightUnsigned(T value, jint distance) {
    return static_cast<T>(wrapping(value) >> shiftDistance<T>(distance));
}

// An integer divisor must not be zero, here and in `remainder`.
template <class T>
constexpr T divide(T left, T right) {
    if constexpr (std::is_integral_v<T>) {
        return right == -1 ? negate(left) : left / right;
    } else {
        return left / right;
    }
}

template <class T>
T remainder(T left, T right) {
    if constexpr (std::is_integral_v<T>) {
        return right == -1 ? 0 : left % right;
    } else {
        return std::fmod(left, right);
    }
}

// The two differ in what NaN gives: -1 here, and 1 in `compareHigh`.
template <class T>
constexpr jint compareLow(T left, T right) {
    return static_cast<jint>(left > right) - static_cast<jint>(!(left >= right));
}
template <class T>
constexpr jint compareHigh(T left, T right) {
    return -compareLow(right, left);
}

template <class To, class From>
constexpr To convert(From value) {
    if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
        constexpr auto lowest = static_cast<From>(std::numeric_limits<To>::min());
        if (value >= -lowest) {
            return std::numeric_limits<To>::max();
        }
        if (value > lowest) {
            return static_cast<To>(value);
        }
        return value <= lowest ? std::numeric_limits<To>::min() : 0;
    } else {
        return static_cast<To>(value);
    }
}

} // namespace rebrew::arithmetic
