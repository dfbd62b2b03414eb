// jit/ owns the optimising compiler: the register form to SSA (builder.h), passes over that (passes.h), a Wasm
// function (emitter.h), and the way back to the interpreter (leave.h). code_cache.h decides what to compile and
// what to throw away. This is all that the rest of the VM sees.
#pragma once

#include "runtime/compiler.h"

namespace rebrew::jit {

// Runs the modules that the compiler writes. Their functions go in two tables: the VM's own, so that C++ can call
// them, and that of the direct entries, through which compiled code calls.
class Engine {
public:
    enum class Table : u32 { Vm, Direct };
    struct Place {
        Table table;
        // Counted from the first that the compiler may use.
        u32 slot;
    };

    // Puts each of the module's functions in its place. False if the host will not take more code.
    virtual bool install(std::span<const u8> module, std::span<const Place> places) = 0;
    virtual void release(Place place) = 0;
    virtual void releaseAll() = 0;
    // The index in the VM's table of slot 0.
    virtual u32 firstVmSlot() = 0;

protected:
    ~Engine() = default;
};

// The one compiler. If this memory has had one before, as a copy of another machine's has, it forgets its code.
Compiler& startCompiler(Engine& engine);

} // namespace rebrew::jit
