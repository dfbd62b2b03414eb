#include <cmath>
#include <vector>

#include "graphics/parallelogram.h"

namespace rebrew::graphics {
namespace {

// A side that spans less than this along an axis changes no pixel's coverage along it.
constexpr double negligible = 1.0 / 256;

u8 toCoverage(double area) { return static_cast<u8>(std::clamp(truncate(area * 255.9999), 0, 255)); }

Box pixelsOf(const Parallelogram& shape) {
    const Point<double> low = shape.lowest();
    const Point<double> high = shape.highest();
    return {roundDown(low.x), roundDown(low.y), roundUp(high.x), roundUp(high.y)};
}

// One row of pixels, as the change in coverage from each to the next.
class CoverageRow {
public:
    explicit CoverageRow(const Box& area)
        : left_(area.left), width_(area.width()), changes_(width_ + 2), coverage_(width_), first_(width_) {}

    // Adds a piece of a side that stays within one pixel. All that is right of it gains `sign`.
    void add(Point<double> from, Point<double> to, double sign) {
        const double middle = (from.x + to.x) * 0.5;
        if (!(middle < left_ + width_)) {
            return;
        }
        const double height = to.y - from.y;
        const double column = std::floor(middle);
        const i32 index = middle < left_ ? 0 : static_cast<i32>(column) - left_;
        const double own = middle < left_ ? height : (column + 1 - middle) * height;
        changes_[index] += static_cast<float>(sign * own);
        changes_[index + 1] += static_cast<float>(sign * (height - own));
        first_ = std::min(first_, index);
        end_ = std::max(end_, index + 2);
    }

    // Paints the row, and clears it for the next.
    void paint(const Brush& brush, i32 y) {
        double area = 0;
        u8 covered = 0;
        i32 index = first_;
        for (const i32 end = std::min(end_, width_); index < end; index++) {
            if (changes_[index] != 0) {
                area += changes_[index];
                changes_[index] = 0;
                covered = toCoverage(area);
            }
            coverage_[index] = covered;
        }
        if (covered != 0) {
            std::fill(coverage_.begin() + index, coverage_.end(), covered);
            index = width_;
        }
        brush.fill({{left_ + first_, y, left_ + index, y + 1}, coverage_.data() + first_});
        first_ = width_;
        end_ = 0;
    }

private:
    i32 left_;
    i32 width_;
    std::vector<float> changes_;
    std::vector<u8> coverage_;
    i32 first_;
    i32 end_ = 0;
};

// Walks down a side, cutting it where it crosses from one pixel to the next.
class SideWalker {
public:
    SideWalker() = default;

    SideWalker(Point<double> start, Point<double> side, double sign, const Box& area)
        : point_(start), end_(start + side), sign_(sign), left_(area.left), right_(area.right) {
        if (!(side.y > negligible && std::isfinite(end_.x) && std::isfinite(end_.y))) {
            end_.y = point_.y = area.top;
            return;
        }
        if (std::abs(side.x) > negligible) {
            slope_ = side.x / side.y;
            direction_ = side.x < 0 ? -1 : 1;
            dropPerColumn_ = std::abs(side.y / side.x);
        } else {
            end_.x = start.x;
        }
        if (point_.y < area.top) {
            point_ = {point_.x + (area.top - point_.y) * slope_, static_cast<double>(area.top)};
        }
        const double wall = direction_ < 0 ? std::ceil(point_.x) - 1 : std::floor(point_.x) + 1;
        nextWall_ = {wall, point_.y + std::abs(wall - point_.x) * dropPerColumn_};
        rowEndX_ = point_.x + (std::floor(point_.y) + 1 - point_.y) * slope_;
    }

    void addRow(i32 y, CoverageRow& row) {
        if (end_.y <= y || point_.y >= y + 1) {
            return;
        }
        const Point<double> last = end_.y > y + 1 ? Point<double>{rowEndX_, y + 1.0} : end_;
        for (i32 budget = right_ - left_ + 8; direction_ != 0 && nextWall_.y <= last.y && budget > 0; budget--) {
            row.add(point_, nextWall_, sign_);
            point_ = nextWall_;
            const double columns = columnsToSkip(last.y);
            nextWall_ = nextWall_ + Point<double>{direction_, dropPerColumn_} * columns;
        }
        row.add(point_, last, sign_);
        point_ = last;
        rowEndX_ = last.x + slope_;
    }

private:
    // Columns outside the area are crossed in one piece, so that a long side costs no more than the area's width.
    [[nodiscard]] double columnsToSkip(double lastY) const {
        if (point_.x >= left_ && point_.x <= right_) {
            return 1;
        }
        const double toArea = direction_ > 0 ? left_ - point_.x : point_.x - right_;
        const double inRow = std::floor((lastY - point_.y) / dropPerColumn_);
        return std::max(1.0, toArea > 0 ? std::min(toArea, inRow) : inRow);
    }

    Point<double> point_ = {};
    Point<double> end_ = {};
    Point<double> nextWall_ = {};
    double rowEndX_ = 0;
    double slope_ = 0;
    double direction_ = 0;
    double dropPerColumn_ = 0;
    double sign_ = 0;
    i32 left_ = 0;
    i32 right_ = 0;
};

// Fills an upright shape, less a hole in it if there is one.
void fillSlanted(const Brush& brush, const Parallelogram& shape, const Parallelogram* hole) {
    const Box area = pixelsOf(shape) & brush.clip();
    if (area.empty()) {
        return;
    }
    SideWalker sides[8];
    size_t count = 0;
    const auto addHalf = [&](const Parallelogram& border, bool left, double sign) {
        const Point<double> upper = left ? border.first : border.second;
        sides[count++] = {border.corner, upper, sign, area};
        sides[count++] = {border.corner + upper, left ? border.second : border.first, sign, area};
    };
    addHalf(shape, true, 1);
    if (hole != nullptr) {
        addHalf(*hole, true, -1);
        addHalf(*hole, false, 1);
    }
    addHalf(shape, false, -1);
    CoverageRow row(area);
    for (i32 y = area.top; y < area.bottom; y++) {
        for (SideWalker& side : std::span(sides, count)) {
            side.addRow(y, row);
        }
        row.paint(brush, y);
    }
}

// An upright rectangle has at most three kinds of row, and in each only the ends differ.
void fillRectangle(const Brush& brush, const Parallelogram& shape) {
    const Box area = pixelsOf(shape) & brush.clip();
    if (area.empty()) {
        return;
    }
    const Point<double> low = shape.lowest();
    const Point<double> high = shape.highest();
    const auto overlap = [](i32 pixel, double from, double to) {
        return std::min(pixel + 1.0, to) - std::max<double>(pixel, from);
    };
    std::vector<u8> coverage(area.width());
    for (i32 top = area.top; top < area.bottom;) {
        const i32 bottom = top == area.top ? top + 1 : std::max(top + 1, area.bottom - 1);
        const double height = overlap(top, low.y, high.y);
        std::fill(coverage.begin(), coverage.end(), toCoverage(height));
        coverage.front() = toCoverage(height * overlap(area.left, low.x, high.x));
        coverage.back() = toCoverage(height * overlap(area.right - 1, low.x, high.x));
        brush.fill({{area.left, top, area.right, bottom}, coverage.data(), 0});
        top = bottom;
    }
}

} // namespace

void fillParallelogram(const Brush& brush, const Parallelogram& shape) {
    if (shape.degenerate()) {
        return;
    }
    const Parallelogram upright = shape.upright();
    if ((upright.first.y == 0 && upright.second.x == 0) || (upright.first.x == 0 && upright.second.y == 0)) {
        fillRectangle(brush, upright);
    } else {
        fillSlanted(brush, upright, nullptr);
    }
}

void strokeParallelogram(const Brush& brush, const Parallelogram& shape) {
    if (shape.degenerate()) {
        return;
    }
    const Parallelogram upright = shape.upright();
    if (upright.hollow()) {
        const Parallelogram hole = upright.inner();
        fillSlanted(brush, upright.outer(), &hole);
    } else {
        fillParallelogram(brush, upright.outer());
    }
}

} // namespace rebrew::graphics
