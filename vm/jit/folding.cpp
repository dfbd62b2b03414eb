// Constant folding, algebra and the ranges of ints.
#include <bit>

#include "code/arithmetic.h"
#include "jit/simplifier.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

// A long operation is folded by the rules of its int twin.
Wasm asIntOperation(Wasm code) {
    constexpr int distance = static_cast<int>(I64Add) - static_cast<int>(I32Add);
    if (code >= I64Clz && code <= I64Rotr) {
        return static_cast<Wasm>(static_cast<int>(code) - distance);
    }
    switch (code) {
    case I64Eq: return I32Eq;
    case I64LtS: return I32LtS;
    case I64LtU: return I32LtU;
    default: return code;
    }
}

Wasm forKind(Kind kind, Wasm intCode, Wasm longCode) { return kind == Kind::Long ? longCode : intCode; }

template <class T>
std::optional<i64> evaluateIntegers(Wasm code, T left, T right) {
    using namespace arithmetic;
    const auto distance = static_cast<jint>(right);
    switch (code) {
    case I32Add: return add(left, right);
    case I32Sub: return subtract(left, right);
    case I32Mul: return multiply(left, right);
    case I32And: return bitAnd(left, right);
    case I32Or: return bitOr(left, right);
    case I32Xor: return bitXor(left, right);
    case I32Shl: return shiftLeft(left, distance);
    case I32ShrS: return shiftRight(left, distance);
    case I32ShrU: return shiftRightUnsigned(left, distance);
    case I32Clz: return std::countl_zero(wrapping(left));
    case I32Ctz: return std::countr_zero(wrapping(left));
    case I32Eq: return left == right;
    case I32LtS: return left < right;
    case I32LtU: return wrapping(left) < wrapping(right);
    case I32WrapI64:
    case I64ExtendI32S: return left;
    case I64ExtendI32U: return static_cast<u32>(left);
    case I32Extend8S: return convert<jbyte>(left);
    case I32Extend16S: return convert<jshort>(left);
    case F32ConvertI32S: return std::bit_cast<i32>(convert<jfloat>(left));
    case F64ConvertI32S: return std::bit_cast<i64>(convert<jdouble>(left));
    default: return std::nullopt;
    }
}

// The engine folds floating-point arithmetic itself, and nothing here would gain from knowing the result.
std::optional<i64> evaluate(const Node& node) {
    const Node& left = *node.inputs.front();
    const Node& right = *node.inputs.back();
    if (!left.isConstant() || !right.isConstant()) {
        return std::nullopt;
    }
    const Wasm code = asIntOperation(node.code);
    return left.kind == Kind::Long ? evaluateIntegers(code, left.bits, right.bits)
                                   : evaluateIntegers(code, static_cast<i32>(left.bits), static_cast<i32>(right.bits));
}

bool isCommutative(Wasm code) {
    return code == I32Add || code == I32Mul || code == I32And || code == I32Or || code == I32Xor || code == I32Eq;
}

// All bits up to the highest of a value that is not negative.
i64 smear(i32 value) { return (i64{1} << std::bit_width(static_cast<u32>(value))) - 1; }

bool areDifferentObjects(const Node* left, const Node* right) {
    const auto isOlder = [](const Node* node, const Node* than) {
        return than->op == NodeOp::Allocate &&
               (node->op == NodeOp::Allocate || node->op == NodeOp::Parameter || node->op == NodeOp::ObjectConstant);
    };
    return (left->op == NodeOp::ObjectConstant && right->op == NodeOp::ObjectConstant) || isOlder(left, right) ||
           isOlder(right, left);
}

} // namespace

Node* Simplifier::foldOperation(Node* node) {
    if (const std::optional<i64> value = evaluate(*node)) {
        return graph_.constant(node->kind, *value);
    }
    const Wasm code = asIntOperation(node->code);
    Node*& left = node->inputs.front();
    Node*& right = node->inputs.back();
    if (isCommutative(code) && !right->isConstant() && (left->isConstant() || left->id > right->id)) {
        std::swap(left, right);
    }

    Node* folded = nullptr;
    if (code >= I32Eq && code <= I32LtU) {
        folded = foldComparison(node);
    } else if (code >= I32Add && code <= I32Rotr && right->isConstant()) {
        folded = foldWithConstant(node, left, right->bits);
    } else if ((code == I32Sub || code == I32Xor) && left == right) {
        folded = graph_.constant(node->kind, 0);
    } else if (code == I32WrapI64 && (left->is(I64ExtendI32S) || left->is(I64ExtendI32U))) {
        folded = left->inputs[0];
    } else if (code == I32WrapI64 && left->is(I64Add)) {
        folded = operation(I32Add, operation(I32WrapI64, left->inputs[0]), operation(I32WrapI64, left->inputs[1]));
    } else if (code == I32Extend8S || code == I32Extend16S) {
        const Stamp limits = rangeOf(node);
        const Stamp value = stampOf(left);
        folded = value.low >= limits.low && value.high <= limits.high ? left : nullptr;
    }
    if (folded != nullptr || node->kind != Kind::Int) {
        return folded;
    }
    node->stamp = rangeOf(node);
    return node->stamp.low == node->stamp.high ? graph_.integer(node->stamp.low) : nullptr;
}

Node* Simplifier::foldWithConstant(Node* node, Node* left, i64 right) {
    const Kind kind = node->kind;
    const auto constant = [&](i64 bits) { return graph_.constant(kind, bits); };
    switch (asIntOperation(node->code)) {
    case I32Sub: return operation(forKind(kind, I32Add, I64Add), left, constant(arithmetic::negate(right)));
    case I32Add:
        if (left->is(node->code) && left->inputs[1]->isConstant()) {
            return operation(node->code, left->inputs[0], constant(arithmetic::add(left->inputs[1]->bits, right)));
        }
        break;
    case I32Mul:
        if (right > 0 && std::has_single_bit(static_cast<u64>(right))) {
            return operation(forKind(kind, I32Shl, I64Shl), left, constant(std::countr_zero(static_cast<u64>(right))));
        }
        return right == 0 ? constant(0) : nullptr;
    case I32And: {
        const Stamp value = stampOf(left);
        const bool keepsAll = right == -1 || (kind == Kind::Int && value.low >= 0 && (smear(value.high) & ~right) == 0);
        return keepsAll ? left : nullptr;
    }
    default: break;
    }
    return right == 0 ? left : nullptr;
}

Node* Simplifier::foldComparison(Node* node) {
    Node* left = node->inputs[0];
    Node* right = node->inputs[1];
    const Wasm code = asIntOperation(node->code);
    if (left == right) {
        return graph_.integer(code == I32Eq ? 1 : 0);
    }
    if (left->kind == Kind::Long) {
        return nullptr;
    }
    if (Node* direct = foldThreeWayComparison(node)) {
        return direct;
    }
    const Stamp a = stampOf(left);
    const Stamp b = stampOf(right);
    if (code == I32Eq) {
        if (a.high < b.low || b.high < a.low || (a.nonZero && b.isZero()) || areDifferentObjects(left, right)) {
            return graph_.integer(0);
        }
        if (a.low == a.high && b.low == b.high) {
            return graph_.integer(1);
        }
        return a.low == 0 && a.high == 1 && b.low == 1 && b.high == 1 ? left : nullptr;
    }
    if (code == I32LtU && b.isZero()) {
        return graph_.integer(0);
    }
    if (code == I32LtS || (a.low >= 0 && b.low >= 0)) {
        if (a.high < b.low || a.low >= b.high) {
            return graph_.integer(a.high < b.low ? 1 : 0);
        }
    }
    return nullptr;
}

// A three-way result that is compared with zero becomes one comparison of its operands.
Node* Simplifier::foldThreeWayComparison(const Node* node) {
    const bool isFirst = node->inputs[0]->op == NodeOp::ThreeWay;
    const Node* threeWay = node->inputs[isFirst ? 0 : 1];
    if (threeWay->op != NodeOp::ThreeWay || !node->inputs[isFirst ? 1 : 0]->stamp.isZero() || node->code == I32LtU) {
        return nullptr;
    }
    Node* lesser = threeWay->inputs[isFirst ? 0 : 1];
    Node* greater = threeWay->inputs[isFirst ? 1 : 0];
    if (lesser->kind == Kind::Long) {
        return operation(node->code == I32Eq ? I64Eq : I64LtS, lesser, greater);
    }
    const bool isFloat = lesser->kind == Kind::Float;
    if (node->code == I32Eq) {
        return operation(isFloat ? F32Eq : F64Eq, lesser, greater);
    }
    const bool holdsForNaN = isFirst == (threeWay->bits < 0);
    return holdsForNaN ? operation(I32Eq, operation(isFloat ? F32Le : F64Le, greater, lesser), 0)
                       : operation(isFloat ? F32Lt : F64Lt, lesser, greater);
}

Node* Simplifier::foldDivision(Node* node) {
    Node* left = node->inputs[0];
    Node* right = node->inputs[1];
    const Wasm code = asIntOperation(node->code);
    const bool isRemainder = code == I32RemS || code == I32RemU;
    const bool isSigned = code == I32DivS || code == I32RemS;
    const Stamp dividend = stampOf(left);
    const Stamp divisor = stampOf(right);
    if (right->isConstant() && right->bits != 0) {
        if (left->isConstant() && isSigned) {
            return graph_.constant(node->kind, isRemainder ? arithmetic::remainder(left->bits, right->bits)
                                                           : arithmetic::divide(left->bits, right->bits));
        }
        const auto magnitude = static_cast<u64>(right->bits);
        if (node->kind == Kind::Int && (dividend.low >= 0 || !isSigned) && std::has_single_bit(magnitude)) {
            return isRemainder ? operation(I32And, left, static_cast<i32>(magnitude - 1))
                               : operation(I32ShrU, left, std::countr_zero(magnitude));
        }
    }
    const bool mayBeMinusOne = right->isConstant() ? right->bits == -1 : divisor.low < 0 && divisor.high >= -1;
    node->checksOverflow = code == I32DivS && mayBeMinusOne && dividend.low == INT32_MIN;
    node->stamp = {};
    if (node->kind == Kind::Int && isSigned && divisor.low >= 0 && divisor.high > 0) {
        const i64 largest = divisor.high - 1;
        const i32 least = std::max(divisor.low, 1);
        node->stamp = isRemainder ? Stamp::range(dividend.low >= 0 ? 0 : -largest, largest)
                                  : Stamp::range(std::min(dividend.low / least, 0), std::max(dividend.high / least, 0));
    }
    return nullptr;
}

Stamp Simplifier::rangeOf(const Node* node) const {
    const Stamp a = stampOf(node->inputs[0]);
    if (node->op == NodeOp::Select) {
        const Stamp b = stampOf(node->inputs[1]);
        Stamp either = a.meet(b);
        const Node* condition = node->inputs[2];
        if (condition->is(I32LtS)) {
            if (condition->inputs[0] == node->inputs[0] && condition->inputs[1] == node->inputs[1]) {
                either.high = std::min(a.high, b.high);
            } else if (condition->inputs[0] == node->inputs[1] && condition->inputs[1] == node->inputs[0]) {
                either.low = std::max(a.low, b.low);
            }
        }
        return either;
    }
    if (isComparison(node->code)) {
        return Stamp::range(0, 1);
    }
    const Stamp b = stampOf(node->inputs.back());
    const bool shiftIsKnown = b.low == b.high;
    const i32 shift = b.low & 31;
    switch (node->code) {
    case I32Add: return Stamp::range(i64{a.low} + b.low, i64{a.high} + b.high);
    case I32Sub: return Stamp::range(i64{a.low} - b.high, i64{a.high} - b.low);
    case I32Mul: return a.low >= 0 && b.low >= 0 ? Stamp::range(i64{a.low} * b.low, i64{a.high} * b.high) : Stamp{};
    case I32And:
        if (a.low < 0 && b.low < 0) {
            return {};
        }
        return Stamp::range(0, std::min(a.low >= 0 ? a.high : INT32_MAX, b.low >= 0 ? b.high : INT32_MAX));
    case I32Or:
    case I32Xor: return a.low >= 0 && b.low >= 0 ? Stamp::range(0, smear(a.high | b.high)) : Stamp{};
    case I32Shl: return shiftIsKnown ? Stamp::range(i64{a.low} << shift, i64{a.high} << shift) : Stamp{};
    case I32ShrS:
        return shiftIsKnown ? Stamp::range(a.low >> shift, a.high >> shift)
                            : Stamp::range(std::min(a.low, 0), std::max(a.high, 0));
    case I32ShrU: return Stamp::range(0, (a.low >= 0 ? i64{a.high} : i64{UINT32_MAX}) >> (shiftIsKnown ? shift : 0));
    case I32Clz:
    case I32Ctz:
    case I32Popcnt: return Stamp::range(0, 32);
    case I32Extend8S: return Stamp::of(BasicType::Byte);
    case I32Extend16S: return Stamp::of(BasicType::Short);
    default: return {};
    }
}

} // namespace rebrew::jit
