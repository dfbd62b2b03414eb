#include "graphics/pen.h"

#include <cstdlib>

#include "graphics/color.h"

namespace rebrew::graphics {
namespace {

void fillWords(u32* words, i32 count, u32 sample) {
    if (count < 4) {
        words[0] = words[count / 2] = words[count - 1] = sample;
        return;
    }
    const Lanes samples = splat(sample);
#pragma clang loop unroll_count(4)
    for (i32 index = 0; index < count - 4; index += 4) {
        storeUnaligned(words + index, samples);
    }
    storeUnaligned(words + count - 4, samples);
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
    for (i32 y = area.top; y < area.bottom; y++) {
        if (surface_.format <= Format::IntOther) {
            u32* words = surface_.words(area.left, y);
            if (kept_ == 0) {
                fillWords(words, width, sample_);
            } else {
                std::transform(words, words + width, words, [bits = sample_](u32 word) { return word ^ bits; });
            }
        } else if (kept_ == 0 && size == 1) {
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

// After n steps along the major axis, the line has moved (2 * n * minor + major) / (2 * major) along the other.
// Clipping solves that for n, so it never moves a pixel.
void Pen::line(Point<i32> from, Point<i32> to, LastPixel last) const {
    if (clip_.empty()) {
        return;
    }
    const bool inside = clip_.contains(from.x, from.y) && clip_.contains(to.x, to.y);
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
    if (surface_.depth() == 32) {
        const auto bytesOf = [&](Point<i32> step) {
            return ptrdiff_t{step.x} * 4 + ptrdiff_t{step.y} * surface_.stride;
        };
        const ptrdiff_t majorBytes = bytesOf(majorStep);
        const ptrdiff_t minorBytes = bytesOf(minorStep);
        const u32 sample = sample_;
        const bool flips = kept_ != 0;
        u8* const pixels = surface_.pixels;
        ptrdiff_t offset = bytesOf(point);
        for (auto left = static_cast<i32>(end - first); left > 0; left--) {
            storeUnaligned(pixels + offset, flips ? loadUnaligned<u32>(pixels + offset) ^ sample : sample);
            error += rise;
            const i64 crossed = ~error >> 63;
            offset += majorBytes + (minorBytes & static_cast<ptrdiff_t>(crossed));
            error -= run & crossed;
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
