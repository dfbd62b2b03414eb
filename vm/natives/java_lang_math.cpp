// StrictMath is specified as fdlibm's results. Math calls it, so the two are equal in every tier.
#include <bit>

#include "natives/native.h"

extern "C" {
double jsin(double);
double jcos(double);
double jtan(double);
double jasin(double);
double jacos(double);
double jatan(double);
double jatan2(double, double);
double jlog(double);
double jlog10(double);
double jlog1p(double);
double jexpm1(double);
double jsinh(double);
double jcosh(double);
double jtanh(double);
double jremainder(double, double);
}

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

const NativeClass strictNatives{"java/lang/StrictMath",
                                {
                                    native<jsin>("sin"),
                                    native<jcos>("cos"),
                                    native<jtan>("tan"),
                                    native<jasin>("asin"),
                                    native<jacos>("acos"),
                                    native<jatan>("atan"),
                                    native<jatan2>("atan2"),
                                    native<jlog>("log"),
                                    native<jlog10>("log10"),
                                    native<jlog1p>("log1p"),
                                    native<jexpm1>("expm1"),
                                    native<jsinh>("sinh"),
                                    native<jcosh>("cosh"),
                                    native<jtanh>("tanh"),
                                    native<jremainder>("IEEEremainder"),
                                    native<squareRoot>("sqrt"),
                                }};
const NativeClass mathNatives{"java/lang/Math", {native<fusedDouble>("fma"), native<fusedFloat>("fma")}};
const NativeClass floatNatives{
    "java/lang/Float",
    {native<reinterpret<jint, jfloat>>("floatToRawIntBits"), native<reinterpret<jfloat, jint>>("intBitsToFloat")}};
const NativeClass doubleNatives{"java/lang/Double",
                                {native<reinterpret<jlong, jdouble>>("doubleToRawLongBits"),
                                 native<reinterpret<jdouble, jlong>>("longBitsToDouble")}};

} // namespace
} // namespace rebrew
