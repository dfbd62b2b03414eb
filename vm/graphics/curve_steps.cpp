#include "graphics/curve_steps.h"

#include <cmath>
#include <cstdlib>
#include <functional>

namespace rebrew::graphics {
namespace {

// One coordinate of each of a curve's points.
struct Controls {
    float at[4] = {};

    Controls(const Curve& curve, float Point<float>::* axis) {
        for (i32 index = 0; index <= curve.degree; index++) {
            at[index] = curve.points[index].*axis;
        }
    }

    [[nodiscard]] float secondDifference() const { return at[0] - 2 * at[1] + at[2]; }
    [[nodiscard]] float thirdDifference() const { return -at[0] + 3 * at[1] - 3 * at[2] + at[3]; }
};

// Passes on the steps to successive points, none of which may overshoot the curve's end.
class Walk {
public:
    Walk(const Curve& curve, StepSink& sink)
        : sink_(sink), start_(toSubpixels(curve.start())), end_(toSubpixels(curve.end())), current_(start_) {}

    void stepTo(i64 offsetX, i64 offsetY) {
        const auto limit = [](i32 start, i64 offset, i32 end) {
            return static_cast<i32>(end < start ? std::max<i64>(start + offset, end)
                                                : std::min<i64>(start + offset, end));
        };
        const Point<i32> next = {limit(start_.x, offsetX, end_.x), limit(start_.y, offsetY, end_.y)};
        sink_.step(current_, next);
        current_ = next;
    }

    void finish() { sink_.step(current_, end_); }

private:
    StepSink& sink_;
    Point<i32> start_;
    Point<i32> end_;
    Point<i32> current_;
};

// A quadratic bends evenly, so it is evaluated at equal steps: four, or as many more as keep each nearly straight.
void stepAlongQuadratic(const Controls& x, const Controls& y, Walk& walk) {
    const auto coefficients = [](const Controls& axis) {
        return std::pair<i64, i64>{truncate(axis.secondDifference() * 128),
                                   truncate((-2 * axis.at[0] + 2 * axis.at[1]) * 512)};
    };
    const auto [squareX, linearX] = coefficients(x);
    const auto [squareY, linearY] = coefficients(y);
    i32 doublings = 0;
    while (2 * std::max(std::abs(squareX), std::abs(squareY)) >> (2 * doublings) > 1 << 13) {
        doublings++;
    }
    const i32 shift = 1 + 2 * doublings;
    for (i64 step = 1; step < 4 << doublings; step++) {
        walk.stepTo((squareX * step + (linearX << doublings)) * step >> shift,
                    (squareY * step + (linearY << doublings)) * step >> shift);
    }
}

// Adaptive forward differencing (Lien, Shantz and Pratt) along one axis. It starts at eight steps to the curve, with
// 16 bits of fraction; halving the step adds three more, so that it loses nothing.
struct Differences {
    i64 value = 0;
    i64 first;
    i64 second;
    i64 third;

    explicit Differences(const Controls& axis) {
        const float* at = axis.at;
        const i64 cubic = truncate(axis.thirdDifference() * 128);
        const i64 twiceSquare = truncate((3 * at[0] - 6 * at[1] + 3 * at[2]) * 2048);
        const i64 linear = truncate((-3 * at[0] + 3 * at[1]) * 8192);
        first = cubic + (twiceSquare >> 1) + linear;
        third = 6 * cubic;
        second = third + twiceSquare;
    }

    void advance() {
        value += first;
        first += second;
        second += third;
    }

    void halveStep() {
        value *= 8;
        second = 2 * second - third;
        first = 4 * first - (second >> 1);
    }

    void doubleStep() {
        value >>= 3;
        first = (first >> 2) + (second >> 3);
        second = (second + third) >> 1;
    }
};

void stepAlongCubic(Differences x, Differences y, Walk& walk) {
    constexpr i32 mostHalvings = 8;
    i32 halvings = 0;
    const auto within = [&](i64 a, i64 b, i64 halfPixels) {
        return std::max(std::abs(a), std::abs(b)) <= halfPixels << (15 + 3 * halvings);
    };
    for (i32 remaining = 8;;) {
        for (; !within(x.second, y.second, 8) && halvings < mostHalvings; halvings++, remaining *= 2) {
            x.halveStep();
            y.halveStep();
        }
        for (; halvings > 0 && remaining % 2 == 0 && within(x.first, y.first, 1); halvings--, remaining /= 2) {
            x.doubleStep();
            y.doubleStep();
        }
        if (--remaining == 0) {
            return;
        }
        x.advance();
        y.advance();
        const i32 shift = 16 - subpixelBits + 3 * halvings;
        walk.stepTo(x.value >> shift, y.value >> shift);
    }
}

} // namespace

TurningPoints::TurningPoints(const Curve& curve) {
    for (const auto axis : {&Point<float>::x, &Point<float>::y}) {
        const Controls controls(curve, axis);
        const float* at = controls.at;
        const float* end = at + curve.degree + 1;
        if (std::is_sorted(at, end) || std::is_sorted(at, end, std::greater<>())) {
            continue;
        }
        if (curve.degree == 2) {
            addRoots(0, controls.secondDifference(), at[1] - at[0]);
        } else {
            addRoots(controls.thirdDifference(), 2 * controls.secondDifference(), at[1] - at[0]);
        }
    }
}

// Solves a t^2 + b t + c = 0 in the form that avoids cancellation. A division by zero gives nothing in range.
void TurningPoints::addRoots(double a, double b, double c) {
    if (a == 0) {
        add(-c / b);
        return;
    }
    const double root = std::sqrt(b * b - 4 * a * c);
    const double q = (b < 0 ? b - root : b + root) / -2;
    add(q / a);
    if (root != 0) {
        add(c / q);
    }
}

void TurningPoints::add(double parameter) {
    if (parameter > 0 && parameter < 1) {
        size_t place = count_++;
        for (; place > 0 && parameters_[place - 1] > parameter; place--) {
            parameters_[place] = parameters_[place - 1];
        }
        parameters_[place] = parameter;
    }
}

void stepAlong(const Curve& curve, StepSink& sink) {
    const Controls x(curve, &Point<float>::x);
    const Controls y(curve, &Point<float>::y);
    Walk walk(curve, sink);
    if (curve.degree == 2) {
        stepAlongQuadratic(x, y, walk);
    } else {
        stepAlongCubic(Differences(x), Differences(y), walk);
    }
    walk.finish();
}

} // namespace rebrew::graphics
