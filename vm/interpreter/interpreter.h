// interpreter/ runs the register form. It links each instruction when it first runs, keeps the
// profiles that the compiler reads, and is where every thread resumes.
#pragma once

#include "runtime/vm.h"

namespace rebrew {

// Runs the thread from its top frame, throwing its pending exception first if it has one. Returns when
// the signal says Unwind, or when a frame ends whose caller is compiled or absent; the result is then
// in that frame's first slots, or the signal says Exception.
void interpret(Thread& thread);

// For compiled code: runs a method, decoded or not, whose frame has its link, `method` and arguments.
// It counts the call, and ends as a CompiledEntry does.
void interpretCall(Frame* frame);

// Runs the native function of the top frame, whose `pc` is at its Native instruction. True when it has
// completed, with its result in the first slots. Otherwise `interpret` must take over, unless the signal
// says Unwind; a native that links a class may have asked for that even though it completed.
inline bool callNative(Thread& thread, Frame* frame) {
    constexpr i32 ticksPerCall = 32;
    execution.ticks -= ticksPerCall;
    if ((execution.ticks <= 0 || heap.collectionWanted) && sliceIsOver()) [[unlikely]] {
        execution.signal = Signal::Unwind;
        return false;
    }
    execution.work = 0;
    const bool completed = frame->method->native(thread, frame->slots());
    // A native that is to run again pays then.
    if (execution.work != 0 && (completed || thread.exception != nullptr)) {
        execution.burnWork();
    }
    if (!completed) [[unlikely]] {
        return false;
    }
    if (execution.signal != Signal::None) [[unlikely]] {
        frame->pc++;
        return false;
    }
    return true;
}

// Resolves what a Link instruction names, fills it in, and gives the operation to run. That becomes its
// `op`, unless a class that it needs is still being initialised.
[[gnu::noinline]] Result<Op> linkInstruction(Thread& thread, Method& method, Instruction& instruction);

} // namespace rebrew
