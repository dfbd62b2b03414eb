// The static constraints on a method's code (JVMS 4.9.1), which hold whether or not it is ever reached.
#pragma once

#include "classfile/bytecode.h"
#include "verifier/proof.h"

namespace rebrew::verifier {

class Structure {
public:
    // Checks that the code is a row of instructions, and the exception table against it.
    Structure(Proof& proof, const MethodInfo& method);

    [[nodiscard]] bool isInstruction(u32 offset) const { return offset < starts_.size() && starts_[offset] != 0; }
    [[nodiscard]] bool isBoundary(u32 offset) const { return offset == starts_.size() || isInstruction(offset); }
    // What the handler finds on its stack.
    [[nodiscard]] Type caughtType(u32 handlerIndex) const { return caughtTypes_[handlerIndex]; }

    bool checkOperands(const Bytecode& bytecode);
    void checkVariableRanges();

private:
    void checkExceptionTable();
    bool checkLocal(const Bytecode& bytecode);
    bool checkSwitch(const Bytecode& bytecode);
    bool checkConstant(const Bytecode& bytecode);
    bool checkLoadedConstant(const Bytecode& bytecode);
    bool checkCall(const Bytecode& bytecode);
    bool checkClassUse(const Bytecode& bytecode);
    bool requireConstant(u32 index, bool hasRightTag);

    Proof& proof_;
    const ConstantPool& pool_;
    const MethodInfo& method_;
    std::vector<u8> starts_;
    std::vector<Type> caughtTypes_;
};

} // namespace rebrew::verifier
