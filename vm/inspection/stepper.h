#pragma once

#include <deque>

#include "inspection/scene.h"

namespace rebrew {

// Keeps a moment for each step of the program, and a cursor on one of them. Moving the cursor past the newest lets
// the program run. Going back only moves the cursor, so it needs nothing of the program: not a repeatable clock,
// input or order of threads.
class Stepper {
public:
    enum class Unit : u8 { Instruction, Into, Over, Out, Breakpoint };
    enum class Reason : u8 { Step, Breakpoint, Pause, Start, End };

    struct Breakpoint {
        std::string file;
        int line;
    };

    Camera camera;
    std::vector<Breakpoint> breakpoints;

    // With a `thread` of 0, follows that of the cursor.
    void move(Unit unit, bool backwards, u32 thread);
    void pause();
    // The program has exited, or is deadlocked. True while the cursor has yet to move past that.
    bool holdEnd(bool isDeadlock);
    Result<> step(Thread& thread);
    // Writes a field "stop" if the cursor has come to rest since the last call.
    void report(Json& json);

private:
    struct Goal {
        Unit unit = Unit::Breakpoint;
        bool backwards = false;
        u32 thread = 0;
        u32 depth = 0;
    };

    [[nodiscard]] bool isBreakpoint(const Place& place) const;
    [[nodiscard]] bool reachesGoal(const Moment& moment) const;
    bool tryToStopAt(size_t index);
    void stopAt(size_t index, Reason reason);
    void record(Thread& thread);
    void recordWaitingThreads();
    void append(Moment moment);

    std::deque<Moment> history_;
    size_t historyBytes_ = 0;
    u64 forgotten_ = 0;
    u32 collectionsAtScene_ = 0;

    Goal goal_;
    // Set while the program is stopped.
    std::optional<size_t> cursor_;
    std::optional<Reason> news_;
    bool hasEnded_ = false;
    // The threads whose steps were recorded and then blocked, and so will come again.
    std::unordered_set<u32> heldThreads_;
    WaitQueue stopped_{WaitQueue::Source::Host};
};

} // namespace rebrew
