// The interpreter passes arguments and results in frames, and compiled code in Wasm's own way. For each signature
// of a direct entry, these two functions translate. Both find the method in the frame.
#pragma once

#include "jit/module_writer.h"

namespace rebrew::jit {

// A CompiledEntry.
Assembler writeEntryToCompiled(ModuleWriter& module, const Signature& signature);
// A direct entry.
Assembler writeEntryToInterpreter(ModuleWriter& module, const Signature& signature);

} // namespace rebrew::jit
