// Paths under a thin stroke and a plain colour. Here whole coordinates are the centres of pixels, and a filled shape
// takes the same steps along a curve as its outline does, so that the two meet.
#pragma once

#include "graphics/curve.h"
#include "graphics/pen.h"
#include "graphics/scanner.h"

namespace rebrew::graphics {

// The arrays of a java.awt.geom.Path2D.Float. It ends early if the points run out.
struct Path {
    std::span<const Segment> segments;
    std::span<const Point<float>> points;
    Point<float> offset;
};

void strokeThinPath(const Pen& pen, const Path& path);

// Returns false, and draws nothing, if the path has too many edges.
bool fillThinPath(const Pen& pen, const Path& path, WindingRule rule);

} // namespace rebrew::graphics
