#include <bit>
#include <cmath>

#include "natives/native.h"
#include "runtime/fdlibm.h"

namespace rebrew {
namespace {

jdouble squareRoot(jdouble value) { return __builtin_sqrt(value); }

// The JDK's own compute with BigDecimal.
// Where the product underflows, musl's fma adds the zero to it and so loses its sign.
template <class T>
T fusedMultiplyAdd(T left, T right, T addend) {
    return addend == 0 && left != 0 && right != 0 ? left * right : std::fma(left, right, addend);
}

template <class To, class From>
To reinterpret(From value) {
    return std::bit_cast<To>(value);
}

#define X(method, function) native<function>(#method),
const NativeClass strictNatives{"java/lang/StrictMath", {REBREW_FDLIBM(X) native<squareRoot>("sqrt")}};
#undef X
const NativeClass mathNatives{"java/lang/Math",
                              {native<fusedMultiplyAdd<jdouble>>("fma"), native<fusedMultiplyAdd<jfloat>>("fma")}};
const NativeClass floatNatives{
    "java/lang/Float",
    {native<reinterpret<jint, jfloat>>("floatToRawIntBits"), native<reinterpret<jfloat, jint>>("intBitsToFloat")}};
const NativeClass doubleNatives{"java/lang/Double",
                                {native<reinterpret<jlong, jdouble>>("doubleToRawLongBits"),
                                 native<reinterpret<jdouble, jlong>>("longBitsToDouble")}};

} // namespace
} // namespace rebrew
