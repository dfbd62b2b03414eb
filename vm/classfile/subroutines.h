// Rewrites jsr and ret as plain jumps, so that nothing after the parser has to know them.
#pragma once

#include "classfile/class_file.h"
#include "classfile/work_budget.h"

namespace rebrew {

// For all the methods of one class.
constexpr i64 maxInliningWork = 20'000'000;

// The body of an equivalent Code attribute, with its handlers and line numbers, or why there is none.
// A return address becomes a null. The result is as untrusted as the method: it has yet to be verified.
std::expected<std::vector<u8>, const char*> inlineSubroutines(const ConstantPool& pool, const MethodInfo& method,
                                                              WorkBudget& budget);

} // namespace rebrew
