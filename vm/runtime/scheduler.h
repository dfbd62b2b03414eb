#pragma once

#include <set>

#include "runtime/thread.h"

namespace rebrew {

struct RunOutcome {
    enum class State : u8 {
        // The budget is spent; call again soon.
        Runnable,
        // Call again after `wakeInMillis`, or sooner if the host has woken a thread.
        Idle,
        // Every thread waits for another, with no time limit.
        Deadlock,
        Exited,
        OutOfFuel,
    };

    State state = State::Runnable;
    double wakeInMillis = never;
    int exitCode = 0;
};

// Runs the threads in turn, and does between their slices whatever needs plain frames: collecting,
// growing a stack, and delivering Thread.stop.
class Scheduler {
public:
    // Runs the thread until its first frame returns, or the signal says Unwind.
    using Interpreter = void (*)(Thread& thread);

    std::vector<std::unique_ptr<Thread>> threads;
    // Woken whenever a thread ends.
    WaitQueue threadEnded;
    // Woken after a collection that left them work.
    WaitQueue referenceHandlers;
    WaitQueue finalizers;
    double longestPauseMillis = 0;

    void setInterpreter(Interpreter interpreter) { interpreter_ = interpreter; }

    // The caller pushes its first frame. Null at the limit on threads.
    Thread* createThread(Object* threadObject);
    // As the Thread constructor's argument: 0 means -Xss.
    static void setStackSize(Thread& thread, u64 bytes);
    RunOutcome run(double budgetMillis);

    // Collects, and runs the instruction again; or throws OutOfMemoryError there, if `bytes` do not fit.
    Abrupt collectFor(u64 bytes);
    // These three take effect when the running thread next unwinds.
    void requestFullCollection() { request_ = Request::FullCollection; }
    void requestYield();
    void exit(int code);

    void suspend(Thread& thread);
    void resume(Thread& thread);
    [[nodiscard]] bool othersAreRunnable() const { return runnable_.first() != nullptr; }
    [[nodiscard]] bool hasExited() const { return exited_; }

private:
    friend class Thread;
    friend bool sliceIsOver();

    enum class Request : u8 { None, Collection, FullCollection };

    void runSlice(Thread& thread);
    void prepare(Thread& thread);
    [[nodiscard]] bool keepsTurn(const Thread& thread) const;
    void collect(Thread& thread);
    void endPause(double start);
    void retire(Thread& thread);
    void makeRunnable(Thread& thread);
    void readClock();
    [[nodiscard]] RunOutcome idleOutcome() const;

    Interpreter interpreter_ = nullptr;
    // Without the running thread.
    WaitQueue runnable_;
    std::set<std::pair<double, Thread*>> timers_;
    u32 nextId_ = 1;

    double now_ = 0;
    double budgetEnd_ = 0;
    double sliceEnd_ = 0;
    bool yielding_ = false;
    Request request_ = Request::None;
    u64 requestedBytes_ = 0;
    bool exited_ = false;
    int exitCode_ = 0;
};

} // namespace rebrew
