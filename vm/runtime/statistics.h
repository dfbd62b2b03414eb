// What the machine counts about itself, for java.lang.management and for the limit on classes.
#pragma once

#include <algorithm>
#include <utility>

#include "runtime/java_members.h"

namespace rebrew {

// A size, and the largest that it has been.
struct Gauge {
    u64 value = 0;
    u64 peak = 0;

    void set(u64 now) {
        value = now;
        peak = std::max(peak, now);
    }
};

struct Statistics {
    // When the program's main class was started, on the monotonic clock and since 1970.
    double startMillis = 0;
    double startWallMillis = 0;
    // The time since then is not yet in the running thread's `runMillis`.
    double chargedUntilMillis = 0;

    u64 startedThreads = 0;
    Gauge liveThreads;
    u64 unloadedClasses = 0;
    // An estimate of the memory that the loaded classes take outside the heap.
    Gauge classBytes;
    // As of the last collection or enquiry.
    Gauge heapBytes;
    u64 heapBytesAfterCollection = 0;
    double collectionMillis = 0;
    bool logsCollections = false;
};
inline constinit Statistics statistics;

// A thread's own counts lie in its java.lang.Thread.
namespace thread_usage {
inline constinit JavaField<jdouble> runMillis{"java/lang/Thread", "vm$runMillis"};
inline constinit JavaField<jlong> blockedCount{"java/lang/Thread", "vm$blockedCount"};
inline constinit JavaField<jlong> waitedCount{"java/lang/Thread", "vm$waitedCount"};

inline void chargeTurn(Object* runningThread, double nowMillis) {
    if (nowMillis > statistics.chargedUntilMillis) {
        runMillis(runningThread) += nowMillis - std::exchange(statistics.chargedUntilMillis, nowMillis);
    }
}
} // namespace thread_usage

} // namespace rebrew
