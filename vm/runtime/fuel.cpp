#include "runtime/fuel.h"

#include <algorithm>
#include <utility>

namespace rebrew {

constinit FuelMeter fuelMeter;

namespace {

// A turn ends with unwinding, and with compiled code entered anew. So while one thread has every turn, they grow.
constexpr u64 shortestTurn = 1'000'000;
constexpr u64 longestTurn = 8 * shortestTurn;
u64 turnFuel = shortestTurn;
u32 lastThreadId = 0;

} // namespace

void FuelMeter::start(u64 limit) {
    limit_ = limit;
    granted_ = 0;
    execution.fuel = 0;
    holder_ = nullptr;
}

void FuelMeter::enter(Thread& thread) {
    if (!isOn() || holder_ != nullptr) {
        return;
    }
    const bool goesOn = std::exchange(lastThreadId, thread.id) == thread.id && execution.fuel < 0;
    turnFuel = goesOn ? std::min(turnFuel * 2, longestTurn) : shortestTurn;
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
