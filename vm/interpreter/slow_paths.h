// What the interpreter's loop does rarely, kept out of line so that the loop stays small.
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
Entered enterMethod(Thread& thread, Frame* frame);
Entered enterLoop(Thread& thread);

// Pops frames until one has a handler for the pending exception, and sets that up to run. False when
// the interpreter must return instead, and the signal says why.
bool findHandler(Thread& thread);
// Pops the top frame, which has thrown. False as above.
bool abandonFrame(Thread& thread);

// For a receiver that is not the site's first. Null when it throws.
Method* selectAtSite(Thread& thread, Instruction& instruction, Class* receiver);
// For InvokeMember. Null when it throws.
Method* selectMember(Thread& thread, const CallSite& call, const Slot* arguments);

// For an object whose class is not the one that the test last saw.
bool testType(Instruction& instruction, Class* type);

void raiseNullPointer(Thread& thread);
void raiseDivisionByZero(Thread& thread);
// For a null array too.
void raiseBadIndex(Thread& thread, const ArrayBase* array, jint index);
void raiseClassCast(Thread& thread, Class* type, Class* target);
void raiseArrayStore(Thread& thread, const Class* type);

} // namespace rebrew
