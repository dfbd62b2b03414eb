// The rules for fields and calls.
#include <algorithm>
#include <array>

#include "classfile/descriptor.h"
#include "verifier/rules.h"

namespace rebrew::verifier {

void Rules::applyFieldAccess(const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    const MemberReference field = pool_.member(bytecode.constantIndex());
    const Type type = types_.ofDescriptor(field.descriptor);
    if (opcode == Opcode::getstatic) {
        return push(type);
    }
    const Type holder = proof_.typeOfClass(field.classIndex);
    if (opcode == Opcode::getfield) {
        checkProtectedAccess(field, pop(holder), "Bad access to protected data in getfield");
        return push(type);
    }
    pop(type);
    if (opcode == Opcode::putstatic || !requireStack(1)) {
        return;
    }
    // A constructor may set its own class's fields before it calls another.
    const Type object = frame_.stack.back();
    if (object != Type::UninitializedThis || holder != proof_.ownType || !declaresField(field)) {
        proof_.requireAssignable(object, holder, {"Bad type on operand stack in putfield", top()});
    }
    frame_.stack.pop_back();
    checkProtectedAccess(field, object, "Bad access to protected data in putfield");
}

bool Rules::declaresField(const MemberReference& member) {
    const std::vector<FieldInfo>& fields = proof_.file.fields;
    return proof_.spend(fields.size()) && std::any_of(fields.begin(), fields.end(), [&](const FieldInfo& field) {
               return field.name == member.name && field.descriptor == member.descriptor;
           });
}

bool Rules::applyCall(const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    const MemberReference method = pool_.member(bytecode.constantIndex());
    const bool isConstructor = method.name == "<init>";
    if (opcode == Opcode::invokespecial && !isConstructor) {
        checkSpecialCall(bytecode.constantIndex());
    }
    popArguments(method.descriptor);
    if (isConstructor) {
        applyConstructorCall(method);
    } else if (opcode == Opcode::invokespecial) {
        pop(proof_.ownType);
    } else if (opcode == Opcode::invokeinterface) {
        pop(proof_.typeOfClass(method.classIndex));
    } else if (opcode == Opcode::invokevirtual) {
        checkProtectedAccess(method, pop(proof_.typeOfClass(method.classIndex)),
                             "Bad access to protected data in invokevirtual");
    }
    if (const std::string_view result = returnDescriptor(method.descriptor); result != "V") {
        push(types_.ofDescriptor(result));
    }
    return isConstructor;
}

void Rules::popArguments(std::string_view descriptor) {
    if (!proof_.spend(descriptor.size())) {
        return;
    }
    if (parameterSlots(descriptor) > maxArgumentSlots) {
        proof_.fail({"Too many arguments in method signature"});
        return;
    }
    std::array<const char*, maxArgumentSlots + 1> starts;
    size_t count = 0;
    starts[0] = descriptor.data() + 1;
    for (const std::string_view parameter : Parameters(descriptor)) {
        starts[++count] = parameter.data() + parameter.size();
    }
    for (; count > 0; count--) {
        pop(types_.ofDescriptor({starts[count - 1], starts[count]}));
    }
}

void Rules::applyConstructorCall(const MemberReference& member) {
    const Type object = popReference();
    const Type holder = proof_.typeOfClass(member.classIndex);
    if (object == Type::UninitializedThis) {
        if (holder != proof_.ownType && types_.nameOf(holder) != proof_.file.superName) {
            proof_.failMismatch(holder, "this class or its direct superclass", {"Bad <init> method call"});
        }
        replaceEverywhere(object, proof_.ownType);
        frame_.thisIsUninitialized = false;
    } else if (object.tag() == Type::Uninitialized) {
        // A stack map may name a `new` that lies further on, whose operand has not been checked yet.
        const u16 classIndex = Bytecode(method_.bytecode, object.number()).constantIndex();
        if (pool_.tag(classIndex) != ConstantTag::Class || proof_.typeOfClass(classIndex) != holder) {
            proof_.fail({"Call to wrong <init> method"},
                        concat("The object was not created as ", types_.describe(holder)));
        }
        checkProtectedAccess(member, holder, "Bad access to protected <init> method");
        replaceEverywhere(object, holder);
    } else {
        proof_.failMismatch(object, "an uninitialized object",
                            {"Bad operand type when invoking <init>", {Position::Stack, frame_.stack.size()}});
    }
}

void Rules::checkSpecialCall(u32 index) {
    const Type holder = proof_.typeOfClass(pool_.firstIndex(index));
    const std::string_view name = types_.nameOf(holder);
    const std::vector<std::string_view>& interfaces = proof_.file.interfaceNames;
    proof_.spend(interfaces.size());
    if (holder == proof_.ownType || name == proof_.file.superName ||
        std::find(interfaces.begin(), interfaces.end(), name) != interfaces.end()) {
        return;
    }
    proof_.requireAssignable(proof_.ownType, holder,
                             {"Bad invokespecial instruction: current class isn't assignable to reference class."});
    if (pool_.tag(index) == ConstantTag::InterfaceMethodref) {
        proof_.fail({"Bad invokespecial instruction: interface method reference is in an indirect superinterface."});
    }
}

// JVMS 4.10.1.8: what a superclass in another package protects may be used only on objects of this class.
void Rules::checkProtectedAccess(const MemberReference& member, Type object, const char* problem) {
    if (object == proof_.ownType || member.classIndex == proof_.file.thisClassIndex || proof_.failed() ||
        !hierarchy_.isProtectedElsewhere(pool_.text(member.classIndex), {member.name, member.descriptor})) {
        return;
    }
    const Complaint complaint{problem, {Position::Stack, frame_.stack.size()}};
    const bool inInterface = (proof_.file.accessFlags & access::Interface) != 0;
    for (const Type alternative : types_.alternativesOf(object)) {
        const std::string_view name = types_.nameOf(alternative);
        // Arrays have a public `clone`, which old compilers call as Object's.
        if (name.starts_with('[') && member.name == "clone" && pool_.text(member.classIndex) == objectName) {
            continue;
        }
        if (inInterface && name == objectName) {
            proof_.failMismatch(alternative, types_.describe(proof_.ownType), complaint);
        }
        proof_.requireAssignable(alternative, proof_.ownType, complaint);
    }
}

} // namespace rebrew::verifier
