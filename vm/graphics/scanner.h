#pragma once

#include <vector>

#include "graphics/geometry.h"

namespace rebrew::graphics {

// Numbered as in java.awt.geom.PathIterator.
enum class WindingRule : u8 { EvenOdd, NonZero };

// Turns a shape's edges into the runs of pixels inside it, from top to bottom and left to right.
class Scanner {
public:
    static constexpr size_t maxEdges = 1 << 21;
    static constexpr int fractionBits = 31;

    // Crosses the rows from `top` up to `bottom`: at column `x >> fractionBits` in the first, and `step` on in each
    // next.
    struct Edge {
        i64 x;
        i64 step;
        i32 top;
        i32 bottom;
        i32 winding;
        // Set by `add`.
        u32 number = 0;

        [[nodiscard]] i64 column() const { return x >> fractionBits; }
    };

    Box clip;
    WindingRule rule = WindingRule::EvenOdd;

    // All edges come before the first span. Those that lie right of the clip may be left out.
    void add(const Edge& edge);
    // Whether the shape had more than maxEdges edges, and so cannot be drawn.
    [[nodiscard]] bool overflowed() const { return overflowed_; }

    bool next(Box& span);
    void skipDownTo(i32 y);

private:
    bool nextRow();

    // Once scanning starts, edges_[0, active_) cross the current row in order, and edges_[waiting_, ...) start below.
    std::vector<Edge> edges_;
    size_t active_ = 0;
    size_t waiting_ = 0;
    size_t cursor_ = 0;
    i32 row_ = 0;
    bool started_ = false;
    bool overflowed_ = false;
};

} // namespace rebrew::graphics
