// StrictMath is specified as fdlibm's results. Math calls it, so the two are equal in every tier.
#pragma once

// X(StrictMath's method, fdlibm's function).
#define REBREW_FDLIBM_UNARY(X)                                                                                         \
    X(sin, jsin)                                                                                                       \
    X(cos, jcos)                                                                                                       \
    X(tan, jtan)                                                                                                       \
    X(asin, jasin)                                                                                                     \
    X(acos, jacos)                                                                                                     \
    X(atan, jatan)                                                                                                     \
    X(log, jlog)                                                                                                       \
    X(log10, jlog10)                                                                                                   \
    X(log1p, jlog1p)                                                                                                   \
    X(expm1, jexpm1)                                                                                                   \
    X(sinh, jsinh)                                                                                                     \
    X(cosh, jcosh)                                                                                                     \
    X(tanh, jtanh)
#define REBREW_FDLIBM_BINARY(X)                                                                                        \
    X(atan2, jatan2)                                                                                                   \
    X(IEEEremainder, jremainder)
#define REBREW_FDLIBM(X) REBREW_FDLIBM_UNARY(X) REBREW_FDLIBM_BINARY(X)

extern "C" {
#define X(method, function) double function(double);
REBREW_FDLIBM_UNARY(X)
#undef X
#define X(method, function) double function(double, double);
REBREW_FDLIBM_BINARY(X)
#undef X
}
