#pragma once

#include "graphics/curve.h"
#include "graphics/scanner.h"

namespace rebrew::graphics {

// Collects a shape's outline for a Scanner that takes the pixels whose centres lie inside. This is the rasteriser of
// polygons, wide strokes, clips and every shape that is painted or blended.
class ShapeSpans {
public:
    // With `snapped`, each end point moves to a quarter of a pixel past a pixel's corner, as STROKE_NORMALIZE asks.
    explicit ShapeSpans(bool snapped) : snapped_(snapped) {}

    // Its clip is set before the first segment.
    Scanner& scanner() { return scanner_; }

    void add(Segment segment, const Point<float>* points);
    void addPolygon(std::span<const i32> xs, std::span<const i32> ys, Point<i32> offset);
    // Holds every point given so far.
    [[nodiscard]] Box bounds() const;

private:
    void snap(Curve& curve);
    void flatten(Curve curve, i32 depth);
    void addEdge(Point<float> from, Point<float> to);

    Scanner scanner_;
    bool snapped_;
    bool empty_ = true;
    Extent extent_ = {};
    Point<float> current_ = {};
    Point<float> subpathStart_ = {};
    // How far snapping moved the current point.
    Point<float> nudge_ = {};
};

} // namespace rebrew::graphics
