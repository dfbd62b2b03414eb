#pragma once

#include "runtime/thread.h"

namespace rebrew {

// Verifies the class and its supertypes, and fills its vtable (JVMS 5.4).
Result<> linkClass(Thread& thread, Class* type);

// The same for a privileged class, which cannot fail. If it makes compiled code stale, this sets the
// signal to Unwind, which takes effect when the running native or instruction ends.
void linkPrivilegedClass(Class* type);

// Completes when the thread may use the class: it is initialised, or this thread is at it (JVMS 5.5).
Result<> initializeSlowly(Thread& thread, Class* type);
inline Result<> initialize(Thread& thread, Class* type) {
    return type->isInitialized() ? Result<>{} : initializeSlowly(thread, type);
}

// For a frame that was pushed with Resume::Retry and has been popped, with or without a pending exception.
void upcallEnded(Thread& thread, Frame& frame);

// The body of the hidden native frame in which a class is initialised.
Result<> runInitializers(Thread& thread, Class* type);

} // namespace rebrew
