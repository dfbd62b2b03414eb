#pragma once

#include <limits>

#include "runtime/frame.h"
#include "support/result.h"
#include "support/text.h"

namespace rebrew {

struct Monitor;

// Why compiled code and nested interpreters are returning early.
enum class Signal : u32 {
    None,
    // Thread::exception is looking for a handler.
    Exception,
    // The scheduler needs control. Each compiled frame writes itself out as interpreter frames.
    Unwind,
    // The code that the interpreter called has written its own frames out, for it to go on with.
    Interpret,
};

// The state of whichever thread is running, at a fixed address for compiled code.
struct Execution {
    Signal signal = Signal::None;
    // Calls and loop turns until the next look at the clock: see `sliceIsOver`.
    i32 ticks = 0;
    Thread* thread = nullptr;
    // The header word of an object that this thread has locked once.
    u32 lockWord = 0;
    // A frame must end at or before this. Beyond it there is always room for a header and arguments.
    u8* stackLimit = nullptr;
    // The same for compiled frames, and lower where the engine's own stack would run out.
    u8* compiledStackLimit = nullptr;
    // How many times the interpreter has entered compiled code that has not yet returned.
    u32 compiledDepth = 0;
    // What is left of the turn's fuel: see runtime/fuel.h.
    i32 fuel = 0;
    // What the running native has charged.
    u64 work = 0;

    // A native whose time grows with its input says so, in bytes or pixels, so that its slice ends on time and it
    // burns fuel.
    void charge(u64 units) {
        work += units;
        chargeTime(units);
    }
    void burnWork() {
        constexpr i64 lowestFuel = -(i64{1} << 30);
        const i64 left = fuel - static_cast<i64>(work / 16);
        fuel = static_cast<i32>(left > lowestFuel ? left : lowestFuel);
    }
    // For work that differs between the tiers, or from run to run.
    void chargeTime(u64 units) {
        ticks = units / 16 < static_cast<u64>(ticks > 0 ? ticks : 0) ? ticks - static_cast<i32>(units / 16) : 0;
    }
};
extern constinit Execution execution;

// Threads that wait for one thing, in order of arrival. Waking is only a hint: a thread runs its
// instruction again, and blocks again if it still must.
class WaitQueue {
public:
    // A thread that waits for the host is not deadlocked.
    enum class Source : u8 { Java, Host };

    constexpr explicit WaitQueue(Source source = Source::Java) : source_(source) {}

    [[nodiscard]] Thread* first() const { return first_; }
    [[nodiscard]] Source source() const { return source_; }
    void wakeFirst();
    void wakeAll();
    void append(Thread& thread);
    void remove(Thread& thread);

private:
    Thread* first_ = nullptr;
    Thread* last_ = nullptr;
    Source source_;
};

// The values of java.lang.Thread.threadStatus.
enum class ThreadStatus : u16 {
    New = 0,
    Terminated = 0x2,
    Runnable = 0x5,
    Sleeping = 0xE1,
    Waiting = 0x191,
    TimedWaiting = 0x1A1,
    Parked = 0x291,
    TimedParked = 0x2A1,
    Blocked = 0x401,
};

constexpr double never = std::numeric_limits<double>::infinity();

inline Slot slotOf(const Object* object) { return addressOf(object); }
inline Slot slotOf(jint value) { return static_cast<Slot>(value); }

class Thread {
public:
    // Up to date whenever the runtime or a native runs.
    Frame* top = nullptr;
    // The java.lang.Thread. This and the next three are roots.
    Object* object = nullptr;
    Object* exception = nullptr;
    // What Thread.stop has sent, until the scheduler throws it.
    Object* pendingStop = nullptr;
    // What a class loader threw, kept for the instruction that asked it, which is about to run again.
    Object* loadFailure = nullptr;
    std::string loadFailureName;

    // Small, and not shared with another live thread.
    u32 id = 0;
    bool daemon = false;
    bool suspended = false;
    bool parkPermit = false;
    // The most that compiled code has wanted beyond the top frame. The stack grows to keep that free.
    u32 spareStackBytes = 0;

    // What a blocking native remembers from one attempt to the next.
    struct Attempt {
        // On the monotonic clock; 0 before the first attempt.
        double deadline = 0;
        // The monitor that it is entering, or waiting on.
        Monitor* monitor = nullptr;
        // In Object.wait, how many times it had entered that.
        u32 entries = 0;
        bool notified = false;
        bool waitIsOver = false;
        // It was woken for the monitor once, and another thread came first.
        bool overtaken = false;
    } attempt;

    Thread(Object* threadObject, u32 threadId);

    // Null unless the java.lang.Thread has been started and has not ended.
    static Thread* of(Object* threadObject);
    // These make a java.lang.Thread alive, as this thread, and end it.
    void attach(Object* threadObject);
    void detach();

    Abrupt raise(Object* throwable) {
        exception = throwable;
        return {};
    }
    // Throws a new instance of a bootstrap class. No constructor runs: see runtime/exceptions.h.
    Abrupt raise(std::string_view className);
    Abrupt raise(std::string_view className, std::string_view message);

    // Pushes a frame for `method`, which is the next to run. A first frame resumes with Retry.
    void push(Method* method, std::span<const Slot> arguments, Resume resume);
    // Pops the top frame, whose caller is interpreted.
    void pop();
    // Runs a void Java method, and then the current instruction again.
    template <class... Arguments>
    Abrupt upcall(Method* method, Arguments... arguments) {
        const std::initializer_list<Slot> slots = {slotOf(arguments)...};
        push(method, slots, Resume::Retry);
        return {};
    }
    // In a native: runs a Java method whose result, or exception, becomes the native's.
    Abrupt tailCall(Method* method, std::span<const Slot> arguments) {
        push(method, arguments, Resume::Advance);
        return {};
    }

    // Stops until the queue wakes it, the deadline (in monotonic milliseconds) passes, or it is
    // interrupted or stopped. Then the instruction runs again.
    Abrupt block(WaitQueue* queue, double deadline = never, ThreadStatus status = ThreadStatus::Runnable);
    void wake();
    // Goes through the scheduler, which leaves no compiled frame, and runs the instruction again.
    static Abrupt unwind() {
        execution.signal = Signal::Unwind;
        return {};
    }
    // In a void native: goes through the scheduler and then returns normally.
    Abrupt unwindAndReturn() {
        top->pc++;
        return unwind();
    }

    // Whether the interrupt status was set, which this clears.
    bool takeInterrupt() const;
    [[nodiscard]] bool isInterrupted() const;
    void setStatus(ThreadStatus status) const;

    // Makes room for the top frame. False when the stack is past its limit all the same.
    bool fitStack();
    [[nodiscard]] u8* stackLimit() const;
    // Below the top frame.
    [[nodiscard]] u32 usedStackBytes() const { return static_cast<u32>(reinterpret_cast<u8*>(top) - stack_.get()); }

private:
    friend class WaitQueue;
    friend class Scheduler;

    std::unique_ptr<u8[]> stack_;
    size_t stackBytes_ = 0;
    size_t maxStackBytes_ = 0;

    bool blocked_ = false;
    double wakeAt_ = never;
    WaitQueue* queue_ = nullptr;
    Thread* previous_ = nullptr;
    Thread* next_ = nullptr;
};

// For a native: `walkStack` over the thread's frames, which charges for each.
template <class Visit>
void walkAndCharge(const Thread& thread, Visit visit) {
    constexpr u64 frameCost = 16;
    walkStack(thread.top, [&](const Activation& activation) {
        execution.charge(frameCost);
        return visit(activation);
    });
}

// Gives the method its register form. One that cannot run becomes a native that throws the reason.
void ensureDecoded(Method& method);

// The calls of a method, or turns of a loop, after which the compiler is asked.
i32 warmUpCount();

// To be called when the ticks run out. Renews them, and says whether to unwind to the scheduler.
bool sliceIsOver();

} // namespace rebrew
