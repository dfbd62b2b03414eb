// Fuel is a count of a program's work that is the same on every run and in both tiers: one for each bytecode, charged
// as its block starts (Op::Charge), and what bulk natives report.
//
// Nothing that differs between runs may then decide what runs next. So threads take turns by fuel, and a turn ends only
// where a Charge checks it, or when its thread blocks or yields. Unwinding for the clock or the collector, or waiting
// for a download, only pauses it. Weak references and finalizers wait for System.gc() or for a full heap.
#pragma once

#include "runtime/thread.h"

namespace rebrew {

class FuelMeter {
public:
    // With a limit of 0, nothing is metered.
    void start(u64 limit);

    [[nodiscard]] bool isOn() const { return limit_ != 0; }
    [[nodiscard]] u64 used() const { return isOn() ? granted_ - static_cast<u64>(execution.fuel) : 0; }
    [[nodiscard]] bool isExhausted() const { return holder_ == nullptr && used() > limit_; }
    // The thread whose turn is paused, which must be the next to run.
    [[nodiscard]] Thread* holder() const { return holder_; }

    // Before each slice.
    void enter(Thread& thread);
    // Whether the thread, which has unwound, stands at the end of its turn.
    [[nodiscard]] bool hasRunOut(const Thread& thread) const;
    void endTurn() { holder_ = nullptr; }

private:
    u64 limit_ = 0;
    // In all turns so far, the current one included.
    u64 granted_ = 0;
    Thread* holder_ = nullptr;
};

extern constinit FuelMeter fuelMeter;

} // namespace rebrew
