// Straight steps along a quadratic or cubic curve, in fixed point.
#pragma once

#include "graphics/curve.h"

namespace rebrew::graphics {

constexpr i32 subpixelBits = 10;
constexpr i32 subpixels = 1 << subpixelBits;

// Coordinates beyond what any surface reaches are limited, so that their differences fit in 32 bits.
inline Point<i32> toSubpixels(Point<float> point) {
    const auto convert = [](float value) { return std::clamp(truncate(value * subpixels), -(1 << 29), 1 << 30); };
    return {convert(point.x), convert(point.y)};
}

// The parameters between 0 and 1 at which a curve turns back along either axis, in ascending order.
class TurningPoints {
public:
    explicit TurningPoints(const Curve& curve);

    [[nodiscard]] std::span<const double> parameters() const { return {parameters_, count_}; }

private:
    void addRoots(double a, double b, double c);
    void add(double parameter);

    double parameters_[4] = {};
    size_t count_ = 0;
};

class StepSink {
public:
    virtual void step(Point<i32> from, Point<i32> to) = 0;

protected:
    ~StepSink() = default;
};

// The most pixels that a curve given to stepAlong may span.
inline float maxSteppedSize(const Curve& curve) { return curve.degree == 2 ? 1024 : 256; }

// The curve does not turn back.
void stepAlong(const Curve& curve, StepSink& sink);

} // namespace rebrew::graphics
