// What the interpreter's loop does rarely. It is kept out of line, so that an engine optimises the loop quickly.
// Each of these expects Thread::top and the top frame's `pc` to be up to date.
#pragma once

#include "runtime/thread.h"

namespace rebrew {

// What became of the top frame.
enum class Entered : u8 {
    // It is for the interpreter to run, unless the signal says Unwind.
    NotYet,
    // Compiled code ran it to its end: it has its result, or it threw.
    Returned,
    Threw,
};

// For a new frame that has its link, method and arguments. It becomes the top one.
[[gnu::noinline]] Entered enterMethod(Thread& thread, Frame* frame);
[[gnu::noinline]] Entered enterLoop(Thread& thread);

// Pops frames until one has a handler for the pending exception, and sets that up to run. False when
// the interpreter must return instead, and the signal says why.
[[gnu::noinline]] bool findHandler(Thread& thread);
// Pops the top frame, which has thrown. False as above.
[[gnu::noinline]] bool abandonFrame(Thread& thread);

// For a receiver that is not the site's first. Null when it throws.
[[gnu::noinline]] Method* selectAtSite(Thread& thread, Instruction& instruction, Class* receiver);
// For InvokeMember. Null when it throws.
[[gnu::noinline]] Method* selectMember(Thread& thread, const CallSite& call, const Slot* arguments);

// For an object whose class is not the one that the test last saw.
[[gnu::noinline]] bool testType(Instruction& instruction, Class* type);

[[gnu::noinline]] void raiseNullPointer(Thread& thread);
[[gnu::noinline]] void raiseDivisionByZero(Thread& thread);
// For a null array too.
[[gnu::noinline]] void raiseBadIndex(Thread& thread, const ArrayBase* array, jint index);
[[gnu::noinline]] void raiseClassCast(Thread& thread, Class* type, Class* target);
[[gnu::noinline]] void raiseArrayStore(Thread& thread, const Class* type);

} // namespace rebrew
