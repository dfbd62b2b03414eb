#include "runtime/fuel.h"

#include <algorithm>

namespace rebrew {

constinit FuelMeter fuelMeter;

void FuelMeter::start(u64 limit) {
    limit_ = limit;
    granted_ = 0;
    execution.fuel = 0;
    holder_ = nullptr;
}

void FuelMeter::enter(Thread& thread) {
    // Each turn ends with unwinding, which this much work makes up for.
    constexpr u64 turnFuel = 1'000'000;
    if (!isOn() || holder_ != nullptr) {
        return;
    }
    const u64 before = used();
    execution.fuel = static_cast<i32>(std::min(turnFuel, limit_ - before));
    granted_ = before + execution.fuel;
    holder_ = &thread;
}

bool FuelMeter::hasRunOut(const Thread& thread) const {
    const Instruction& next = *thread.top->pc;
    return isOn() && execution.fuel < 0 && thread.exception == nullptr && next.op == Op::Charge && next.c != 0;
}

} // namespace rebrew
