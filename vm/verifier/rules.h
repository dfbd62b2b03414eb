// What each instruction demands of a frame and leaves in it (JVMS 4.10.1.9), for checking and inference alike.
#pragma once

#include "verifier/structure.h"

namespace rebrew::verifier {

// The frame with which a method is entered.
Frame entryFrame(Proof& proof, const MethodInfo& method);

// After a fault the frame is meaningless, but safe to go on with until the caller looks.
class Rules {
public:
    Rules(Proof& proof, ClassHierarchy& hierarchy, const MethodInfo& method, Frame& frame)
        : proof_(proof), types_(proof.types), pool_(proof.file.pool), hierarchy_(hierarchy), method_(method),
          frame_(frame) {}

    // The instruction has passed Structure::checkOperands. True if it may have changed a variable.
    bool apply(const Bytecode& bytecode);

private:
    // rules.cpp
    void applySignature(const Bytecode& bytecode);
    void applyLoad(const Bytecode& bytecode);
    void applyStore(const Bytecode& bytecode);
    void applyShuffle(Opcode opcode);
    void applyReturn(Opcode opcode);
    void applyAllocation(const Bytecode& bytecode);
    Type constantType(u32 index);
    Type typeOfLetter(char letter);
    Type componentOf(Type array);

    [[nodiscard]] Position top() const { return {Position::Stack, frame_.stack.size() - 1}; }
    void push(Type type);
    bool requireStack(size_t slots);
    Type pop(Type expected);
    Type popReference();
    Type popArray(char letter, Opcode opcode);
    void requireLocal(u32 index, Type expected);
    void replaceEverywhere(Type from, Type to);

    // member_rules.cpp
    void applyFieldAccess(const Bytecode& bytecode);
    // True for a constructor.
    bool applyCall(const Bytecode& bytecode);
    void popArguments(std::string_view descriptor);
    void applyConstructorCall(const MemberReference& member);
    void checkSpecialCall(u32 index);
    void checkProtectedAccess(const MemberReference& member, Type object, const char* problem);
    bool declaresField(const MemberReference& member);

    Proof& proof_;
    TypeTable& types_;
    const ConstantPool& pool_;
    ClassHierarchy& hierarchy_;
    const MethodInfo& method_;
    Frame& frame_;
};

} // namespace rebrew::verifier
