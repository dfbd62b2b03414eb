#pragma once

#include "classfile/class_file.h"

namespace rebrew {

// What failed and which value was null (JEP 358), in HotSpot's words, for a NullPointerException thrown
// at this instruction. Empty if the instruction dereferences nothing, as when the program made the exception.
std::string describeNullAccess(const ClassFile& file, const MethodInfo& method, u32 bytecodeIndex);

} // namespace rebrew
