#include "runtime/scheduler.h"

#include <algorithm>

#include "runtime/compiler.h"
#include "runtime/exceptions.h"
#include "runtime/fuel.h"
#include "runtime/inspector.h"
#include "runtime/monitors.h"
#include "runtime/roots.h"
#include "runtime/statistics.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

// Even a thread that runs alone unwinds this often, since the engine replaces a Wasm function with
// its optimised code only between calls.
constexpr double sliceMillis = 4;
constexpr i32 ticksPerClockReading = 20000;
constexpr i32 ticksPerSwitch = 200;
constexpr u32 threadIds = 1 << 20;
// Our frames can be this much larger than those of HotSpot's compiled code.
constexpr size_t stackScale = 4;

// A stop waits while the thread is on its way into a monitor, and until it has entered its `run`.
bool stopIsDue(const Thread& thread) {
    return thread.pendingStop != nullptr && thread.attempt.monitor == nullptr && !thread.top->isFirst();
}

void recordCollection(double millis) {
    statistics.heapBytesAfterCollection = heap.usedBytes();
    if (statistics.logsCollections) {
        vm.host->log(concat("[gc] ", statistics.heapBytes.value >> 10, "K->", heap.usedBytes() >> 10, "K ",
                            static_cast<u64>(millis * 1000), "us"));
    }
}

} // namespace

bool sliceIsOver() {
    Scheduler& scheduler = vm.scheduler;
    const Thread* const nextBefore = scheduler.runnable_.first();
    scheduler.readClock();
    // A thread whose sleep has ended should not wait for the rest of a busy one's slice.
    scheduler.yielding_ |= scheduler.now_ >= scheduler.sliceEnd_ || scheduler.runnable_.first() != nextBefore;
    return scheduler.yielding_ || heap.collectionWanted || execution.thread->pendingStop != nullptr;
}

Abrupt Thread::block(WaitQueue* queue, double deadline, ThreadStatus status) {
    blocked_ = true;
    wakeAt_ = deadline;
    if (queue != nullptr) {
        queue->append(*this);
    }
    if (deadline != never) {
        vm.scheduler.timers_.emplace(deadline, this);
    }
    setStatus(status);
    if (status != ThreadStatus::Runnable && status != ThreadStatus::Blocked) {
        thread_usage::waitedCount(object)++;
    }
    return unwind();
}

void Thread::wake() {
    if (!blocked_) {
        return;
    }
    blocked_ = false;
    const bool waitedForHost = queue_ != nullptr && queue_->source() == WaitQueue::Source::Host;
    if (queue_ != nullptr) {
        queue_->remove(*this);
    }
    if (wakeAt_ != never) {
        vm.scheduler.timers_.erase({wakeAt_, this});
    }
    setStatus(ThreadStatus::Runnable);
    vm.scheduler.makeRunnable(*this);
    // What the host brings is input or a script's call, which must not wait for the turns of busy threads.
    WaitQueue& runnable = vm.scheduler.runnable_;
    while (waitedForHost && vm.options.fuel == 0 && queue_ == &runnable && runnable.first() != this) {
        Thread& overtaken = *runnable.first();
        runnable.remove(overtaken);
        runnable.append(overtaken);
    }
}

void Scheduler::makeRunnable(Thread& thread) {
    if (!thread.blocked_ && !thread.suspended && thread.queue_ == nullptr && &thread != execution.thread) {
        runnable_.append(thread);
    }
}

Thread* Scheduler::createThread(Object* threadObject) {
    if (threads.size() >= vm.options.maxThreads) {
        return nullptr;
    }
    const bool wrapped = nextId_ >= threadIds;
    const auto isTaken = [&](u32 id) {
        return id == 0 || (wrapped && std::ranges::any_of(threads, [&](auto& other) { return other->id == id; }));
    };
    while (isTaken(nextId_ % threadIds)) {
        nextId_++;
    }
    Thread& thread = *threads.emplace_back(std::make_unique<Thread>(threadObject, nextId_++ % threadIds));
    setStackSize(thread, 0);
    makeRunnable(thread);
    return &thread;
}

void Scheduler::setStackSize(Thread& thread, u64 bytes) {
    constexpr u64 least = u64{128} << 10;
    const u64 asked = bytes != 0 ? bytes : vm.options.stackBytes;
    thread.maxStackBytes_ = std::clamp(asked, least, std::max(least, heap.limitBytes() / stackScale)) * stackScale;
}

void Scheduler::suspend(Thread& thread) {
    thread.suspended = true;
    if (thread.queue_ == &runnable_) {
        runnable_.remove(thread);
    }
}

void Scheduler::resume(Thread& thread) {
    thread.suspended = false;
    makeRunnable(thread);
}

void Scheduler::requestYield() {
    yielding_ = true;
    fuelMeter.endTurn();
}

void Scheduler::exit(int code) {
    exited_ = true;
    exitCode_ = code;
}

Abrupt Scheduler::collectFor(u64 bytes) {
    request_ = Request::Collection;
    requestedBytes_ = bytes;
    return Thread::unwind();
}

void Scheduler::readClock() {
    execution.ticks = ticksPerClockReading;
    now_ = vm.host->monotonicMillis();
    while (!timers_.empty() && timers_.begin()->first <= now_) {
        timers_.begin()->second->wake();
    }
}

RunOutcome Scheduler::run(double budgetMillis) {
    readClock();
    budgetEnd_ = now_ + budgetMillis;
    while (!exited_ && !fuelMeter.isExhausted()) {
        if (runnable_.first() == nullptr) {
            readClock();
        }
        Thread* thread = fuelMeter.holder() != nullptr ? fuelMeter.holder() : runnable_.first();
        if (thread == nullptr || thread->blocked_) {
            return idleOutcome();
        }
        runnable_.remove(*thread);
        runSlice(*thread);
        if (now_ >= budgetEnd_ && !exited_) {
            return {};
        }
    }
    return {.state = fuelMeter.isExhausted() ? RunOutcome::State::OutOfFuel : RunOutcome::State::Exited,
            .exitCode = exitCode_};
}

RunOutcome Scheduler::idleOutcome() const {
    if (!timers_.empty()) {
        return {.state = RunOutcome::State::Idle, .wakeInMillis = timers_.begin()->first - now_};
    }
    const bool hostMayWake = std::ranges::any_of(threads, [](const auto& thread) {
        return thread->queue_ != nullptr && thread->queue_->source() == WaitQueue::Source::Host;
    });
    return {.state = hostMayWake ? RunOutcome::State::Idle : RunOutcome::State::Deadlock};
}

void Scheduler::runSlice(Thread& thread) {
    fuelMeter.enter(thread);
    execution.thread = &thread;
    execution.lockWord = lockWordOf(thread.id);
    sliceEnd_ = std::min(now_ + sliceMillis, budgetEnd_);
    yielding_ = false;
    statistics.chargedUntilMillis = std::max(statistics.chargedUntilMillis, now_);
    bool ended = false;
    do {
        prepare(thread);
        interpreter_(thread);
        ended = std::exchange(execution.signal, Signal::None) != Signal::Unwind;
        if (ended) {
            break;
        }
        // Before collecting, so that the top frame lies wholly inside the stack.
        thread.fitStack();
        if (request_ != Request::None || heap.collectionWanted) {
            collect(thread);
        }
        if (vm.compiler != nullptr) {
            vm.compiler->betweenSlices();
        }
        if (fuelMeter.hasRunOut(thread)) {
            requestYield();
        }
        execution.ticks -= ticksPerSwitch;
        if (execution.ticks <= 0) {
            sliceIsOver();
        }
    } while (!thread.blocked_ && !thread.suspended && !yielding_ && !exited_);
    execution.thread = nullptr;
    if (ended || !keepsTurn(thread)) {
        fuelMeter.endTurn();
    }
    // The clock is not read at each switch, so short turns are only sampled.
    thread_usage::chargeTurn(thread.object, now_);
    if (ended) {
        retire(thread);
    } else {
        makeRunnable(thread);
    }
}

bool Scheduler::keepsTurn(const Thread& thread) const {
    return !exited_ && !thread.suspended && (!thread.blocked_ || thread.queue_ == &vm.libraryArrivals);
}

// Whatever this throws, the interpreter delivers before anything else can happen.
void Scheduler::prepare(Thread& thread) {
    // The frame that does not fit shows in the trace, but its handlers are not yet in force.
    if (!thread.fitStack() && thread.exception == nullptr && thread.top->pc == thread.top->method->entry) {
        (void)thread.raise("java/lang/StackOverflowError");
        thread.pop();
    }
    if (stopIsDue(thread) && thread.exception == nullptr) {
        thread.exception = std::exchange(thread.pendingStop, nullptr);
        thread.attempt = {};
    }
    execution.signal = Signal::None;
    execution.stackLimit = thread.stackLimit();
}

void Scheduler::collect(Thread& thread) {
    const double start = vm.host->monotonicMillis();
    const Request request = std::exchange(request_, Request::None);
    const u64 bytes = std::exchange(requestedBytes_, 0);
    heap.defersWeakness = fuelMeter.isOn() && request != Request::FullCollection;
    if (request != Request::FullCollection && heap.tryMarkingStep(bytes)) {
        endPause(start);
        return;
    }
    statistics.heapBytes.set(heap.usedBytes());
    MachineRoots roots;
    if (inspector != nullptr) {
        inspector->collectionStarting();
    }
    releaseIdleMonitors();
    if (request == Request::FullCollection) {
        heap.collectFully(roots, false);
    } else if (!heap.collectFor(bytes, roots, start) && !thread.blocked_ && thread.attempt.monitor == nullptr) {
        // A thread in the middle of a wait has asked for no memory, and must finish what it began.
        thread.attempt = {};
        (void)thread.raise(errors::OutOfMemory, "Java heap space");
        execution.signal = Signal::None;
    }
    if (heap.clearedReferences != nullptr) {
        referenceHandlers.wakeAll();
    }
    if (!heap.readyToFinalize.empty() && !heap.defersWeakness) {
        finalizers.wakeAll();
    }
    endPause(start);
    recordCollection(now_ - start);
    if (inspector != nullptr) {
        inspector->collectionEnded(now_ - start);
    }
}

void Scheduler::endPause(double start) {
    now_ = vm.host->monotonicMillis();
    longestPauseMillis = std::max(longestPauseMillis, now_ - start);
    statistics.collectionMillis += now_ - start;
    // Even then the thread goes on for a moment, so that it has the room before any other does.
    if (now_ >= sliceEnd_) {
        execution.ticks = std::min(execution.ticks, 2 * ticksPerSwitch);
    }
}

void Scheduler::retire(Thread& thread) {
    thread.detach();
    std::erase_if(threads, [&](const auto& other) { return other.get() == &thread; });
    threadEnded.wakeAll();
}

} // namespace rebrew
