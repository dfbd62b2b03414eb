// Linking what java.lang.invoke stands behind (JVMS 5.4.3.5 and 5.4.3.6). Each of these may push a
// Java frame, and finds the answer when the instruction runs again.
#pragma once

#include "classfile/reference_kind.h"
#include "runtime/thread.h"

namespace rebrew {

// Fill in `instruction.call`, and give the operation that the instruction becomes. For InvokeStatic,
// the target's class is initialised.
Result<Op> linkInvokeDynamic(Thread& thread, Method& caller, Instruction& instruction, u32 constant);
Result<Op> linkPolymorphicCall(Thread& thread, Method& caller, Instruction& instruction, u32 constant,
                               Method& declaration);

// A root with the value of a MethodType, MethodHandle or Dynamic constant. A primitive is boxed.
Result<Ref<>*> resolveDynamicConstant(Thread& thread, Class* from, u32 index);

// The method behind a MethodHandle's form, for InvokeBasic.
Method* methodOfHandle(Object* methodHandle);
// The method that a resolved MemberName stands for, for InvokeMember.
Method* methodOfMemberName(Object* memberName);

} // namespace rebrew
