// The instructions of the register form for one bytecode instruction that neither jumps, returns nor locks.
#pragma once

#include "code/emitter.h"

namespace rebrew {

void translate(Emitter& emitter, const ConstantPool& pool, const Bytecode& bytecode);

// The test of a conditional branch, after the rest of the stack has been moved home.
Instruction& translateCondition(Emitter& emitter, Opcode opcode);

// Brings the int on the stack into the range of a boolean, byte, char or short (JVMS 6.5, ireturn).
void narrowResult(Emitter& emitter, BasicType type);

} // namespace rebrew
