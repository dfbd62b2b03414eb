#include <algorithm>

#include "natives/native.h"
#include "runtime/monitors.h"

namespace rebrew {
namespace {

constexpr std::string_view threadName = "java/lang/Thread";
constinit JavaClass threadClass{threadName};
constinit JavaField<jboolean> daemon{threadName, "daemon"};
constinit JavaField<jlong> stackSize{threadName, "stackSize"};
constinit JavaField<Ref<>> stillborn{threadName, "vm$stillborn"};
constinit JavaMethod entry{threadName, "vm$run"};
constinit JavaClass throwableClass{"java/lang/Throwable"};

Object* currentThread(Thread& thread) { return thread.object; }

Result<> yield(Thread& thread) {
    if (!vm.scheduler.othersAreRunnable()) {
        return {};
    }
    vm.scheduler.requestYield();
    return thread.unwindAndReturn();
}

Result<> sleep(Thread& thread, jlong millis) {
    if (millis < 0) {
        return thread.raise(errors::IllegalArgument, "timeout value is negative");
    }
    const double deadline = std::exchange(thread.attempt.deadline, 0);
    if (thread.takeInterrupt()) {
        return thread.raise(errors::Interrupted, "sleep interrupted");
    }
    if (millis == 0) {
        return yield(thread);
    }
    const double now = vm.host->monotonicMillis();
    if (deadline != 0 && now >= deadline) {
        return {};
    }
    thread.attempt.deadline = deadline != 0 ? deadline : now + static_cast<double>(millis);
    return thread.block(nullptr, thread.attempt.deadline, ThreadStatus::Sleeping);
}

Result<> start(Thread& thread, Object* self) {
    Thread* started = vm.scheduler.createThread(self);
    if (started == nullptr) {
        return thread.raise(errors::OutOfMemory,
                            concat("unable to create native thread: the limit is ", vm.options.maxThreads, " threads"));
    }
    started->daemon = daemon(self);
    Scheduler::setStackSize(*started, std::max<jlong>(stackSize(self), 0));
    const Slot receiver = slotOf(self);
    started->push(entry, {&receiver, 1}, Resume::Retry);
    return {};
}

void markTerminated(Thread& thread) { thread.detach(); }

Result<bool> holdsLock(Thread& thread, Object* object) {
    TRY(requireNonNull(thread, object));
    return holdsMonitor(thread, object);
}

ObjectArray* getThreads() {
    std::vector<Object*> alive;
    for (const auto& thread : vm.scheduler.threads) {
        if (Thread::of(thread->object) != nullptr) {
            alive.push_back(thread->object);
        }
    }
    return allocateObjectArray(threadClass, alive, std::identity{});
}

// A throwable whose stack trace is that of the thread, or null when that is not alive.
Object* snapshot(Object* self) {
    Thread* target = Thread::of(self);
    return target != nullptr ? newThrowable(*target, throwableClass, nullptr) : nullptr;
}

Result<> stop(Thread& thread, Object* self, Object* throwable) {
    Thread* target = Thread::of(self);
    if (target == &thread) {
        return thread.raise(throwable);
    }
    if (target == nullptr) {
        stillborn(self) = throwable;
        return {};
    }
    target->pendingStop = throwable;
    target->wake();
    return {};
}

Result<> suspend(Thread& thread, Object* self) {
    Thread* target = Thread::of(self);
    if (target != nullptr) {
        vm.scheduler.suspend(*target);
        passOnMonitor(*target);
    }
    return target == &thread ? thread.unwindAndReturn() : Result<>{};
}

void resume(Object* self) {
    if (Thread* target = Thread::of(self)) {
        vm.scheduler.resume(*target);
    }
}

// Java has set the interrupt status. It also counts as an unpark.
void interrupt(Object* self) {
    if (Thread* target = Thread::of(self)) {
        target->parkPermit = true;
        target->wake();
    }
}

const NativeClass natives{threadName,
                          {native<currentThread>("currentThread"), native<yield>("yield"), native<yield>("onSpinWait"),
                           native<sleep>("sleep"), native<start>("start0"), native<markTerminated>("vm$markTerminated"),
                           native<holdsLock>("holdsLock"), native<getThreads>("getThreads"),
                           native<snapshot>("vm$snapshot"), native<stop>("stop0"), native<suspend>("suspend0"),
                           native<resume>("resume0"), native<interrupt>("interrupt0")}};
const NativeClass managementNatives{"sun/management/ThreadImpl", {native<getThreads>("getThreads")}};

} // namespace
} // namespace rebrew
