#pragma once

#include "graphics/scanner.h"
#include "graphics/surface.h"

namespace rebrew::graphics {

// Writes one sample to whole pixels inside a clip box, replacing them or flipping their bits.
class Pen {
public:
    enum class Mode : u8 { Replace, Flip };
    enum class LastPixel : u8 { Drawn, Omitted };

    Pen(const Surface& surface, const Box& clip, u32 sample, Mode mode = Mode::Replace)
        : surface_(surface), clip_(clip & surface.bounds()), sample_(sample), kept_(mode == Mode::Flip ? ~0U : 0) {}

    [[nodiscard]] const Box& clip() const { return clip_; }
    [[nodiscard]] bool flips() const { return kept_ != 0; }
    [[nodiscard]] Pen within(const Box& box) const {
        return {surface_, clip_ & box, sample_, flips() ? Mode::Flip : Mode::Replace};
    }

    void fill(const Box& box) const;
    void fill(Scanner& spans) const;
    void plot(Point<i32> point) const { fill(Box::sized(point.x, point.y, 1, 1)); }
    // Draws the pixels of `box` that are at least half covered. `coverage` starts at the box's corner.
    void stencil(const Box& box, const u8* coverage, i32 coverageStride) const;

    // These draw each pixel once, so that they work when flipping bits.
    void line(Point<i32> from, Point<i32> to, LastPixel last = LastPixel::Drawn) const;
    void outline(const Box& box) const;
    void polyline(std::span<const i32> xs, std::span<const i32> ys, Point<i32> offset, bool closed) const;

private:
    void put(i32 x, i32 y) const;
    void shortLine(Point<i32> from, Point<i32> to, LastPixel last) const;

    Surface surface_;
    Box clip_;
    u32 sample_;
    // A pixel becomes (old & kept_) ^ sample_.
    u32 kept_;
};

} // namespace rebrew::graphics
