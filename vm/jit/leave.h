#pragma once

#include "jit/compilation.h"

namespace rebrew::jit {

// Finishes writing the frames of an exit, whose code has stored the values that were in locals. Where the
// caller is compiled and nothing needs the scheduler, it also interprets them to their end.
void leaveCompiledCode(Frame* frame, const Exit* exit);

} // namespace rebrew::jit
