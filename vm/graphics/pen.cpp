#include "graphics/pen.h"

#include <cstdlib>

#include "graphics/color.h"

namespace rebrew::graphics {
namespace {

// Each word becomes (word & kept) ^ sample.
void fillWordRows(u32* row, ptrdiff_t stride, i32 width, i32 height, u32 sample, u32 kept) {
    const Lanes samples = splat(sample);
    const auto forEachRow = [&](auto fillRow) {
        for (; height > 0; height--, row += stride) {
            fillRow();
        }
    };
    if (kept != 0) {
        forEachRow([&] { std::transform(row, row + width, row, [&](u32 word) { return word ^ sample; }); });
    } else if (width == 1) {
        forEachRow([&] { *row = sample; });
    } else if (width < 4) {
        forEachRow([&] { row[0] = row[1] = row[width - 1] = sample; });
    } else if (width < 16) {
        // The stores overlap, so that one shape of code serves every width.
        const i32 second = std::min(4, width - 4);
        const i32 third = std::min(8, width - 4);
        forEachRow([&] {
            for (const i32 index : {0, second, third, width - 4}) {
                storeUnaligned(row + index, samples);
            }
        });
    } else {
        const auto storeSixteen = [&](u32* words) {
            for (const i32 index : {0, 4, 8, 12}) {
                storeUnaligned(words + index, samples);
            }
        };
        forEachRow([&] {
            for (i32 index = 0; index < width - 16; index += 16) {
                storeSixteen(row + index);
            }
            storeSixteen(row + width - 16);
        });
    }
}

// Slides an end of a line along it until both coordinates fit in 30 bits, so that products of lengths fit in 63.
Point<i32> withinReach(Point<i32> end, Point<double> direction) {
    constexpr i32 least = -(1 << 29);
    constexpr i32 most = (1 << 29) - 1;
    Point<double> moved = {static_cast<double>(end.x), static_cast<double>(end.y)};
    if (end.x < least || end.x > most) {
        moved.x = std::clamp(end.x, least, most);
        moved.y = end.y + (moved.x - end.x) * direction.y / direction.x;
    }
    if (moved.y < least || moved.y > most) {
        moved.y = std::clamp<double>(moved.y, least, most);
        moved.x = end.x + (moved.y - end.y) * direction.x / direction.y;
    }
    return {std::clamp(truncate(moved.x), least, most), truncate(moved.y)};
}

// A line's course along one axis.
struct Course {
    i32 start;
    i32 direction;
    i64 length;
    // The distances from the start that lie inside the clip.
    i64 nearest;
    i64 farthest;

    Course(i32 from, i32 to, i32 clipLow, i32 clipHigh)
        : start(from), direction(to < from ? -1 : 1), length(std::abs(i64{to} - from)),
          nearest(std::max<i64>(0, to < from ? i64{from} - (clipHigh - 1) : i64{clipLow} - from)),
          farthest(std::min(length, to < from ? i64{from} - clipLow : i64{clipHigh - 1} - from)) {}

    [[nodiscard]] i32 at(i64 distance) const { return static_cast<i32>(start + direction * distance); }
};

} // namespace

void Pen::put(i32 x, i32 y) const {
    const i32 depth = surface_.depth();
    u8* address = surface_.row(y) + static_cast<ptrdiff_t>(x) * (depth / 8);
    if (depth == 32) {
        storeUnaligned(address, (loadUnaligned<u32>(address) & kept_) ^ sample_);
    } else if (depth == 24) {
        storeThreeBytes(address, (loadThreeBytes(address) & kept_) ^ sample_);
    } else if (depth == 16) {
        storeUnaligned(address, static_cast<u16>((loadUnaligned<u16>(address) & kept_) ^ sample_));
    } else if (depth == 8) {
        *address = static_cast<u8>((*address & kept_) ^ sample_);
    } else {
        const PackedSlot slot(surface_, x, y);
        slot.set((slot.get() & kept_) ^ sample_);
    }
}

void Pen::fill(const Box& box) const {
    const Box area = box & clip_;
    if (area.empty()) {
        return;
    }
    surface_.touch(area);
    const i32 width = area.width();
    const ptrdiff_t size = surface_.depth() / 8;
    if (surface_.format <= Format::IntOther) {
        fillWordRows(surface_.words(area.left, area.top), surface_.stride / 4, width, area.height(), sample_, kept_);
        return;
    }
    for (i32 y = area.top; y < area.bottom; y++) {
        if (kept_ == 0 && size == 1) {
            std::memset(surface_.row(y) + area.left, static_cast<u8>(sample_), width);
        } else if (kept_ == 0 && size > 1 && y > area.top) {
            std::memcpy(surface_.row(y) + area.left * size, surface_.row(area.top) + area.left * size, width * size);
        } else {
            for (i32 x = area.left; x < area.right; x++) {
                put(x, y);
            }
        }
    }
}

void Pen::fill(Scanner& spans) const {
    for (Box span; spans.next(span);) {
        fill(span);
    }
}

void Pen::stencil(const Box& box, const u8* coverage, i32 coverageStride) const {
    const Box area = box & clip_;
    if (area.empty()) {
        return;
    }
    surface_.touch(area);
    const i32 width = area.width();
    const u32 sample = sample_;
    const bool replacesWords = surface_.format <= Format::IntOther && kept_ == 0;
    for (i32 y = area.top; y < area.bottom; y++) {
        const u8* covered = coverage + static_cast<ptrdiff_t>(y - box.top) * coverageStride + (area.left - box.left);
        i32 index = 0;
        if (replacesWords) {
            u32* words = surface_.words(area.left, y);
            for (; index + 4 <= width; index += 4) {
                const SignedLanes inked = widen(loadUnaligned<u32>(covered + index)) > 127;
                storeUnaligned(words + index, select(inked, splat(sample), loadUnaligned<Lanes>(words + index)));
            }
            for (; index < width; index++) {
                words[index] = covered[index] > 127 ? sample : words[index];
            }
        }
        for (; index < width; index++) {
            if (covered[index] > 127) {
                put(area.left + index, y);
            }
        }
    }
}

// The pieces of a curve are a few pixels long, and would spend longer on clipping than on drawing.
void Pen::shortLine(Point<i32> from, Point<i32> to, LastPixel last) const {
    const Point<i32> lengths = {std::abs(to.x - from.x), std::abs(to.y - from.y)};
    const Point<ptrdiff_t> steps = {to.x < from.x ? -1 : 1, (to.y < from.y ? -1 : 1) * ptrdiff_t{surface_.stride / 4}};
    const ptrdiff_t majorStep = lengths.y > lengths.x ? steps.y : steps.x;
    const auto [minor, major] = std::minmax(lengths.x, lengths.y);
    surface_.touch(
        {std::min(from.x, to.x), std::min(from.y, to.y), std::max(from.x, to.x) + 1, std::max(from.y, to.y) + 1},
        major);
    u32* word = surface_.words(from.x, from.y);
    i32 error = -major;
    for (i32 left = major + (last == LastPixel::Drawn ? 1 : 0); left > 0; left--) {
        *word = (*word & kept_) ^ sample_;
        error += 2 * minor;
        word += error >= 0 ? steps.x + steps.y : majorStep;
        error -= error >= 0 ? 2 * major : 0;
    }
}

// After n steps along the major axis, the line has moved (2 * n * minor + major) / (2 * major) along the other.
// Clipping solves that for n, so it never moves a pixel.
void Pen::line(Point<i32> from, Point<i32> to, LastPixel last) const {
    if (clip_.empty()) {
        return;
    }
    const bool inside = clip_.contains(from.x, from.y) && clip_.contains(to.x, to.y);
    constexpr i32 shortLength = 16;
    if (inside && surface_.format <= Format::IntOther &&
        std::abs(to.x - from.x) + std::abs(to.y - from.y) < shortLength) {
        shortLine(from, to, last);
        return;
    }
    if (!inside && from.x != to.x && from.y != to.y) {
        const Point<double> direction = {static_cast<double>(to.x) - from.x, static_cast<double>(to.y) - from.y};
        from = withinReach(from, direction);
        to = withinReach(to, direction);
    }
    const Course across(from.x, to.x, clip_.left, clip_.right);
    const Course down(from.y, to.y, clip_.top, clip_.bottom);
    const bool steep = down.length > across.length;
    const Course& major = steep ? down : across;
    const Course& minor = steep ? across : down;
    if (minor.nearest > minor.farthest) {
        return;
    }
    const i64 rise = 2 * minor.length;
    const i64 run = std::max<i64>(2 * major.length, 1);
    i64 first = major.nearest;
    i64 end = std::min(major.farthest + 1, major.length + (last == LastPixel::Drawn ? 1 : 0));
    if (minor.nearest > 0) {
        first = std::max(first, (run * minor.nearest - major.length + rise - 1) / rise);
    }
    if (minor.farthest < minor.length) {
        end = std::min(end, (run * (minor.farthest + 1) - major.length + rise - 1) / rise);
    }
    if (first >= end) {
        return;
    }
    const i64 progress = rise * first + major.length;
    const i64 drift = first == 0 ? 0 : progress / run;
    Point<i32> point = {across.at(steep ? drift : first), down.at(steep ? first : drift)};
    const Point<i32> far = {across.at(steep ? minor.farthest : end - 1), down.at(steep ? end - 1 : minor.farthest)};
    const Box extent = Box::sized(point.x, point.y, 1, 1) | Box::sized(far.x, far.y, 1, 1);
    if (down.length == 0) {
        fill(extent);
        return;
    }
    surface_.touch(extent, end - first);
    const Point<i32> majorStep = {steep ? 0 : across.direction, steep ? down.direction : 0};
    const Point<i32> minorStep = Point<i32>{across.direction, down.direction} - majorStep;
    // Negative until the line has crossed into the next row or column.
    i64 error = progress - run * (drift + 1);
    // The slope, rounded up to 32 bits of fraction, then gathers too little excess to move a pixel.
    if (surface_.depth() == 32 && run < 1 << 16) {
        const auto toFraction = [&](i64 numerator) { return static_cast<u64>(((numerator << 32) + run - 1) / run); };
        const u64 slope = toFraction(rise);
        u64 drifted = toFraction(error + run);
        const auto bytesOf = [&](Point<i32> step) {
            return ptrdiff_t{step.x} * 4 + ptrdiff_t{step.y} * surface_.stride;
        };
        const ptrdiff_t majorBytes = bytesOf(majorStep);
        const ptrdiff_t minorBytes = bytesOf(minorStep);
        const u32 sample = sample_;
        u8* const pixels = surface_.pixels;
        ptrdiff_t offset = bytesOf(point);
        const auto trace = [&](auto paint) {
#pragma clang loop vectorize(disable) unroll_count(4)
            for (auto left = static_cast<i32>(end - first); left > 0; left--, offset += majorBytes, drifted += slope) {
                paint(pixels + (offset + minorBytes * static_cast<ptrdiff_t>(drifted >> 32)));
            }
        };
        if (flips()) {
            trace([&](u8* pixel) { storeUnaligned(pixel, loadUnaligned<u32>(pixel) ^ sample); });
        } else {
            trace([&](u8* pixel) { storeUnaligned(pixel, sample); });
        }
        return;
    }
    for (i64 step = first; step < end; step++) {
        put(point.x, point.y);
        point = point + majorStep;
        error += rise;
        if (error >= 0) {
            point = point + minorStep;
            error -= run;
        }
    }
}

void Pen::outline(const Box& box) const {
    if (box.empty()) {
        return;
    }
    const Box hole = {box.left + 1, box.top + 1, box.right - 1, box.bottom - 1};
    if (hole.empty()) {
        fill(box);
        return;
    }
    fill({box.left, box.top, box.right, hole.top});
    fill({box.left, hole.top, hole.left, hole.bottom});
    fill({hole.right, hole.top, box.right, hole.bottom});
    fill({box.left, hole.bottom, box.right, box.bottom});
}

void Pen::polyline(std::span<const i32> xs, std::span<const i32> ys, Point<i32> offset, bool closed) const {
    if (xs.size() < 2) {
        return;
    }
    const auto vertex = [&](size_t index) {
        return Point<i32>{static_cast<i32>(i64{xs[index]} + offset.x), static_cast<i32>(i64{ys[index]} + offset.y)};
    };
    bool moved = false;
    for (size_t index = 1; index < xs.size(); index++) {
        line(vertex(index - 1), vertex(index), LastPixel::Omitted);
        moved |= vertex(index) != vertex(0);
    }
    const Point<i32> end = vertex(xs.size() - 1);
    if (closed && moved) {
        line(end, vertex(0), LastPixel::Omitted);
    } else {
        plot(end);
    }
}

} // namespace rebrew::graphics
