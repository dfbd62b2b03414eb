#include "runtime/monitors.h"

#include "runtime/exceptions.h"
#include "runtime/statistics.h"
#include "runtime/vm.h"

namespace rebrew {

struct Monitor {
    Object* object = nullptr;
    // 0 when no thread holds it. It is handed to a starved thread with no entries yet.
    u32 ownerId = 0;
    u32 entries = 0;
    u32 hash = 0;
    // The threads whose `attempt` names it.
    u32 users = 0;
    WaitQueue entrants;
    WaitQueue waiters;
};

namespace {

constexpr u32 tagMask = 3;
constexpr u32 thinTag = 2;
constexpr u32 thinEntry = 4;
constexpr u32 thinEntriesMask = 0xFFC;
constexpr u32 thinOwnerShift = 12;

// A word with index n names the n-th of these, from 1.
std::vector<std::unique_ptr<Monitor>> monitors;

bool isHash(u32 word) { return (word & 1) != 0; }
bool isThin(u32 word) { return (word & tagMask) == thinTag; }
bool isThinOf(u32 word, const Thread& thread) { return (word & ~thinEntriesMask) == lockWordOf(thread.id); }
u32 wordOfHash(u32 hash) { return hash != 0 ? (hash << 1) | 1 : 0; }

Monitor* monitorOf(const Object* object) {
    const u32 word = object->word;
    return word != 0 && (word & tagMask) == 0 ? monitors[(word >> 2) - 1].get() : nullptr;
}

Monitor& inflate(Object* object) {
    if (Monitor* monitor = monitorOf(object)) {
        return *monitor;
    }
    Monitor& monitor = *monitors.emplace_back(std::make_unique<Monitor>());
    const u32 word = std::exchange(object->word, static_cast<u32>(monitors.size() << 2));
    monitor.object = object;
    if (isHash(word)) {
        monitor.hash = word >> 1;
    } else if (isThin(word)) {
        monitor.ownerId = word >> thinOwnerShift;
        monitor.entries = ((word & thinEntriesMask) / thinEntry) + 1;
    }
    return monitor;
}

// A running thread may take the monitor again before a woken one gets its turn, which keeps switches
// rare. But a thread that has lost that race once is given the monitor outright, so that none starves.
void release(Monitor& monitor) {
    // A suspended thread would keep the rest waiting. It tries again when it is resumed.
    while (monitor.entrants.first() != nullptr && monitor.entrants.first()->suspended) {
        monitor.entrants.wakeFirst();
    }
    const Thread* next = monitor.entrants.first();
    monitor.ownerId = next != nullptr && next->attempt.overtaken ? next->id : 0;
    monitor.entries = 0;
    monitor.entrants.wakeFirst();
}

void beginAttempt(Thread& thread, Monitor& monitor) {
    thread.attempt.monitor = &monitor;
    monitor.users++;
}

void endAttempt(Thread& thread) {
    thread.attempt.monitor->users--;
    thread.attempt = {};
}

Abrupt raiseNotOwner(Thread& thread) {
    return thread.raise(errors::IllegalMonitorState, "current thread is not owner");
}

} // namespace

bool tryEnterMonitor(Thread& thread, Object* object) {
    u32& word = object->word;
    if (word == 0) {
        word = lockWordOf(thread.id);
        return true;
    }
    if (isThinOf(word, thread) && (word & thinEntriesMask) != thinEntriesMask) {
        word += thinEntry;
        return true;
    }
    Monitor& monitor = inflate(object);
    if (monitor.ownerId != 0 && monitor.ownerId != thread.id) {
        return false;
    }
    monitor.ownerId = thread.id;
    monitor.entries++;
    return true;
}

Result<> enterMonitor(Thread& thread, Object* object) {
    const bool blockedBefore = thread.attempt.monitor != nullptr;
    if (tryEnterMonitor(thread, object)) {
        if (blockedBefore) {
            endAttempt(thread);
        }
        return {};
    }
    Monitor& monitor = *monitorOf(object);
    if (!blockedBefore) {
        beginAttempt(thread, monitor);
        thread_usage::blockedCount(thread.object)++;
    }
    thread.attempt.overtaken = blockedBefore;
    return thread.block(&monitor.entrants, never, ThreadStatus::Blocked);
}

bool holdsMonitor(const Thread& thread, const Object* object) {
    const Monitor* monitor = monitorOf(object);
    return monitor != nullptr ? monitor->ownerId == thread.id : isThinOf(object->word, thread);
}

Object* awaitedMonitor(const Thread& thread) {
    return thread.attempt.monitor != nullptr ? thread.attempt.monitor->object : nullptr;
}

void passOnMonitor(const Thread& thread) {
    Monitor* monitor = thread.attempt.monitor;
    if (monitor != nullptr && (monitor->ownerId == 0 || monitor->ownerId == thread.id)) {
        release(*monitor);
    }
}

bool tryExitMonitor(Thread& thread, Object* object) {
    if (!holdsMonitor(thread, object)) {
        return false;
    }
    if (Monitor* monitor = monitorOf(object)) {
        if (--monitor->entries == 0) {
            release(*monitor);
        }
    } else {
        object->word = (object->word & thinEntriesMask) != 0 ? object->word - thinEntry : 0;
    }
    return true;
}

Result<> exitMonitor(Thread& thread, Object* object) {
    return tryExitMonitor(thread, object) ? Result<>{} : raiseNotOwner(thread);
}

// Runs once to let go of the monitor, and again each time the thread is woken.
Result<> waitOnMonitor(Thread& thread, Object* object, jlong timeoutMillis) {
    Thread::Attempt& attempt = thread.attempt;
    const ThreadStatus status = timeoutMillis != 0 ? ThreadStatus::TimedWaiting : ThreadStatus::Waiting;
    if (attempt.monitor == nullptr) {
        if (!holdsMonitor(thread, object)) {
            return raiseNotOwner(thread);
        }
        if (thread.takeInterrupt()) {
            return thread.raise(errors::Interrupted);
        }
        Monitor& monitor = inflate(object);
        beginAttempt(thread, monitor);
        attempt.entries = monitor.entries;
        attempt.deadline = timeoutMillis != 0 ? vm.host->monotonicMillis() + static_cast<double>(timeoutMillis) : never;
        release(monitor);
        return thread.block(&monitor.waiters, attempt.deadline, status);
    }

    // Whatever woke it ends the wait, as a spurious wake-up may.
    Monitor& monitor = *attempt.monitor;
    attempt.overtaken = std::exchange(attempt.waitIsOver, true);
    if (monitor.ownerId != 0 && monitor.ownerId != thread.id) {
        return thread.block(&monitor.entrants, never, ThreadStatus::Blocked);
    }
    monitor.ownerId = thread.id;
    monitor.entries = attempt.entries;
    const bool notified = attempt.notified;
    endAttempt(thread);
    if (thread.pendingStop != nullptr) {
        return thread.raise(std::exchange(thread.pendingStop, nullptr));
    }
    return !notified && thread.takeInterrupt() ? thread.raise(errors::Interrupted) : Result<>{};
}

Result<> notifyMonitor(Thread& thread, Object* object, bool all) {
    if (!holdsMonitor(thread, object)) {
        return raiseNotOwner(thread);
    }
    Monitor* monitor = monitorOf(object);
    while (Thread* waiter = monitor != nullptr ? monitor->waiters.first() : nullptr) {
        waiter->attempt.notified = true;
        monitor->waiters.remove(*waiter);
        monitor->entrants.append(*waiter);
        waiter->setStatus(ThreadStatus::Blocked);
        thread_usage::blockedCount(waiter->object)++;
        if (!all) {
            break;
        }
    }
    return {};
}

jint identityHash(Object* object) {
    // Marsaglia's xorshift, which never gives 0.
    static u32 state = 0x2545F491;
    const auto nextHash = [] {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        return std::max(state >> 1, 1U);
    };
    if (object->word == 0) {
        object->word = wordOfHash(nextHash());
    }
    if (isHash(object->word)) {
        return static_cast<jint>(object->word >> 1);
    }
    Monitor& monitor = inflate(object);
    if (monitor.hash == 0) {
        monitor.hash = nextHash();
    }
    return static_cast<jint>(monitor.hash);
}

void releaseIdleMonitors() {
    std::erase_if(monitors, [](const std::unique_ptr<Monitor>& monitor) {
        monitor->object->word = wordOfHash(monitor->hash);
        return monitor->ownerId == 0 && monitor->users == 0;
    });
    for (size_t index = 0; index < monitors.size(); index++) {
        monitors[index]->object->word = static_cast<u32>((index + 1) << 2);
    }
}

void visitMonitors(RootVisitor& visitor) {
    for (const auto& monitor : monitors) {
        visitor.visit(monitor->object);
    }
}

} // namespace rebrew
