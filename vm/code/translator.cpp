#include "code/translator.h"

#include <bit>
#include <utility>

#include "classfile/descriptor.h"
#include "code/op_traits.h"
#include "code/operand_stacks.h"

namespace rebrew {
namespace {

// For the opcodes from iadd to dcmpg. iinc, in their midst, is an addition too.
constexpr Op arithmetic[] = {
    Op::IntAdd,
    Op::LongAdd,
    Op::FloatAdd,
    Op::DoubleAdd,
    Op::IntSubtract,
    Op::LongSubtract,
    Op::FloatSubtract,
    Op::DoubleSubtract,
    Op::IntMultiply,
    Op::LongMultiply,
    Op::FloatMultiply,
    Op::DoubleMultiply,
    Op::IntDivide,
    Op::LongDivide,
    Op::FloatDivide,
    Op::DoubleDivide,
    Op::IntRemainder,
    Op::LongRemainder,
    Op::FloatRemainder,
    Op::DoubleRemainder,
    Op::IntNegate,
    Op::LongNegate,
    Op::FloatNegate,
    Op::DoubleNegate,
    Op::IntShiftLeft,
    Op::LongShiftLeft,
    Op::IntShiftRight,
    Op::LongShiftRight,
    Op::IntShiftRightUnsigned,
    Op::LongShiftRightUnsigned,
    Op::IntAnd,
    Op::LongAnd,
    Op::IntOr,
    Op::LongOr,
    Op::IntXor,
    Op::LongXor,
    Op::IntAddImmediate,
    Op::IntToLong,
    Op::IntToFloat,
    Op::IntToDouble,
    Op::LongToInt,
    Op::LongToFloat,
    Op::LongToDouble,
    Op::FloatToInt,
    Op::FloatToLong,
    Op::FloatToDouble,
    Op::DoubleToInt,
    Op::DoubleToLong,
    Op::DoubleToFloat,
    Op::IntToByte,
    Op::IntToChar,
    Op::IntToShort,
    Op::LongCompare,
    Op::FloatCompareLow,
    Op::FloatCompareHigh,
    Op::DoubleCompareLow,
    Op::DoubleCompareHigh,
};
static_assert(std::size(arithmetic) == Opcode::dcmpg - Opcode::iadd + 1);

// In the order of the array instructions.
constexpr BasicType elementTypes[] = {BasicType::Int,       BasicType::Long, BasicType::Float, BasicType::Double,
                                      BasicType::Reference, BasicType::Byte, BasicType::Char,  BasicType::Short};

struct Condition {
    Op withSlot;
    Op withImmediate;
};

// In the order of the opcodes: eq, ne, lt, ge, gt, le.
constexpr Condition conditions[] = {
#define X(name, ...) {Op::If##name, Op::If##name##Immediate},
    REBREW_CONDITIONS(X)
#undef X
};
// The condition that holds when the operands change places.
constexpr u8 mirroredConditions[] = {0, 1, 4, 5, 2, 3};

std::optional<Op> immediateFormOf(Op op) {
    switch (op) {
#define X(name, ...)                                                                                                   \
    case Op::name: return Op::name##Immediate;
        REBREW_INT_OPERATIONS(X)
#undef X
    default: return std::nullopt;
    }
}

bool isCommutative(Op op) {
    return op == Op::IntAdd || op == Op::IntMultiply || op == Op::IntAnd || op == Op::IntOr || op == Op::IntXor;
}

bool isShortConstant(const Operand& operand) {
    return operand.isConstant && operand.bits == static_cast<i16>(operand.bits);
}

void translateArithmetic(Emitter& emitter, Op op) {
    const OpTraits& traits = traitsOf(op);
    if (traits.reads[2] == Kind::Void) {
        emitter.produce(op, traits.result, emitter.popSlot());
        return;
    }
    Operand right = emitter.pop();
    Operand left = emitter.pop();
    if (left.isConstant && isCommutative(op)) {
        std::swap(left, right);
    }
    const SlotOffset leftSlot = emitter.use(left);
    if (const auto immediateForm = immediateFormOf(op); immediateForm && right.isConstant) {
        emitter.produce(*immediateForm, Kind::Int, leftSlot).immediate = static_cast<i32>(right.bits);
    } else {
        emitter.produce(op, traits.result, leftSlot, emitter.use(right));
    }
}

void translateLiteral(Emitter& emitter, const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    if (opcode == Opcode::aconst_null) {
        emitter.pushConstant(Kind::Reference, 0);
    } else if (opcode <= Opcode::iconst_5) {
        emitter.pushConstant(Kind::Int, opcode - Opcode::iconst_0);
    } else if (opcode <= Opcode::lconst_1) {
        emitter.pushConstant(Kind::Long, opcode - Opcode::lconst_0);
    } else if (opcode <= Opcode::fconst_2) {
        emitter.pushConstant(Kind::Float, std::bit_cast<i32>(static_cast<jfloat>(opcode - Opcode::fconst_0)));
    } else if (opcode <= Opcode::dconst_1) {
        emitter.pushConstant(Kind::Double, std::bit_cast<i64>(static_cast<jdouble>(opcode - Opcode::dconst_0)));
    } else {
        emitter.pushConstant(Kind::Int, bytecode.immediate());
    }
}

void translateConstant(Emitter& emitter, const ConstantPool& pool, u16 index) {
    const Kind kind = kindOfConstant(pool, index);
    if (kind == Kind::Reference || pool.tag(index) == ConstantTag::Dynamic) {
        emitter.produce(kind == Kind::Reference ? Op::LoadConstant : forKind(Op::ConstantInt, kind), kind);
        emitter.linkLast(index);
    } else {
        emitter.pushConstant(kind, slotsOf(kind) == 2 ? static_cast<i64>(pool.bits64(index))
                                                      : static_cast<i32>(pool.bits32(index)));
    }
}

void translateArrayAccess(Emitter& emitter, Opcode opcode) {
    const bool isStore = opcode >= Opcode::iastore;
    const BasicType type = elementTypes[opcode - (isStore ? Opcode::iastore : Opcode::iaload)];
    const SlotOffset value = isStore ? emitter.popSlot() : 0;
    const SlotOffset index = emitter.popSlot();
    const SlotOffset array = emitter.popSlot();
    if (isStore) {
        emitter.emit(forType(Op::StoreBoolean, type), value, array, index);
    } else {
        emitter.produce(forType(Op::LoadBoolean, type), kindOf(type), array, index);
    }
}

void translateFieldAccess(Emitter& emitter, Opcode opcode, BasicType type) {
    if (opcode == Opcode::getstatic) {
        emitter.produce(forType(Op::GetStaticBoolean, type), kindOf(type));
    } else if (opcode == Opcode::getfield) {
        emitter.produce(forType(Op::GetFieldBoolean, type), kindOf(type), emitter.popSlot());
    } else if (opcode == Opcode::putstatic) {
        emitter.emit(forType(Op::PutStaticBoolean, type), emitter.popSlot());
    } else {
        const SlotOffset value = emitter.popSlot();
        emitter.emit(forType(Op::PutFieldBoolean, type), value, emitter.popSlot());
    }
}

void translateCall(Emitter& emitter, Opcode opcode, std::string_view descriptor) {
    constexpr Op calls[] = {Op::InvokeVirtual, Op::InvokeSpecial, Op::InvokeStatic, Op::InvokeInterface,
                            Op::InvokeDynamic};
    const Op op = calls[opcode - Opcode::invokevirtual];
    const u32 receiver = op == Op::InvokeStatic || op == Op::InvokeDynamic ? 0 : 1;
    emitter.emitCall(op, receiver + parameterSlots(descriptor), kindOfDescriptor(returnDescriptor(descriptor)));
}

// An instruction that names a class or a member.
void translateLinked(Emitter& emitter, const ConstantPool& pool, const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    const u16 index = bytecode.constantIndex();
    if (opcode <= Opcode::putfield) {
        translateFieldAccess(emitter, opcode, basicTypeOf(pool.member(index).descriptor[0]));
    } else if (opcode <= Opcode::invokedynamic) {
        translateCall(emitter, opcode, pool.member(index).descriptor);
    } else if (opcode == Opcode::new_) {
        emitter.produce(Op::New, Kind::Reference);
    } else if (opcode == Opcode::anewarray) {
        emitter.produce(Op::NewArray, Kind::Reference, emitter.popSlot());
    } else if (opcode == Opcode::checkcast) {
        emitter.emit(Op::CheckCast, emitter.peekSlot());
    } else if (opcode == Opcode::instanceof) {
        emitter.produce(Op::InstanceOf, Kind::Int, emitter.popSlot());
    } else {
        emitter.emitCall(Op::NewMultiArray, bytecode.dimensions(), Kind::Reference);
    }
    emitter.linkLast(index);
}

} // namespace

void translate(Emitter& emitter, const ConstantPool& pool, const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    if (bytecode.isLoad()) {
        emitter.pushLocal(kindOfOperand(bytecode.info().pushed[0]), bytecode.local());
    } else if (bytecode.isStore()) {
        emitter.popInto(bytecode.local());
    } else if (opcode == Opcode::nop) {
        return;
    } else if (opcode <= Opcode::sipush) {
        translateLiteral(emitter, bytecode);
    } else if (opcode <= Opcode::ldc2_w) {
        translateConstant(emitter, pool, bytecode.constantIndex());
    } else if (opcode <= Opcode::sastore) {
        translateArrayAccess(emitter, opcode);
    } else if (isStackShuffle(opcode)) {
        emitter.shuffle(opcode);
    } else if (opcode == Opcode::iinc) {
        const SlotOffset variable = offsetOfSlot(bytecode.local());
        emitter.prepareToWrite(bytecode.local(), 1);
        emitter.emit(Op::IntAddImmediate, variable, variable).immediate = bytecode.increment();
    } else if (opcode <= Opcode::dcmpg) {
        translateArithmetic(emitter, arithmetic[opcode - Opcode::iadd]);
    } else if (opcode == Opcode::newarray) {
        emitter.produce(Op::NewArray, Kind::Reference, emitter.popSlot(), static_cast<u16>(bytecode.immediate()));
        emitter.linkLast(0);
    } else if (opcode == Opcode::arraylength) {
        emitter.produce(Op::ArrayLength, Kind::Int, emitter.popSlot());
    } else {
        translateLinked(emitter, pool, bytecode);
    }
}

Instruction& translateCondition(Emitter& emitter, Opcode opcode) {
    const bool hasTwoOperands = isBetween(opcode, Opcode::if_icmpeq, Opcode::if_acmpne);
    Operand right = hasTwoOperands ? emitter.pop() : Operand{.kind = Kind::Int, .isConstant = true};
    Operand left = emitter.pop();
    emitter.moveStackHome();
    if (opcode >= Opcode::ifnull) {
        return emitter.emit(opcode == Opcode::ifnull ? Op::IfNull : Op::IfNotNull, emitter.use(left));
    }
    if (opcode >= Opcode::if_acmpeq) {
        const SlotOffset leftSlot = emitter.use(left);
        return emitter.emit(opcode == Opcode::if_acmpeq ? Op::IfSame : Op::IfNotSame, leftSlot, emitter.use(right));
    }
    size_t condition = (opcode - Opcode::ifeq) % std::size(conditions);
    if (isShortConstant(left) && !isShortConstant(right)) {
        std::swap(left, right);
        condition = mirroredConditions[condition];
    }
    const SlotOffset leftSlot = emitter.use(left);
    if (isShortConstant(right)) {
        return emitter.emit(conditions[condition].withImmediate, leftSlot, static_cast<u16>(right.bits));
    }
    return emitter.emit(conditions[condition].withSlot, leftSlot, emitter.use(right));
}

void narrowResult(Emitter& emitter, BasicType type) {
    if (kindOf(type) != Kind::Int || type == BasicType::Int) {
        return;
    }
    const Operand value = emitter.pop();
    if (value.isConstant && (value.bits == 0 || value.bits == 1)) {
        emitter.pushConstant(Kind::Int, value.bits);
    } else if (type == BasicType::Boolean) {
        emitter.produce(Op::IntAndImmediate, Kind::Int, emitter.use(value)).immediate = 1;
    } else {
        const Op toByteOrShort = type == BasicType::Byte ? Op::IntToByte : Op::IntToShort;
        emitter.produce(type == BasicType::Char ? Op::IntToChar : toByteOrShort, Kind::Int, emitter.use(value));
    }
}

} // namespace rebrew
