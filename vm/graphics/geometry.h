#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "support/types.h"

namespace rebrew::graphics {

// Truncates as Java's casts do: NaN is zero, and a value out of range is the nearest bound.
template <class Integer = i32>
Integer truncate(double value) {
    using Limits = std::numeric_limits<Integer>;
    if (value > static_cast<double>(Limits::min()) && value < static_cast<double>(Limits::max())) [[likely]] {
        return static_cast<Integer>(value);
    }
    if (value > 0) {
        return Limits::max();
    }
    return value < 0 ? Limits::min() : 0;
}

inline i32 roundDown(double value) { return truncate(__builtin_floor(value)); }
inline i32 roundUp(double value) { return truncate(__builtin_ceil(value)); }

// A number with 32 bits of fraction.
inline i64 toFixed32(double value) { return truncate<i64>(value * 0x1p32); }

inline i32 saturate(i64 value) {
    return static_cast<i32>(std::clamp<i64>(value, std::numeric_limits<i32>::min(), std::numeric_limits<i32>::max()));
}

// Two's-complement `start + count * step`. Absurd coordinates may wrap: every result is clipped before it is used.
inline i64 advance(i64 start, i64 step, i64 count = 1) {
    return static_cast<i64>(static_cast<u64>(start) + static_cast<u64>(step) * static_cast<u64>(count));
}

template <class T>
struct Point {
    T x;
    T y;

    bool operator==(const Point&) const = default;
    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(T factor) const { return {x * factor, y * factor}; }
};

// The pixels with left <= x < right and top <= y < bottom.
struct Box {
    i32 left = 0;
    i32 top = 0;
    i32 right = 0;
    i32 bottom = 0;

    static Box sized(i64 x, i64 y, i64 width, i64 height) {
        return {saturate(x), saturate(y), saturate(x + width), saturate(y + height)};
    }

    bool operator==(const Box&) const = default;
    [[nodiscard]] bool empty() const { return left >= right || top >= bottom; }
    [[nodiscard]] i32 width() const { return right - left; }
    [[nodiscard]] i32 height() const { return bottom - top; }
    [[nodiscard]] bool contains(i32 x, i32 y) const { return x >= left && x < right && y >= top && y < bottom; }

    Box operator&(const Box& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }

    // The smallest box that holds both.
    Box operator|(const Box& other) const {
        if (empty() || other.empty()) {
            return empty() ? other : *this;
        }
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
};

// A set of pixels in the form of sun.java2d.pipe.Region: a box, and for any other shape its bands from top to
// bottom. A band is its top, its bottom, a count, and that many pairs of left and right.
struct Clip {
    Box bounds = {std::numeric_limits<i32>::min(), std::numeric_limits<i32>::min(), std::numeric_limits<i32>::max(),
                  std::numeric_limits<i32>::max()};
    std::span<const i32> bands;
    bool rectangular = true;

    // Calls `visit` with each non-empty box that the clip shares with `area`.
    template <class Visit>
    void forEachBox(Box area, Visit visit) const {
        area = area & bounds;
        if (area.empty()) {
            return;
        }
        const i32 whole[] = {area.top, area.bottom, 1, area.left, area.right};
        std::span<const i32> rest = rectangular ? std::span<const i32>(whole) : bands;
        while (rest.size() >= 3 && rest[0] < area.bottom) {
            const size_t length = 3 + 2 * std::min<size_t>(static_cast<u32>(rest[2]), (rest.size() - 3) / 2);
            for (size_t index = 3; index < length && rest[1] > area.top; index += 2) {
                const Box box = area & Box{rest[index], rest[0], rest[index + 1], rest[1]};
                if (!box.empty()) {
                    visit(box);
                }
            }
            rest = rest.subspan(length);
        }
    }
};

} // namespace rebrew::graphics
