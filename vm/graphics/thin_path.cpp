#include "graphics/thin_path.h"

#include <optional>

#include "graphics/curve_steps.h"

namespace rebrew::graphics {
namespace {

constexpr i32 halfPixel = subpixels / 2;

template <class T>
struct Range {
    T low;
    T high;
};

enum class Cut : u8 { Untouched, Moved, Outside };

// Slides `end` towards `other` until its coordinate `along` is in range.
template <class T, class Limit>
Cut cutEnd(Point<T>& end, Point<T> other, T Point<T>::* along, T Point<T>::* across, Range<Limit> range) {
    const auto position = static_cast<Limit>(end.*along);
    const auto otherPosition = static_cast<Limit>(other.*along);
    if (position >= range.low && position <= range.high) {
        return Cut::Untouched;
    }
    if (position < range.low ? otherPosition < range.low : otherPosition > range.high) {
        return Cut::Outside;
    }
    const double limit = position < range.low ? range.low : range.high;
    end.*across = static_cast<T>(end.*across +
                                 (limit - end.*along) * (other.*across - end.*across) / (other.*along - end.*along));
    end.*along = static_cast<T>(limit);
    return Cut::Moved;
}

template <class T, class Limit>
struct Window {
    Range<Limit> columns;
    Range<Limit> rows;

    Cut cutToColumns(Point<T>& end, Point<T> other) const {
        return cutEnd(end, other, &Point<T>::x, &Point<T>::y, columns);
    }

    bool cutToRows(Point<T>& from, Point<T>& to) const {
        return cutEnd(from, to, &Point<T>::y, &Point<T>::x, rows) != Cut::Outside &&
               cutEnd(to, from, &Point<T>::y, &Point<T>::x, rows) != Cut::Outside;
    }

    // Returns whether any of the line is left.
    bool cut(Point<T>& from, Point<T>& to) const {
        return cutToRows(from, to) && cutToColumns(from, to) != Cut::Outside && cutToColumns(to, from) != Cut::Outside;
    }

    // What lies left of the window still counts for the winding, so it is flattened against the window's side.
    template <class Emit>
    void cutEdge(Point<T> from, Point<T> to, Emit emit) const {
        if (!cutToRows(from, to)) {
            return;
        }
        const Point<T> entry = from;
        const Point<T> exit = to;
        const auto side = [&](T fromY, T toY) { emit(Point<T>{columns.low, fromY}, Point<T>{columns.low, toY}); };
        if (cutToColumns(from, to) == Cut::Outside) {
            if (from.x < columns.low) {
                side(from.y, to.y);
            }
            return;
        }
        cutToColumns(to, from);
        if (entry.x < columns.low) {
            side(entry.y, from.y);
        }
        emit(from, to);
        if (exit.x < columns.low) {
            side(to.y, exit.y);
        }
    }
};

// Walks a path, and hands its visible parts on as straight steps.
class Tracer : public StepSink {
public:
    void trace(const Path& path) {
        // Empty until the path has a usable point, and again after a move to one that is not.
        std::optional<Point<float>> start;
        Point<float> current = {};
        const auto close = [&] {
            if (start && current != *start) {
                traceLine(current, *start);
                current = *start;
            }
        };
        std::span<const Point<float>> points = path.points;
        for (const Segment segment : path.segments) {
            const i32 count = pointsOf(segment);
            if (segment > Segment::Close || points.size() < static_cast<size_t>(count)) {
                break;
            }
            if (segment == Segment::Close || (fills_ && segment == Segment::Move)) {
                close();
            }
            if (segment == Segment::Move) {
                start.reset();
            }
            Curve curve = {count, {current}};
            std::transform(points.begin(), points.begin() + count, curve.points + 1,
                           [&](Point<float> point) { return point + path.offset; });
            points = points.subspan(count);
            if (segment == Segment::Close || !isUsable(curve.end())) {
                continue;
            }
            if (!start) {
                start = curve.end();
            } else if (count > 1 && std::all_of(curve.points + 1, curve.points + count, isUsable)) {
                traceCurve(curve);
            } else {
                traceLine(current, curve.end());
            }
            current = curve.end();
        }
        if (fills_) {
            close();
        }
    }

protected:
    Tracer(const Box& clip, bool fills) : fills_(fills) {
        // Steps are in 32 bits, ten of them fraction.
        constexpr i32 reach = 1 << 20;
        const Box box = clip & Box{0, 0, reach, reach};
        const auto range = [](i32 low, i32 high) {
            return Range<float>{static_cast<float>(low) - 0.5F, static_cast<float>(high) - 0.5F - 1.0F / subpixels};
        };
        window_ = {range(box.left, box.right), range(box.top, box.bottom)};
    }
    ~Tracer() = default;

    Window<float, float> window_;
    // Whether the steps that come next may leave the window.
    bool nearBorder_ = false;

private:
    // Sums of a few usable coordinates are finite.
    static bool isUsable(Point<float> point) {
        constexpr float most = std::numeric_limits<float>::max() / 4;
        return __builtin_fabsf(point.x) < most && __builtin_fabsf(point.y) < most;
    }

    void traceLine(Point<float> from, Point<float> to) {
        const auto emit = [&](Point<float> a, Point<float> b) { step(toSubpixels(a), toSubpixels(b)); };
        const Point<float> ends[] = {from, to};
        if (fills_) {
            nearBorder_ = false;
            window_.cutEdge(from, to, emit);
        } else if (window_.cut(from, to)) {
            nearBorder_ = from != ends[0] || to != ends[1];
            emit(from, to);
        }
    }

    void traceCurve(Curve curve) {
        double done = 0;
        const TurningPoints turns(curve);
        for (const double turn : turns.parameters()) {
            if (turn > done) {
                traceMonotonic(curve.takeUpTo(static_cast<float>((turn - done) / (1 - done))));
                done = turn;
            }
        }
        traceMonotonic(curve);
    }

    void traceMonotonic(Curve curve) {
        const auto [low, high] = curve.extent();
        const auto& [columns, rows] = window_;
        // Written so that a curve whose splitting gave NaN is dropped too.
        if (!(low.y <= rows.high && high.y >= rows.low && low.x <= columns.high && high.x >= low.x)) {
            return;
        }
        if (high.x < columns.low) {
            if (!fills_) {
                return;
            }
            for (Point<float>& point : curve.points) {
                point.x = columns.low;
            }
        }
        if (std::max(high.x - low.x, high.y - low.y) > maxSteppedSize(curve)) {
            traceMonotonic(curve.takeHalf());
            traceMonotonic(curve);
            return;
        }
        nearBorder_ = low.x <= columns.low || high.x >= columns.high || low.y <= rows.low || high.y >= rows.high;
        stepAlong(curve, *this);
    }

    bool fills_;
};

class Stroker final : public Tracer {
public:
    explicit Stroker(const Pen& pen) : Tracer(pen.clip(), false), pen_(pen) {}

    void step(Point<i32> from, Point<i32> to) override {
        if (from != to && wholePixels(from) == wholePixels(to)) {
            return;
        }
        const bool slanted = from.x != to.x && from.y != to.y;
        Point<i32> first = slanted ? firstPixel(from, to) : nearestPixel(from);
        Point<i32> last = slanted ? firstPixel(to, from) : nearestPixel(to);
        if (nearBorder_) {
            const auto shifted = [](Range<float> range) { return Range<float>{range.low + 0.5F, range.high + 0.5F}; };
            if (!Window<i32, float>{shifted(window_.columns), shifted(window_.rows)}.cut(first, last)) {
                return;
            }
        }
        draw(first, last);
    }

private:
    static Point<i32> wholePixels(Point<i32> point) { return {point.x >> subpixelBits, point.y >> subpixelBits}; }
    static Point<i32> nearestPixel(Point<i32> point) { return wholePixels(point + Point<i32>{halfPixel, halfPixel}); }

    // The pixel nearest to where the line from `end` first meets a row or column of pixel centres.
    static Point<i32> firstPixel(Point<i32> end, Point<i32> other) {
        const Point<i32> cell = wholePixels(end) * subpixels;
        if (cell.x == end.x || cell.y == end.y) {
            return nearestPixel(end);
        }
        const Point<i64> delta = {other.x - end.x, other.y - end.y};
        const Point<i32> wall = {cell.x + (delta.x > 0 ? subpixels : 0), cell.y + (delta.y > 0 ? subpixels : 0)};
        const i64 y = end.y + (wall.x - end.x) * delta.y / delta.x;
        if (y >= cell.y && y <= cell.y + subpixels) {
            return nearestPixel({wall.x, static_cast<i32>(y)});
        }
        return nearestPixel({static_cast<i32>(end.x + (wall.y - end.y) * delta.x / delta.y), wall.y});
    }

    // Where lines share a pixel it is drawn an odd number of times, so that it shows when the pen flips bits.
    void draw(Point<i32> first, Point<i32> last) {
        const auto drawnBefore = [&](Point<i32> pixel) { return pixel == origin_ || pixel == previous_; };
        if (first == last) {
            if (drawnBefore(first)) {
                return;
            }
            pen_.plot(first);
        } else {
            pen_.line(first, last);
            for (const Point<i32> end : {first, last}) {
                if (pen_.flips() && drawnBefore(end)) {
                    pen_.plot(end);
                }
            }
        }
        origin_ = origin_.value_or(first);
        previous_ = last;
    }

    const Pen& pen_;
    std::optional<Point<i32>> origin_;
    std::optional<Point<i32>> previous_;
};

class Filler final : public Tracer {
public:
    explicit Filler(Scanner& scanner) : Tracer(scanner.clip, true), scanner_(scanner) {}

    void step(Point<i32> from, Point<i32> to) override {
        if (!nearBorder_) {
            addEdge(from, to);
            return;
        }
        const Point<i32> low = toSubpixels({window_.columns.low, window_.rows.low});
        const Point<i32> high = toSubpixels({window_.columns.high, window_.rows.high});
        Window<i32, i32>{{low.x, high.x}, {low.y, high.y}}.cutEdge(from, to,
                                                                   [&](Point<i32> a, Point<i32> b) { addEdge(a, b); });
    }

private:
    void addEdge(Point<i32> from, Point<i32> to) {
        const bool rises = from.y > to.y;
        const Point<i32> upper = rises ? to : from;
        const Point<i32> lower = rises ? from : to;
        const i32 top = (upper.y + subpixels - 1) >> subpixelBits;
        const i32 bottom = (lower.y + subpixels - 1) >> subpixelBits;
        if (top == bottom) {
            return;
        }
        const Point<i64> delta = {lower.x - upper.x, lower.y - upper.y};
        const i64 x = upper.x + delta.x * (top * subpixels - upper.y) / delta.y;
        constexpr int widening = Scanner::fractionBits - subpixelBits;
        scanner_.add({.x = (x + subpixels - 1) << widening,
                      .step = (delta.x * subpixels / delta.y) << widening,
                      .top = top,
                      .bottom = bottom,
                      .winding = rises ? -1 : 1});
    }

    Scanner& scanner_;
};

} // namespace

void strokeThinPath(const Pen& pen, const Path& path) {
    if (!pen.clip().empty()) {
        Stroker(pen).trace(path);
    }
}

bool fillThinPath(const Pen& pen, const Path& path, WindingRule rule) {
    if (pen.clip().empty()) {
        return true;
    }
    Scanner scanner;
    scanner.clip = pen.clip();
    scanner.rule = rule;
    Filler(scanner).trace(path);
    if (scanner.overflowed()) {
        return false;
    }
    pen.fill(scanner);
    return true;
}

} // namespace rebrew::graphics
