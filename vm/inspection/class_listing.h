#pragma once

#include "classfile/class_file.h"

namespace rebrew {

// A class file as JSON, for `disassemble`. It need not be verified. web/compiler/listing.ts declares the fields.
std::string listClass(const ClassFile& file);

} // namespace rebrew
