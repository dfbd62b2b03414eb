#include "graphics/shape_spans.h"

#include <cmath>

namespace rebrew::graphics {
namespace {

constexpr i32 maxHalvings = 10;

float dot(Point<float> a, Point<float> b) { return a.x * b.x + a.y * b.y; }

// The square of the distance from a point to the segment between two others.
float squaredDistance(Point<float> point, Point<float> start, Point<float> end) {
    const Point<float> chord = end - start;
    const Point<float> fromStart = point - start;
    if (dot(fromStart, chord) <= 0) {
        return dot(fromStart, fromStart);
    }
    const Point<float> toEnd = chord - fromStart;
    const float along = dot(toEnd, chord);
    return dot(toEnd, toEnd) - (along <= 0 ? 0 : along * along / dot(chord, chord));
}

bool isFlat(const Curve& curve) {
    return std::none_of(curve.points + 1, curve.points + curve.degree,
                        [&](Point<float> control) { return squaredDistance(control, curve.start(), curve.end()) > 1; });
}

// The Scanner's fixed point, from a whole part and a fraction in [0, 1].
i64 joinParts(i32 whole, double fraction) {
    return (i64{whole} << Scanner::fractionBits) + truncate(fraction * ((1U << Scanner::fractionBits) - 1));
}

} // namespace

void ShapeSpans::add(Segment segment, const Point<float>* points) {
    if (segment == Segment::Move || segment == Segment::Close) {
        flatten({1, {current_, subpathStart_}}, 0);
        current_ = subpathStart_;
        if (segment == Segment::Close) {
            return;
        }
    }
    Curve curve = {pointsOf(segment), {current_}};
    std::copy_n(points, curve.degree, curve.points + 1);
    if (snapped_) {
        snap(curve);
    }
    if (empty_) {
        extent_ = {curve.end(), curve.end()};
        empty_ = false;
    }
    for (i32 index = 1; index <= curve.degree; index++) {
        extent_.add(curve.points[index]);
    }
    current_ = curve.end();
    if (segment == Segment::Move) {
        subpathStart_ = current_;
    } else {
        flatten(curve, 0);
    }
}

void ShapeSpans::addPolygon(std::span<const i32> xs, std::span<const i32> ys, Point<i32> offset) {
    // Whole coordinates all snap by the same quarter, which is added here once.
    const float quarter = snapped_ ? 0.25F : 0;
    const Point<float> shift = {static_cast<float>(offset.x) + quarter, static_cast<float>(offset.y) + quarter};
    snapped_ = false;
    scanner_.rule = WindingRule::EvenOdd;
    for (size_t index = 0; index < xs.size(); index++) {
        const Point<float> vertex = Point<float>{static_cast<float>(xs[index]), static_cast<float>(ys[index])} + shift;
        add(index == 0 ? Segment::Move : Segment::Line, &vertex);
    }
    add(Segment::Close, nullptr);
}

Box ShapeSpans::bounds() const {
    return {roundDown(extent_.low.x), roundDown(extent_.low.y), roundUp(extent_.high.x), roundUp(extent_.high.y)};
}

// Control points follow the end points beside them.
void ShapeSpans::snap(Curve& curve) {
    const Point<float> end = curve.end();
    const Point<float> snapped = {std::floor(end.x + 0.25F) + 0.25F, std::floor(end.y + 0.25F) + 0.25F};
    const Point<float> nudge = snapped - end;
    curve.points[curve.degree] = snapped;
    if (curve.degree == 2) {
        // The JDK moves this point by the end's vertical nudge on both axes.
        curve.points[1] = curve.points[1] + (nudge_ + Point<float>{nudge.y, nudge.y}) * 0.5F;
    } else if (curve.degree == 3) {
        curve.points[1] = curve.points[1] + nudge_;
        curve.points[2] = curve.points[2] + nudge;
    }
    nudge_ = nudge;
}

void ShapeSpans::flatten(Curve curve, i32 depth) {
    const Box& clip = scanner_.clip;
    const auto [low, high] = curve.extent();
    if (high.y <= static_cast<float>(clip.top) || low.y >= static_cast<float>(clip.bottom) ||
        low.x >= static_cast<float>(clip.right)) {
        return;
    }
    if (high.x <= static_cast<float>(clip.left)) {
        addEdge({high.x, curve.start().y}, {high.x, curve.end().y});
    } else if (depth == maxHalvings || isFlat(curve)) {
        addEdge(curve.start(), curve.end());
    } else {
        flatten(curve.takeHalf(), depth + 1);
        flatten(curve, depth + 1);
    }
}

void ShapeSpans::addEdge(Point<float> from, Point<float> to) {
    const bool rises = from.y > to.y;
    const Point<float> upper = rises ? to : from;
    const Point<float> lower = rises ? from : to;
    const i32 top = roundUp(upper.y - 0.5F);
    const i32 bottom = roundUp(lower.y - 0.5F);
    if (top >= bottom) {
        return;
    }
    const Point<float> delta = lower - upper;
    const double slope = delta.x / delta.y;
    const float x = upper.x + (static_cast<float>(top) + 0.5F - upper.y) * delta.x / delta.y;
    const i32 column = roundUp(x - 0.5F);
    // How far the edge is on its way to the next column.
    const float offset = x - (static_cast<float>(column) - 0.5F);
    scanner_.add({.x = joinParts(column, offset),
                  .step = joinParts(roundDown(slope), slope - std::floor(slope)),
                  .top = top,
                  .bottom = bottom,
                  .winding = rises ? -1 : 1});
}

} // namespace rebrew::graphics
