// The operations of the register form, each listed once. `a`, `b` and `c` are an instruction's slots.
#pragma once

#include "support/types.h"

// X(name, result, left, right, function of arithmetic.h): a = function(b, c).
// Each of these also has `nameImmediate`: a = function(b, immediate).
#define REBREW_INT_OPERATIONS(X)                                                                                       \
    X(IntAdd, Int, Int, Int, add)                                                                                      \
    X(IntSubtract, Int, Int, Int, subtract)                                                                            \
    X(IntMultiply, Int, Int, Int, multiply)                                                                            \
    X(IntAnd, Int, Int, Int, bitAnd)                                                                                   \
    X(IntOr, Int, Int, Int, bitOr)                                                                                     \
    X(IntXor, Int, Int, Int, bitXor)                                                                                   \
    X(IntShiftLeft, Int, Int, Int, shiftLeft)                                                                          \
    X(IntShiftRight, Int, Int, Int, shiftRight)                                                                        \
    X(IntShiftRightUnsigned, Int, Int, Int, shiftRightUnsigned)

// As above, with no immediate form.
#define REBREW_BINARY_OPERATIONS(X)                                                                                    \
    X(LongAdd, Long, Long, Long, add)                                                                                  \
    X(LongSubtract, Long, Long, Long, subtract)                                                                        \
    X(LongMultiply, Long, Long, Long, multiply)                                                                        \
    X(LongAnd, Long, Long, Long, bitAnd)                                                                               \
    X(LongOr, Long, Long, Long, bitOr)                                                                                 \
    X(LongXor, Long, Long, Long, bitXor)                                                                               \
    X(LongShiftLeft, Long, Long, Int, shiftLeft)                                                                       \
    X(LongShiftRight, Long, Long, Int, shiftRight)                                                                     \
    X(LongShiftRightUnsigned, Long, Long, Int, shiftRightUnsigned)                                                     \
    X(FloatAdd, Float, Float, Float, add)                                                                              \
    X(FloatSubtract, Float, Float, Float, subtract)                                                                    \
    X(FloatMultiply, Float, Float, Float, multiply)                                                                    \
    X(FloatDivide, Float, Float, Float, divide)                                                                        \
    X(FloatRemainder, Float, Float, Float, remainder)                                                                  \
    X(FloatCompareLow, Int, Float, Float, compareLow)                                                                  \
    X(FloatCompareHigh, Int, Float, Float, compareHigh)                                                                \
    X(DoubleAdd, Double, Double, Double, add)                                                                          \
    X(DoubleSubtract, Double, Double, Double, subtract)                                                                \
    X(DoubleMultiply, Double, Double, Double, multiply)                                                                \
    X(DoubleDivide, Double, Double, Double, divide)                                                                    \
    X(DoubleRemainder, Double, Double, Double, remainder)                                                              \
    X(DoubleCompareLow, Int, Double, Double, compareLow)                                                               \
    X(DoubleCompareHigh, Int, Double, Double, compareHigh)                                                             \
    X(LongCompare, Int, Long, Long, compareLow)

// As above, but a zero `c` throws ArithmeticException.
#define REBREW_DIVISIONS(X)                                                                                            \
    X(IntDivide, Int, Int, Int, divide)                                                                                \
    X(IntRemainder, Int, Int, Int, remainder)                                                                          \
    X(LongDivide, Long, Long, Long, divide)                                                                            \
    X(LongRemainder, Long, Long, Long, remainder)

// X(name, result, operand, function): a = function(b).
#define REBREW_UNARY_OPERATIONS(X)                                                                                     \
    X(IntNegate, Int, Int, negate)                                                                                     \
    X(LongNegate, Long, Long, negate)                                                                                  \
    X(FloatNegate, Float, Float, negate)                                                                               \
    X(DoubleNegate, Double, Double, negate)                                                                            \
    X(IntToLong, Long, Int, convert<jlong>)                                                                            \
    X(IntToFloat, Float, Int, convert<jfloat>)                                                                         \
    X(IntToDouble, Double, Int, convert<jdouble>)                                                                      \
    X(LongToInt, Int, Long, convert<jint>)                                                                             \
    X(LongToFloat, Float, Long, convert<jfloat>)                                                                       \
    X(LongToDouble, Double, Long, convert<jdouble>)                                                                    \
    X(FloatToInt, Int, Float, convert<jint>)                                                                           \
    X(FloatToLong, Long, Float, convert<jlong>)                                                                        \
    X(FloatToDouble, Double, Float, convert<jdouble>)                                                                  \
    X(DoubleToInt, Int, Double, convert<jint>)                                                                         \
    X(DoubleToLong, Long, Double, convert<jlong>)                                                                      \
    X(DoubleToFloat, Float, Double, convert<jfloat>)                                                                   \
    X(IntToByte, Int, Int, convert<jbyte>)                                                                             \
    X(IntToChar, Int, Int, convert<jchar>)                                                                             \
    X(IntToShort, Int, Int, convert<jshort>)

// X(name, operator): `IfName` branches when a OP b, and `IfNameImmediate` when a OP i16(b), on ints.
#define REBREW_CONDITIONS(X)                                                                                           \
    X(Equal, ==)                                                                                                       \
    X(NotEqual, !=)                                                                                                    \
    X(Less, <)                                                                                                         \
    X(GreaterOrEqual, >=)                                                                                              \
    X(Greater, >)                                                                                                      \
    X(LessOrEqual, <=)

// X(name, kind, C++ type), for these, which also exist with the name `Reference`:
//   GetFieldName   a = b.[offset]        PutFieldName    b.[offset] = a
//   GetStaticName  a = *address          PutStaticName   *address = a
//   LoadName       a = b[c]              StoreName       b[c] = a
// A Boolean store keeps the lowest bit. `bastore` is always StoreByte, which does the same for a boolean[].
#define REBREW_PRIMITIVE_TYPES(X)                                                                                      \
    X(Boolean, Int, jbyte)                                                                                             \
    X(Byte, Int, jbyte)                                                                                                \
    X(Char, Int, jchar)                                                                                                \
    X(Short, Int, jshort)                                                                                              \
    X(Int, Int, jint)                                                                                                  \
    X(Long, Long, jlong)                                                                                               \
    X(Float, Float, jfloat)                                                                                            \
    X(Double, Double, jdouble)

// X(kind): `MoveKind` is a = b, `ConstantKind` is a = immediate or wide (or null), `ReturnKind` returns a.
#define REBREW_KINDS(X)                                                                                                \
    X(Int)                                                                                                             \
    X(Long)                                                                                                            \
    X(Float)                                                                                                           \
    X(Double)                                                                                                          \
    X(Reference)

namespace rebrew {

// clang-format off
enum class Op : u16 {
    // Stands in for an instruction that names a constant until that is resolved, and its class
    // initialised where the instruction requires it. `Origin::op` has the operation.
    Link,
    // Starts every block that a backward branch or handler reaches: counts, polls, and enters compiled code.
    Loop,
    // Starts each block of metered code, after its Loop: burns `immediate` fuel. With `c`, it first unwinds if the
    // turn's fuel is gone. That is so in loop headers, and at the entry of a method that calls.
    Charge,
    // Stands before each bytecode of a method that a debugger steps through, with the operand stack at home.
    Step,
    Goto,
    IfNull,                // a
    IfNotNull,             // a
    IfSame,                // a, b
    IfNotSame,             // a, b
    TableSwitch,           // a, table
    LookupSwitch,          // a, table
    ReturnVoid,
    Throw,                 // a
    LoadConstant,          // a = *address, a root
    New,                   // a = new type.target
    NewArray,              // a = new type.target[b], where the target is the array class; see Origin::constant
    NewMultiArray,         // a = new call->type, with the call's arguments as lengths
    ArrayLength,           // a = b.length
    CheckCast,             // checks a against type.target; c is its TypeProfile
    InstanceOf,            // a = b instanceof type.target; c is its TypeProfile
    MonitorEnter,          // a
    MonitorExit,           // a
    TrackMonitor,          // a, and a MonitorEvent in c; see Code::monitorList
    LoadOwnClass,          // a = the Class object of the method's class, for static synchronized methods
    Native,                // a = the method's native function of the frame's arguments; `a` is slot 0
    // a = call(arguments). Linking may turn one of these into another.
    InvokeStatic,          // call->target
    InvokeSpecial,         // call->target, after a null check; also for methods that nothing can override
    InvokeVirtual,         // the receiver's vtable entry call->index
    InvokeInterface,       // what the receiver selects for call->target
    InvokeDynamic,         // call->target, with *call->appendix as one more argument where there is one
    InvokeHandle,          // the same, after a null check: a signature-polymorphic call
    InvokeBasic,           // MethodHandle.invokeBasic: the receiver's form
    InvokeMember,          // MethodHandle.linkTo*: the last argument's MemberName, by reference kind call->index
    InvokeObjectConstructor, // Object.<init>, which only registers a receiver that is finalizable
#define X(name, ...) name, name##Immediate,
    REBREW_INT_OPERATIONS(X)
#undef X
#define X(name, ...) name,
    REBREW_BINARY_OPERATIONS(X)
    REBREW_DIVISIONS(X)
    REBREW_UNARY_OPERATIONS(X)
#undef X
#define X(name, ...) If##name, If##name##Immediate,
    REBREW_CONDITIONS(X)
#undef X
#define X(name, ...) GetField##name, PutField##name, GetStatic##name, PutStatic##name, Load##name, Store##name,
    REBREW_PRIMITIVE_TYPES(X)
    X(Reference)
#undef X
#define X(kind) Move##kind, Constant##kind, Return##kind,
    REBREW_KINDS(X)
#undef X
};
// clang-format on

} // namespace rebrew
