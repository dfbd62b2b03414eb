#include "graphics/parallelogram.h"

#include <cmath>

namespace rebrew::graphics {
namespace {

i32 nearest(double value) { return roundDown(value + 0.5); }

Box pixelsOf(const Parallelogram& shape) {
    const Point<double> low = shape.lowest();
    const Point<double> high = shape.highest();
    return {nearest(low.x), nearest(low.y), nearest(high.x), nearest(high.y)};
}

struct Side {
    Point<double> start;
    double slope;
    i32 top;
    i32 bottom;

    // With 32 bits of fraction: its whole part is the first column whose centre is not left of the side.
    [[nodiscard]] i64 crossing(i32 row) const {
        return advance(toFixed32(start.x + slope * (row + 0.5 - start.y)), (i64{1} << 31) - 1);
    }
};

// Writes the two left sides of an upright shape at `left`, and the two right ones at `right`. A shape's borders take
// their slopes from it, so that they stay parallel.
void listSides(const Parallelogram& border, const Parallelogram& shape, Side* left, Side* right) {
    const auto slopeOf = [](Point<double> side) { return side.y == 0 ? 0 : side.x / side.y; };
    const double bottom = border.corner.y + border.first.y + border.second.y;
    const auto list = [&](Side* sides, Point<double> upper, double upperSlope, double lowerSlope) {
        const Point<double> bend = border.corner + upper;
        sides[0] = {border.corner, upperSlope, nearest(border.corner.y), nearest(bend.y)};
        sides[1] = {bend, lowerSlope, nearest(bend.y), nearest(bottom)};
    };
    list(left, border.first, slopeOf(shape.first), slopeOf(shape.second));
    list(right, border.second, slopeOf(shape.second), slopeOf(shape.first));
}

// The sides are in order from left to right. Fills between alternate ones, in bands where none starts or ends.
void fillBetween(const Pen& pen, const Box& area, std::span<const Side> sides) {
    for (i32 top = area.top; top < area.bottom;) {
        const Side* crossing[8];
        size_t count = 0;
        i32 bottom = area.bottom;
        for (const Side& side : sides) {
            if (top < side.bottom) {
                bottom = std::min(bottom, top < side.top ? side.top : side.bottom);
                if (top >= side.top) {
                    crossing[count++] = &side;
                }
            }
        }
        for (size_t index = 0; index + 1 < count; index += 2) {
            i64 left = crossing[index]->crossing(top);
            i64 right = crossing[index + 1]->crossing(top);
            const i64 leftStep = toFixed32(crossing[index]->slope);
            const i64 rightStep = toFixed32(crossing[index + 1]->slope);
            for (i32 y = top; y < bottom; y++) {
                pen.fill(area & Box{static_cast<i32>(left >> 32), y, static_cast<i32>(right >> 32), y + 1});
                left = advance(left, leftStep);
                right = advance(right, rightStep);
            }
        }
        top = bottom;
    }
}

bool isHairline(Point<double> width) { return std::sqrt(width.x * width.x + width.y * width.y) <= 1.0001; }

} // namespace

Parallelogram Parallelogram::upright() const {
    Parallelogram shape = *this;
    for (Point<double>* side : {&shape.first, &shape.second}) {
        if (side->y < 0) {
            shape.corner = shape.corner + *side;
            *side = *side * -1;
        }
    }
    if (shape.first.x * shape.second.y > shape.second.x * shape.first.y) {
        std::swap(shape.first, shape.second);
        std::swap(shape.firstPen, shape.secondPen);
    }
    return shape;
}

Point<double> Parallelogram::lowest() const {
    const auto negative = [](Point<double> side) {
        return Point<double>{std::min(side.x, 0.0), std::min(side.y, 0.0)};
    };
    return corner + negative(first) + negative(second);
}

Point<double> Parallelogram::highest() const {
    const auto positive = [](Point<double> side) {
        return Point<double>{std::max(side.x, 0.0), std::max(side.y, 0.0)};
    };
    return corner + positive(first) + positive(second);
}

Parallelogram Parallelogram::outer() const {
    return {corner - (first * firstPen + second * secondPen) * 0.5, first + first * firstPen,
            second + second * secondPen};
}

Parallelogram Parallelogram::inner() const {
    return {outer().corner + first * firstPen + second * secondPen, first - first * firstPen,
            second - second * secondPen};
}

void fillParallelogram(const Pen& pen, const Parallelogram& shape) {
    if (shape.degenerate()) {
        return;
    }
    const Parallelogram upright = shape.upright();
    Side sides[4];
    listSides(upright, upright, sides, sides + 2);
    fillBetween(pen, pixelsOf(upright) & pen.clip(), sides);
}

void strokeParallelogram(const Pen& pen, const Parallelogram& shape) {
    const Parallelogram upright = shape.upright();
    const Parallelogram outer = upright.outer();
    const Box area = pixelsOf(outer) & pen.clip();
    if (upright.hollow() && isHairline(upright.first * upright.firstPen) &&
        isHairline(upright.second * upright.secondPen)) {
        const auto& [corner, first, second, firstPen, secondPen] = upright;
        const Point<double> corners[] = {corner, corner + first, corner + first + second, corner + second};
        const auto pixelAt = [&](i32 index) {
            return Point<i32>{roundDown(corners[index % 4].x), roundDown(corners[index % 4].y)};
        };
        const Pen clipped = pen.within(area);
        for (i32 index = 0; index < 4; index++) {
            clipped.line(pixelAt(index), pixelAt(index + 1), Pen::LastPixel::Omitted);
        }
        return;
    }
    Side sides[8];
    const size_t count = upright.hollow() ? 8 : 4;
    listSides(outer, upright, sides, sides + count - 2);
    if (upright.hollow()) {
        listSides(upright.inner(), upright, sides + 2, sides + 4);
    }
    fillBetween(pen, area, {sides, count});
}

} // namespace rebrew::graphics
