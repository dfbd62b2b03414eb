// Moves, constants and arithmetic.
#include "code/arithmetic.h"
#include "code/op_traits.h"
#include "jit/builder.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

// The operations that are one instruction in Wasm, or Unreachable.
Wasm instructionFor(Op op) {
    switch (op) {
#define INTEGERS(name, instruction)                                                                                    \
    case Op::Int##name:                                                                                                \
    case Op::Int##name##Immediate: return I32##instruction;                                                            \
    case Op::Long##name: return I64##instruction;
        INTEGERS(Add, Add)
        INTEGERS(Subtract, Sub)
        INTEGERS(Multiply, Mul)
        INTEGERS(And, And)
        INTEGERS(Or, Or)
        INTEGERS(Xor, Xor)
        INTEGERS(ShiftLeft, Shl)
        INTEGERS(ShiftRight, ShrS)
        INTEGERS(ShiftRightUnsigned, ShrU)
#undef INTEGERS
#define REALS(name, instruction)                                                                                       \
    case Op::Float##name: return F32##instruction;                                                                     \
    case Op::Double##name: return F64##instruction;
        REALS(Add, Add)
        REALS(Subtract, Sub)
        REALS(Multiply, Mul)
        REALS(Divide, Div)
        REALS(Negate, Neg)
#undef REALS
    case Op::IntToLong: return I64ExtendI32S;
    case Op::IntToFloat: return F32ConvertI32S;
    case Op::IntToDouble: return F64ConvertI32S;
    case Op::LongToInt: return I32WrapI64;
    case Op::LongToFloat: return F32ConvertI64S;
    case Op::LongToDouble: return F64ConvertI64S;
    case Op::FloatToInt: return I32TruncSatF32S;
    case Op::FloatToLong: return I64TruncSatF32S;
    case Op::FloatToDouble: return F64PromoteF32;
    case Op::DoubleToInt: return I32TruncSatF64S;
    case Op::DoubleToLong: return I64TruncSatF64S;
    case Op::DoubleToFloat: return F32DemoteF64;
    case Op::IntToByte: return I32Extend8S;
    case Op::IntToShort: return I32Extend16S;
    default: return Unreachable;
    }
}

} // namespace

Node* Builder::translateArithmetic(const Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::Link) {
        return nullptr;
    }
    const OpTraits& traits = traitsOf(op);
    Node* left = traits.reads[1] != Kind::Void ? read(instruction.b) : nullptr;
    Node* right = traits.reads[2] != Kind::Void ? read(instruction.c) : nullptr;
    const auto remainder = [&](const Helper& helper) {
        return callHelper(NodeOp::PureHelper, helper, left->kind, {{left, right}});
    };
    switch (op) {
#define X(kind)                                                                                                        \
    case Op::Move##kind: return left;
        REBREW_KINDS(X)
#undef X
    case Op::ConstantInt:
    case Op::ConstantFloat: return graph_.constant(traits.result, instruction.immediate);
    case Op::ConstantLong:
    case Op::ConstantDouble: return graph_.constant(traits.result, instruction.wide);
    case Op::ConstantReference: return graph_.constant(Kind::Reference, 0);

#define X(name, ...) case Op::name##Immediate:
        REBREW_INT_OPERATIONS(X)
#undef X
        return operation(instructionFor(op), left, instruction.immediate);
    case Op::LongShiftLeft:
    case Op::LongShiftRight:
    case Op::LongShiftRightUnsigned: return operation(instructionFor(op), left, operation(I64ExtendI32U, right));
    case Op::IntNegate: return operation(I32Sub, graph_.integer(0), left);
    case Op::LongNegate: return operation(I64Sub, graph_.constant(Kind::Long, 0), left);
    case Op::IntToChar: return narrow(left, BasicType::Char);

    case Op::IntDivide: return divide(I32DivS, left, right);
    case Op::IntRemainder: return divide(I32RemS, left, right);
    case Op::LongDivide: return divide(I64DivS, left, right);
    case Op::LongRemainder: return divide(I64RemS, left, right);
    case Op::FloatRemainder: return remainder(helperOf<arithmetic::remainder<jfloat>>());
    case Op::DoubleRemainder: return remainder(helperOf<arithmetic::remainder<jdouble>>());

    case Op::LongCompare:
    case Op::FloatCompareLow:
    case Op::DoubleCompareLow: return threeWay(left, right, -1);
    case Op::FloatCompareHigh:
    case Op::DoubleCompareHigh: return threeWay(left, right, 1);
    default: return instructionFor(op) != Unreachable ? operation(instructionFor(op), left, right) : nullptr;
    }
}

Node* Builder::divide(Wasm code, Node* left, Node* right) {
    if (right->kind == Kind::Long) {
        guard(operation(I64Eq, right, graph_.constant(Kind::Long, 0)), false, Reason::Check);
    } else {
        guard(right, true, Reason::Check);
    }
    Node* division = graph_.newNode(NodeOp::Division, left->kind, {left, right});
    division->code = code;
    return add(division);
}

Node* Builder::threeWay(Node* left, Node* right, i64 forNaN) {
    Node* comparison = graph_.newNode(NodeOp::ThreeWay, Kind::Int, {left, right});
    comparison->bits = forNaN;
    comparison->stamp = Stamp::range(-1, 1);
    return add(comparison);
}

// The value as it would be read back from a field of the type.
Node* Builder::narrow(Node* value, BasicType type) {
    switch (type) {
    case BasicType::Boolean: return operation(I32And, value, 1);
    case BasicType::Byte: return operation(I32Extend8S, value);
    case BasicType::Char: return operation(I32And, value, UINT16_MAX);
    case BasicType::Short: return operation(I32Extend16S, value);
    default: return value;
    }
}

} // namespace rebrew::jit
