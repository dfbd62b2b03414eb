#pragma once

#include "support/types.h"

namespace rebrew {

// Bounds an analysis whose cost a hostile class could make grow much faster than its size.
// A step is about one slot or one table entry visited, or four bytes kept.
class WorkBudget {
public:
    explicit WorkBudget(i64 steps) : remaining_(steps) {}

    // False once the budget is gone.
    bool spend(size_t steps) {
        remaining_ -= static_cast<i64>(steps);
        return !exhausted();
    }
    [[nodiscard]] bool exhausted() const { return remaining_ < 0; }

private:
    i64 remaining_;
};

} // namespace rebrew
