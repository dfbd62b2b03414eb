#include <bit>

#include "natives/native.h"
#include "runtime/fdlibm.h"

namespace rebrew {
namespace {

jdouble squareRoot(jdouble value) { return __builtin_sqrt(value); }

// The JDK's own compute with BigDecimal.
jdouble fusedDouble(jdouble left, jdouble right, jdouble addend) { return __builtin_fma(left, right, addend); }
jfloat fusedFloat(jfloat left, jfloat right, jfloat addend) { return __builtin_fmaf(left, right, addend); }

template <class To, class From>
To reinterpret(From value) {
    return std::bit_cast<To>(value);
}

#define X(method, function) native<function>(#method),
const NativeClass strictNatives{"java/lang/StrictMath", {REBREW_FDLIBM(X) native<squareRoot>("sqrt")}};
#undef X
const NativeClass mathNatives{"java/lang/Math", {native<fusedDouble>("fma"), native<fusedFloat>("fma")}};
const NativeClass floatNatives{
    "java/lang/Float",
    {native<reinterpret<jint, jfloat>>("floatToRawIntBits"), native<reinterpret<jfloat, jint>>("intBitsToFloat")}};
const NativeClass doubleNatives{"java/lang/Double",
                                {native<reinterpret<jlong, jdouble>>("doubleToRawLongBits"),
                                 native<reinterpret<jdouble, jlong>>("longBitsToDouble")}};

} // namespace
} // namespace rebrew
