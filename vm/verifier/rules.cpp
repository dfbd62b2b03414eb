// The rules for variables, the stack, arrays and returns.
#include "verifier/rules.h"

#include <algorithm>

#include "classfile/descriptor.h"

namespace rebrew::verifier {
namespace {

constexpr const char* badOperand = "Bad type on operand stack";

// `letter` is one of the opcode table's for arrays.
bool isArrayOf(std::string_view name, char letter) {
    if (!name.starts_with('[')) {
        return false;
    }
    if (letter == 'a') {
        return basicTypeOf(name[1]) == BasicType::Reference;
    }
    return letter == '[' || name[1] == letter - 'a' + 'A' || (letter == 'b' && name[1] == 'Z');
}

} // namespace

Frame entryFrame(Proof& proof, const MethodInfo& method) {
    Frame frame;
    if (!method.isStatic()) {
        frame.thisIsUninitialized = method.name == "<init>" && !proof.file.superName.empty();
        frame.locals.push_back(frame.thisIsUninitialized ? Type::UninitializedThis : proof.ownType);
    }
    for (const std::string_view parameter : Parameters(method.descriptor)) {
        appendSlots(frame.locals, proof.types.ofDescriptor(parameter));
    }
    return frame;
}

bool Rules::apply(const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    // The depth of the stack also bounds what the decoder does for one instruction.
    proof_.spend(bytecode.length() + frame_.stack.size());
    if (bytecode.isLoad()) {
        applyLoad(bytecode);
    } else if (bytecode.isStore()) {
        applyStore(bytecode);
        return true;
    } else if (isStackShuffle(opcode)) {
        applyShuffle(opcode);
    } else if (isBetween(opcode, Opcode::ldc, Opcode::ldc2_w)) {
        push(constantType(bytecode.constantIndex()));
    } else if (isBetween(opcode, Opcode::ireturn, Opcode::return_)) {
        applyReturn(opcode);
    } else if (isBetween(opcode, Opcode::getstatic, Opcode::putfield)) {
        applyFieldAccess(bytecode);
    } else if (isBetween(opcode, Opcode::invokevirtual, Opcode::invokedynamic)) {
        return applyCall(bytecode);
    } else if (isBetween(opcode, Opcode::new_, Opcode::anewarray) || opcode == Opcode::multianewarray) {
        applyAllocation(bytecode);
        return opcode == Opcode::new_;
    } else if (opcode == Opcode::iinc) {
        requireLocal(bytecode.local(), Type::Int);
    } else if (opcode == Opcode::athrow) {
        pop(types_.named("java/lang/Throwable"));
    } else {
        applySignature(bytecode);
    }
    return false;
}

Type Rules::typeOfLetter(char letter) {
    return letter == 'L' ? types_.named(objectName) : types_.ofDescriptor({&letter, 1});
}

// For the instructions that the opcode table describes in full, but for which reference they push.
void Rules::applySignature(const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    const std::string_view popped = bytecode.info().popped;
    Type deepest;
    for (size_t index = popped.size(); index-- > 0;) {
        const char letter = popped[index];
        if (letter == 'A') {
            popReference();
        } else {
            deepest = letter >= '[' ? popArray(letter, opcode) : pop(typeOfLetter(letter));
        }
    }
    if (opcode == Opcode::aconst_null) {
        push(Type::Null);
    } else if (opcode == Opcode::aaload) {
        push(componentOf(deepest));
    } else if (opcode == Opcode::checkcast) {
        push(proof_.typeOfClass(bytecode.constantIndex()));
    } else if (const char pushed = bytecode.info().pushed[0]; pushed != '\0') {
        push(typeOfLetter(pushed));
    }
}

Type Rules::componentOf(Type array) {
    Type component = Type::Null;
    for (const Type alternative : types_.alternativesOf(array)) {
        if (proof_.spend(1)) {
            component = types_.merge(component, types_.ofDescriptor(types_.nameOf(alternative).substr(1)));
        }
    }
    return component;
}

void Rules::requireLocal(u32 index, Type expected) {
    proof_.requireAssignable(frame_.local(index), expected, {"Bad local variable type", {Position::Locals, index}});
}

void Rules::applyLoad(const Bytecode& bytecode) {
    const u32 index = bytecode.local();
    const Type type = frame_.local(index);
    if (const char letter = bytecode.info().pushed[0]; letter != 'A') {
        requireLocal(index, typeOfLetter(letter));
    } else if (!type.isReference()) {
        proof_.failMismatch(type, "reference type", {"Bad local variable type", {Position::Locals, index}});
    }
    push(type);
}

void Rules::applyStore(const Bytecode& bytecode) {
    const char letter = bytecode.info().popped[0];
    const Type type = letter == 'A' ? popReference() : pop(typeOfLetter(letter));
    const size_t index = bytecode.local();
    const size_t end = index + (type.isWide() ? 2 : 1);
    std::vector<Type>& locals = frame_.locals;
    if (end > locals.size()) {
        proof_.spend(end - locals.size());
        locals.resize(end);
    }
    // Overwriting either half of a long or double destroys the other.
    if (index > 0 && locals[index - 1].isWide()) {
        locals[index - 1] = Type::Top;
    }
    if (locals[end - 1].isWide()) {
        locals[end] = Type::Top;
    }
    locals[end - 1] = Type::Half;
    locals[index] = type;
}

void Rules::applyShuffle(Opcode opcode) {
    const StackShuffle& shuffle = stackShuffleOf(opcode);
    std::vector<Type>& stack = frame_.stack;
    if (!requireStack(shuffle.taken)) {
        return;
    }
    Type taken[4];
    const size_t base = stack.size() - shuffle.taken;
    for (size_t index = shuffle.taken; index-- > 0;) {
        taken[index] = stack[base + index];
        const bool isCutHere = index == 0 || index + shuffle.cut == shuffle.taken;
        if (taken[index] == Type::Top || (isCutHere && taken[index] == Type::Half)) {
            proof_.failMismatch(taken[index], "category1 type", {badOperand, {Position::Stack, base + index}});
        }
    }
    stack.resize(base);
    for (const char digit : shuffle.result) {
        if (taken[digit - '0'] != Type::Half) {
            push(taken[digit - '0']);
        }
    }
}

void Rules::applyReturn(Opcode opcode) {
    const std::string_view result = returnDescriptor(method_.descriptor);
    proof_.spend(method_.descriptor.size());
    if (opcode == Opcode::return_) {
        if (result != "V") {
            proof_.fail({"Method expects a return value"});
        } else if (frame_.thisIsUninitialized) {
            proof_.fail({"Constructor must call super() or this() before return"});
        }
        return;
    }
    const Type value = opcode == Opcode::areturn ? popReference() : pop(typeOfLetter(infoOf(opcode).popped[0]));
    if (result == "V") {
        proof_.fail({"Method does not expect a return value"});
    }
    proof_.requireAssignable(
        value, types_.ofDescriptor(result),
        {"Bad return type", {Position::Stack, frame_.stack.size()}, {}, " (from method signature)"});
}

void Rules::applyAllocation(const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    if (opcode == Opcode::new_) {
        // An object from an earlier turn of a loop must not be initialised along with this one.
        const Type type(Type::Uninitialized, bytecode.offset());
        replaceEverywhere(type, Type::Top);
        return push(type);
    }
    for (u32 count = opcode == Opcode::multianewarray ? bytecode.dimensions() : 1; count > 0; count--) {
        pop(Type::Int);
    }
    if (opcode == Opcode::newarray) {
        return push(types_.named(primitiveArrayDescriptor(bytecode.immediate())));
    }
    const Type named = proof_.typeOfClass(bytecode.constantIndex());
    push(opcode == Opcode::anewarray ? types_.arrayOf(named) : named);
}

Type Rules::constantType(u32 index) {
    switch (pool_.tag(index)) {
    case ConstantTag::Integer: return Type::Int;
    case ConstantTag::Float: return Type::Float;
    case ConstantTag::Long: return Type::Long;
    case ConstantTag::Double: return Type::Double;
    case ConstantTag::String: return types_.named("java/lang/String");
    case ConstantTag::Class: return types_.named("java/lang/Class");
    case ConstantTag::MethodHandle: return types_.named("java/lang/invoke/MethodHandle");
    case ConstantTag::MethodType: return types_.named("java/lang/invoke/MethodType");
    default: return types_.ofDescriptor(pool_.dynamic(index).descriptor);
    }
}

void Rules::push(Type type) {
    appendSlots(frame_.stack, type);
    if (frame_.stack.size() > method_.maxStack) {
        proof_.fail({"Operand stack overflow"}, "Exceeded max stack size.");
    }
}

bool Rules::requireStack(size_t slots) {
    return frame_.stack.size() >= slots || proof_.fail({"Operand stack underflow"}, "Attempt to pop empty stack.");
}

Type Rules::pop(Type expected) {
    std::vector<Type>& stack = frame_.stack;
    if (!requireStack(1)) {
        return expected;
    }
    if (stack.back() == Type::Half) {
        stack.pop_back();
    }
    const Type actual = stack.back();
    proof_.requireAssignable(actual, expected, {badOperand, top()});
    stack.pop_back();
    return actual;
}

Type Rules::popReference() {
    if (!requireStack(1)) {
        return Type::Null;
    }
    const Type actual = frame_.stack.back();
    if (!actual.isReference()) {
        proof_.failMismatch(actual, "reference type", {badOperand, top()});
        return Type::Null;
    }
    frame_.stack.pop_back();
    return actual;
}

Type Rules::popArray(char letter, Opcode opcode) {
    const Type actual = popReference();
    bool fits = actual.isInitializedReference();
    for (const Type alternative : types_.alternativesOf(actual)) {
        fits = fits && isArrayOf(types_.nameOf(alternative), letter);
    }
    if (!fits) {
        proof_.fail(
            {badOperand, " in ", mnemonicOf(opcode)},
            concat("Invalid type: ", types_.describe(actual), " (current frame, stack[", frame_.stack.size(), "])"));
    }
    return actual;
}

void Rules::replaceEverywhere(Type from, Type to) {
    proof_.spend(frame_.size());
    std::replace(frame_.locals.begin(), frame_.locals.end(), from, to);
    std::replace(frame_.stack.begin(), frame_.stack.end(), from, to);
}

} // namespace rebrew::verifier
