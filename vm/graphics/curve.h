#pragma once

#include "graphics/geometry.h"

namespace rebrew::graphics {

// Numbered as in java.awt.geom.PathIterator. The first four also count their points, but for a move.
enum class Segment : u8 { Move, Line, Quadratic, Cubic, Close };

constexpr i32 pointsOf(Segment segment) {
    return segment == Segment::Close ? 0 : std::max(1, static_cast<i32>(segment));
}

struct Extent {
    Point<float> low;
    Point<float> high;

    void add(Point<float> point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
};

// A Bézier curve of degree one to three.
struct Curve {
    i32 degree;
    Point<float> points[4];

    [[nodiscard]] Point<float> start() const { return points[0]; }
    [[nodiscard]] Point<float> end() const { return points[degree]; }

    [[nodiscard]] Extent extent() const {
        Extent extent = {start(), start()};
        for (i32 index = 1; index <= degree; index++) {
            extent.add(points[index]);
        }
        return extent;
    }

    // These remove the curve's first part and return it. They round differently, even at one half.
    Curve takeHalf() {
        return take([](Point<float> a, Point<float> b) { return (a + b) * 0.5F; });
    }
    Curve takeUpTo(float t) {
        return take([t](Point<float> a, Point<float> b) { return a + (b - a) * t; });
    }

private:
    template <class Between>
    Curve take(Between between) {
        Curve head = {degree, {points[0]}};
        for (i32 round = 1; round <= degree; round++) {
            for (i32 index = 0; index <= degree - round; index++) {
                points[index] = between(points[index], points[index + 1]);
            }
            head.points[round] = points[0];
        }
        return head;
    }
};

} // namespace rebrew::graphics
