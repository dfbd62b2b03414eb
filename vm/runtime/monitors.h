// An object's header word is 0, or one of:
//     hash << 1 | 1                                  an identity hash, and no lock
//     thread id << 12 | (entries - 1) << 2 | 2       a lock that no other thread wants, and no hash
//     index << 2                                     a Monitor, which has both
// So entering is storing `execution.lockWord` over 0, and leaving is the reverse.
#pragma once

#include "heap/heap.h"
#include "runtime/thread.h"

namespace rebrew {

constexpr u32 lockWordOf(u32 threadId) { return (threadId << 12) | 2; }

// These two do nothing, and give false, where the next two would block or throw.
bool tryEnterMonitor(Thread& thread, Object* object);
bool tryExitMonitor(Thread& thread, Object* object);
Result<> enterMonitor(Thread& thread, Object* object);
Result<> exitMonitor(Thread& thread, Object* object);

bool holdsMonitor(const Thread& thread, const Object* object);
// The object that the thread is waiting on or is blocked from entering, or null.
Object* awaitedMonitor(const Thread& thread);
// For a thread that has just been suspended: if it was woken to enter a monitor, another gets that turn.
void passOnMonitor(const Thread& thread);
// With 0 for no time limit.
Result<> waitOnMonitor(Thread& thread, Object* object, jlong timeoutMillis);
Result<> notifyMonitor(Thread& thread, Object* object, bool all);

jint identityHash(Object* object);

// Before a collection: frees the idle Monitors. Those that remain are roots.
void releaseIdleMonitors();
void visitMonitors(RootVisitor& visitor);

} // namespace rebrew
