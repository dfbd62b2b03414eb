#include "verifier/structure.h"

#include "classfile/descriptor.h"

namespace rebrew::verifier {

Structure::Structure(Proof& proof, const MethodInfo& method)
    : proof_(proof), pool_(proof.file.pool), method_(method), starts_(method.bytecode.size()) {
    proof.location = {&method, 0};
    for (const Bytecode& bytecode : Bytecodes(method.bytecode)) {
        starts_[bytecode.offset()] = 1;
        proof.location.offset = bytecode.nextOffset();
    }
    if (proof.location.offset != starts_.size()) {
        proof.fail({"Bad instruction"}, "It is no instruction, or runs past the end of the code.");
    }
    proof.location.offset = 0;
    if (method.subroutineFault != nullptr) {
        proof.fail({method.subroutineFault});
    }
    checkExceptionTable();
}

void Structure::checkExceptionTable() {
    for (u32 index = 0; index < method_.handlerCount() && proof_.spend(1); index++) {
        const auto [start, end, handler, catchType] = method_.handler(index);
        if (!isInstruction(start)) {
            proof_.failFormat({"Illegal exception table start_pc ", start});
        } else if (!isBoundary(end)) {
            proof_.failFormat({"Illegal exception table end_pc ", end});
        } else if (!isInstruction(handler)) {
            proof_.failFormat({"Illegal exception table handler_pc ", handler});
        }
        const Type throwable = proof_.types.named("java/lang/Throwable");
        caughtTypes_.push_back(catchType == 0 ? throwable : proof_.typeOfClass(catchType));
        proof_.location.offset = handler;
        proof_.requireAssignable(caughtTypes_.back(), throwable,
                                 {"Catch type is not a subclass of Throwable in exception handler ", {}, handler});
    }
}

void Structure::checkVariableRanges() {
    for (Attributes rest = method_.codeAttributes; const auto attribute = rest.takeFirst();) {
        const Bytes body = pool_.utf8(attribute->nameIndex) == "LocalVariableTable" ? attribute->body : Bytes();
        for (size_t at = 2; at < body.size(); at += 10) {
            const u32 start = loadBig16(&body[at]);
            const u32 length = loadBig16(&body[at + 2]);
            if (!isInstruction(start)) {
                proof_.failFormat({"Illegal local variable table start_pc ", start});
            } else if (!isBoundary(start + length)) {
                proof_.failFormat({"Illegal local variable table length ", length});
            }
        }
    }
}

bool Structure::checkOperands(const Bytecode& bytecode) {
    const OperandFormat format = bytecode.info().format;
    if (bytecode.flow() == Flow::Call || bytecode.flow() == Flow::Resume) {
        return proof_.fail({"Bad instruction: ", bytecode.flow() == Flow::Resume ? "a9"
                                                 : bytecode.length() == 3        ? "a8"
                                                                                 : "c9"},
                           "Subroutines are not allowed from class file version 51.");
    }
    if (bytecode.isLoad() || bytecode.isStore() || format == OperandFormat::Increment) {
        return checkLocal(bytecode);
    }
    if (bytecode.opcode() == Opcode::newarray) {
        return !primitiveArrayDescriptor(bytecode.immediate()).empty() || proof_.fail({"Illegal newarray instruction"});
    }
    if (format >= OperandFormat::NarrowConstant && format <= OperandFormat::Dimensions) {
        return checkConstant(bytecode);
    }
    return bytecode.flow() != Flow::Switch || checkSwitch(bytecode);
}

bool Structure::checkLocal(const Bytecode& bytecode) {
    const char letter = bytecode.isLoad() ? bytecode.info().pushed[0] : bytecode.info().popped[0];
    return bytecode.local() + slotsOfOperand(letter) <= method_.maxLocals ||
           proof_.fail({"Local variable table overflow"}, concat("Local index ", bytecode.local(), " is invalid"));
}

bool Structure::checkSwitch(const Bytecode& bytecode) {
    for (const u8 padding : bytecode.bytes().subspan(1, bytecode.switchPadding())) {
        if (padding != 0 && proof_.file.majorVersion < version::Java7) {
            return proof_.fail({"Nonzero padding byte in lookupswitch or tableswitch"});
        }
    }
    for (u32 index = 1; index < bytecode.caseCount(); index++) {
        if (bytecode.caseKey(index - 1) >= bytecode.caseKey(index)) {
            return proof_.fail({"Bad lookupswitch instruction"}, "Its keys are not in increasing order.");
        }
    }
    return true;
}

bool Structure::requireConstant(u32 index, bool hasRightTag) {
    const bool isInRange = index > 0 && index < pool_.size();
    return hasRightTag ||
           proof_.fail({isInRange ? "Illegal type at constant pool entry " : "Illegal constant pool index ", index,
                        " in class ", dotted(proof_.file.name)},
                       concat("Constant pool index ", index, " is invalid"));
}

bool Structure::checkConstant(const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    const u16 index = bytecode.constantIndex();
    if (opcode <= Opcode::ldc2_w) {
        return checkLoadedConstant(bytecode);
    }
    if (opcode <= Opcode::putfield) {
        if (!requireConstant(index, pool_.tag(index) == ConstantTag::Fieldref)) {
            return false;
        }
        return opcode < Opcode::getfield || !pool_.text(pool_.firstIndex(index)).starts_with('[') ||
               proof_.fail({"Expecting reference to class in class ", dotted(proof_.file.name),
                            " at constant pool index ", index});
    }
    if (opcode <= Opcode::invokedynamic) {
        return checkCall(bytecode);
    }
    return requireConstant(index, pool_.tag(index) == ConstantTag::Class) && checkClassUse(bytecode);
}

bool Structure::checkLoadedConstant(const Bytecode& bytecode) {
    const u16 index = bytecode.constantIndex();
    u32 slots = 0;
    switch (pool_.tag(index)) {
    case ConstantTag::Integer:
    case ConstantTag::Float:
    case ConstantTag::String:
    case ConstantTag::MethodHandle:
    case ConstantTag::MethodType: slots = 1; break;
    case ConstantTag::Class: slots = proof_.file.majorVersion >= version::Java5 ? 1 : 0; break;
    case ConstantTag::Long:
    case ConstantTag::Double: slots = 2; break;
    case ConstantTag::Dynamic: slots = slotsOfDescriptor(pool_.dynamic(index).descriptor[0]); break;
    default: break;
    }
    return requireConstant(index, slots == (bytecode.opcode() == Opcode::ldc2_w ? 2 : 1));
}

bool Structure::checkCall(const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    const u16 index = bytecode.constantIndex();
    const ConstantTag tag = pool_.tag(index);
    bool hasRightTag = tag == ConstantTag::Methodref;
    if (opcode == Opcode::invokeinterface) {
        hasRightTag = tag == ConstantTag::InterfaceMethodref;
    } else if (opcode == Opcode::invokedynamic) {
        hasRightTag = tag == ConstantTag::InvokeDynamic;
    } else if (opcode != Opcode::invokevirtual && proof_.file.majorVersion >= version::Java8) {
        hasRightTag |= tag == ConstantTag::InterfaceMethodref;
    }
    if (!requireConstant(index, hasRightTag)) {
        return false;
    }
    const auto [name, descriptor] = pool_.nameAndType(pool_.secondIndex(index));
    const Bytes bytes = bytecode.bytes();
    if (opcode == Opcode::invokeinterface && bytes[3] != parameterSlots(descriptor) + 1) {
        return proof_.fail({"Inconsistent args count operand in invokeinterface"});
    }
    if (opcode == Opcode::invokeinterface && bytes[4] != 0) {
        return proof_.fail({"Fourth operand byte of invokeinterface must be zero"});
    }
    if (opcode == Opcode::invokedynamic && (bytes[3] != 0 || bytes[4] != 0)) {
        return proof_.fail({"Third and fourth operand bytes of invokedynamic must be zero"});
    }
    return !name.starts_with('<') || (opcode == Opcode::invokespecial && name == "<init>") ||
           proof_.fail({"Illegal call to internal method"});
}

bool Structure::checkClassUse(const Bytecode& bytecode) {
    const size_t dimensions = pool_.text(bytecode.constantIndex()).find_first_not_of('[');
    switch (bytecode.opcode()) {
    case Opcode::new_: return dimensions == 0 || proof_.fail({"Illegal new instruction"}, "It names an array class.");
    case Opcode::anewarray:
        return dimensions < maxArrayDimensions ||
               proof_.fail({"Illegal anewarray instruction, array has more than 255 dimensions"});
    case Opcode::multianewarray:
        if (dimensions == 0) {
            return proof_.fail({"Illegal constant pool index in multianewarray instruction"});
        }
        return (bytecode.dimensions() > 0 && bytecode.dimensions() <= dimensions) ||
               proof_.fail({"Illegal dimension in multianewarray instruction: ", bytecode.dimensions()});
    default: return true;
    }
}

} // namespace rebrew::verifier
