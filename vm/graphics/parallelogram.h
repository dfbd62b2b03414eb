// Transformed rectangles and wide straight lines, which Java2D draws without building a path.
#pragma once

#include "graphics/blender.h"
#include "graphics/pen.h"

namespace rebrew::graphics {

// A corner and the two sides that leave it.
struct Parallelogram {
    Point<double> corner;
    Point<double> first;
    Point<double> second;
    // For an outline: the pen's width along each side, as a fraction of that side.
    double firstPen = 0;
    double secondPen = 0;

    [[nodiscard]] bool degenerate() const { return first == Point<double>{} || second == Point<double>{}; }
    // The same shape from its top corner, with the left side first.
    [[nodiscard]] Parallelogram upright() const;
    [[nodiscard]] Point<double> lowest() const;
    [[nodiscard]] Point<double> highest() const;

    // The two borders of the outline.
    [[nodiscard]] bool hollow() const { return firstPen < 1 && secondPen < 1; }
    [[nodiscard]] Parallelogram outer() const;
    [[nodiscard]] Parallelogram inner() const;
};

void fillParallelogram(const Pen& pen, const Parallelogram& shape);
void strokeParallelogram(const Pen& pen, const Parallelogram& shape);

// These are antialiased, by the exact area that the shape covers of each pixel.
void fillParallelogram(const Brush& brush, const Parallelogram& shape);
void strokeParallelogram(const Brush& brush, const Parallelogram& shape);

} // namespace rebrew::graphics
