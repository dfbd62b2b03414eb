#pragma once

#include "runtime/class.h"

namespace rebrew {

namespace hint {
// On a static final field that code other than the initialiser writes, as old class files may.
constexpr u8 Rewritten = 128;
} // namespace hint

// What the runtime asks of a JIT. Compiled code is only a cache: all of it can be dropped at any time
// when no compiled frame is running.
//
// The interpreter calls a CompiledEntry with a whole frame: its header, and the arguments or, at a
// Loop, the live slots. When the entry returns, `execution.signal` says how it ended:
//   None       the method returned, and its result is in the frame's first slots;
//   Exception  it threw Thread::exception, and found no handler of its own;
//   Interpret  it has written itself and what it inlined out as interpreter frames, up to Thread::top;
//   Unwind     it has written itself and what it inlined out as interpreter frames, from that frame
//              up, and has relinked its callee to them. Whoever began the unwinding set Thread::top.
// Only the running thread has compiled frames, and no collection happens while there are any.
class Compiler {
public:
    // The method's countdown has run out. This sets
    // `compiled` and leaves the countdown at 0, or starts another countdown.
    virtual void countCall(Method& method) = 0;
    // The same for the countdown and `compiledEntry` of a Loop instruction.
    virtual void countLoop(Method& method, Instruction& loop) = 0;
    // The class is now among its supertypes' `subtypes`, and `overridden` is up to date. True if
    // that discarded code; the runtime then unwinds before any instance can exist.
    virtual bool classLinked(Class& type) = 0;
    // These groups are about to be freed. No compiled frame is running.
    virtual void classesUnloading(std::span<ClassGroup* const> groups) = 0;
    // Between slices, with no compiled frame running.
    virtual void betweenSlices() = 0;
    // Drops all code, as after memory has been replaced by a copy. If any is running, the caller must unwind.
    virtual void forgetCode() = 0;

    [[nodiscard]] virtual u32 compiledMethodCount() const = 0;

protected:
    ~Compiler() = default;
};

} // namespace rebrew
