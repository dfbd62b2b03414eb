#include "graphics/transform.h"

#include <array>
#include <cmath>

#include "graphics/color.h"

namespace rebrew::graphics {
namespace {

// A source position with 32 bits of fraction.
using Position = Point<i64>;

Position toPosition(Point<double> point) { return {toFixed32(point.x), toFixed32(point.y)}; }

Position moved(Position start, Position step, i64 count = 1) {
    return {advance(start.x, step.x, count), advance(start.y, step.y, count)};
}

// The Catmull-Rom kernel in 256ths, at distances in 256ths of a pixel. The far tail takes up the rounding, so that
// the four weights of a position always add up to one.
constexpr auto cubicWeights = [] {
    std::array<i16, 513> weights = {};
    for (i32 index = 0; index < 384; index++) {
        const double d = index / 256.0;
        const double weight = d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((2.5 - 0.5 * d) * d - 4) * d + 2;
        weights[index] = static_cast<i16>(weight * 256);
    }
    weights[384] = static_cast<i16>(128 - weights[128]);
    for (i32 index = 385; index <= 512; index++) {
        weights[index] = static_cast<i16>(256 - weights[index - 256] - weights[512 - index] - weights[768 - index]);
    }
    return weights;
}();

// Each tap has a row of its own, with one entry for each target pixel.
using Taps = const u32*;

void interpolateLinear(Taps taps, i32 tapStride, const u8* xFractions, const u8* yFractions, i32 count, u32* colors) {
    for (i32 index = 0; index < count; index += 4) {
        const Lanes across = widen(loadUnaligned<u32>(xFractions + index));
        const auto rightWeight = __builtin_bit_cast(HalfLanes, across | across << 16);
        const Lanes lowerWeight = widen(loadUnaligned<u32>(yFractions + index));
        Lanes result = {};
        for (const int shift : {0, 8}) {
            const auto channels = [&](i32 tap) {
                const auto pixels = loadUnaligned<Lanes>(taps + tap * tapStride + index);
                return __builtin_bit_cast(HalfLanes, (pixels >> shift) & evenChannels);
            };
            const auto mixRow = [&](i32 tap) {
                return __builtin_bit_cast(Lanes, channels(tap) * (256 - rightWeight) + channels(tap + 1) * rightWeight);
            };
            const auto mixColumn = [&](Lanes upper, Lanes lower) {
                return (upper << 8) + (lower - upper) * lowerWeight + (1U << 15);
            };
            const Lanes upper = mixRow(0);
            const Lanes lower = mixRow(2);
            const Lanes low = mixColumn(upper & 0xffff, lower & 0xffff) >> 16;
            result |= (low | (mixColumn(upper >> 16, lower >> 16) & 0xff0000)) << shift;
        }
        storeUnaligned(colors + index, result);
    }
}

void interpolateCubic(Taps taps, i32 tapStride, const u8* xFractions, const u8* yFractions, i32 count, u32* colors) {
    const auto weightsAt = [](i32 fraction) {
        return std::array<i32, 4>{cubicWeights[256 + fraction], cubicWeights[fraction], cubicWeights[256 - fraction],
                                  cubicWeights[512 - fraction]};
    };
    for (i32 index = 0; index < count; index++) {
        const auto across = weightsAt(xFractions[index]);
        const auto down = weightsAt(yFractions[index]);
        SignedLanes sum = {};
        for (i32 row = 0; row < 4; row++) {
            SignedLanes rowSum = {};
            for (i32 column = 0; column < 4; column++) {
                const u32 tap = taps[(row * 4 + column) * tapStride + index];
                rowSum += __builtin_bit_cast(SignedLanes, widen(tap)) * across[column];
            }
            sum += rowSum * down[row];
        }
        const auto channels =
            __builtin_bit_cast(Lanes, __builtin_elementwise_max((sum + (1 << 15)) >> 16, SignedLanes{}));
        colors[index] = narrow(__builtin_elementwise_min(channels, splat(std::min(channels[3], 255U))));
    }
}

class Sampler {
public:
    Sampler(const TransformedImage& image, const Blender& blender)
        : source_(image.surface), readable_(image.from & source_.bounds()), blender_(blender),
          interpolation_(image.interpolation) {}

    [[nodiscard]] bool covers(Position position) const {
        return static_cast<u32>(position.x >> 32) < static_cast<u32>(readable_.width()) &&
               static_cast<u32>(position.y >> 32) < static_cast<u32>(readable_.height());
    }

    // Narrows the columns from `left` up to `right` to a few more than those covered. `start` is the first's position.
    void skipUncovered(Position start, Position step, i32& left, i32& right) const {
        double low = 0;
        double high = right - left;
        const auto keepWithin = [&](i64 from, i64 perColumn, i32 length) {
            if (perColumn != 0) {
                const double enters = -static_cast<double>(from) / static_cast<double>(perColumn);
                const double leaves = enters + length * 0x1p32 / static_cast<double>(perColumn);
                low = std::max(low, std::min(enters, leaves) - 1);
                high = std::min(high, std::max(enters, leaves) + 2);
            }
        };
        keepWithin(start.x, step.x, readable_.width());
        keepWithin(start.y, step.y, readable_.height());
        right = low < high ? left + truncate(high) : left;
        left += low < high ? truncate(low) : 0;
    }

    void drawRun(i32 left, i32 right, i32 y, Position position, Position step) const {
        const Surface& target = blender_.target();
        target.touch({left, y, right, y + 1});
        const bool copies =
            source_.format == Format::IntRgb && target.format == Format::IntRgb && blender_.replacesWithOpaque();
        while (left < right) {
            u32 colors[pieceLength];
            const i32 count = source_.depth() == 32 ? sampleAny<true>(position, step, right - left, colors)
                                                    : sampleAny<false>(position, step, right - left, colors);
            if (copies) {
                std::transform(colors, colors + count, target.words(left, y),
                               [](u32 color) { return color & ~opaque; });
            } else {
                blender_.blend(left, y, count, colors, nullptr);
            }
            position = moved(position, step, count);
            left += count;
        }
    }

private:
    template <bool words>
    i32 sampleAny(Position position, Position step, i32 wanted, u32* colors) const {
        switch (interpolation_) {
        case Interpolation::Nearest: return sample<1, words>(position, step, wanted, colors);
        case Interpolation::Bilinear: return sample<2, words>(position, step, wanted, colors);
        default: return sample<4, words>(position, step, wanted, colors);
        }
    }

    // Finds the colours of up to `wanted` pixels from `side` by `side` taps each, and returns how many.
    template <i32 side, bool words>
    i32 sample(Position position, Position step, i32 wanted, u32* colors) const {
        constexpr i32 capacity = side == 1 ? pieceLength : 2 * pieceLength / (side * side);
        const i32 count = std::min(wanted, capacity);
        // The interpolators work on whole groups of four.
        const i32 padded = side == 1 ? count : alignUp(count, 4);
        const i32 size = words ? 4 : source_.depth() / 8;
        const i32 stride = source_.stride;
        const i32 lastColumn = readable_.width() - 1;
        const i32 lastRow = readable_.height() - 1;
        const u32 innerColumns = std::max(readable_.width() - side + 1, 0);
        const u32 innerRows = std::max(readable_.height() - side + 1, 0);
        const u8* corner = source_.row(readable_.top) + static_cast<ptrdiff_t>(readable_.left) * size;
        u32 buffer[side == 1 ? 1 : capacity * side * side];
        u32* taps = side == 1 ? colors : buffer;
        u8 xFractions[capacity];
        u8 yFractions[capacity];
        constexpr i64 toFirstTap = -(i64{side - 1} << 31);
        position = moved(position, {toFirstTap, toFirstTap});
        for (i32 index = 0; index < padded; index++, position = moved(position, step)) {
            if constexpr (side > 1) {
                xFractions[index] = static_cast<u8>(position.x >> 24);
                yFractions[index] = static_cast<u8>(position.y >> 24);
            }
            // A word is loaded at once. For any other sample the tap first holds its offset.
            const auto takeTaps = [&](auto offsetOf) {
                for (i32 tap = 0; tap < side * side; tap++) {
                    const i32 offset = offsetOf(tap % side, tap / side);
                    taps[tap * padded + index] = words ? loadUnaligned<u32>(corner + offset) : offset;
                }
            };
            const auto x = static_cast<i32>(position.x >> 32);
            const auto y = static_cast<i32>(position.y >> 32);
            if (static_cast<u32>(x) < innerColumns && static_cast<u32>(y) < innerRows) [[likely]] {
                takeTaps([&](i32 column, i32 row) { return (y + row) * stride + (x + column) * size; });
            } else {
                takeTaps([&](i32 column, i32 row) {
                    return std::clamp(std::min(y, lastRow) + row, 0, lastRow) * stride +
                           std::clamp(std::min(x, lastColumn) + column, 0, lastColumn) * size;
                });
            }
        }
        const i32 tapCount = padded * side * side;
        if constexpr (!words) {
            source_.gatherSamples(corner, reinterpret_cast<const i32*>(taps), tapCount, taps);
        }
        source_.toColors(taps, tapCount, taps);
        if (!source_.premultiplied() && source_.format != Format::IntRgb) {
            premultiplyRow(taps, tapCount, taps);
        }
        if constexpr (side == 2) {
            interpolateLinear(taps, padded, xFractions, yFractions, count, colors);
        } else if constexpr (side == 4) {
            interpolateCubic(taps, padded, xFractions, yFractions, count, colors);
        }
        return count;
    }

    const Surface& source_;
    Box readable_;
    const Blender& blender_;
    Interpolation interpolation_;
};

} // namespace

void drawTransformed(const TransformedImage& image, const Blender& blender, const Clip& clip, const Box& area,
                     std::span<i32> extents) {
    const Box visible = area & clip.bounds & blender.target().bounds();
    std::fill(extents.begin(), extents.end(), 0);
    if (visible.empty() || (image.from & image.surface.bounds()).empty()) {
        return;
    }
    const Sampler sampler(image, blender);
    const auto sourceOf = [&](i32 x, i32 y) {
        return image.inverse(x + 0.5 + image.targetOffset.x, y + 0.5 + image.targetOffset.y);
    };
    // Stepping in fixed point would overflow far from the image; there each pixel is transformed by itself.
    bool steps = true;
    for (const i32 y : {visible.top, visible.bottom - 1}) {
        for (const i32 x : {visible.left, visible.right - 1}) {
            const Point<double> corner = sourceOf(x, y);
            steps &= std::abs(corner.x) < 0x1p30 && std::abs(corner.y) < 0x1p30;
        }
    }
    const Position origin = toPosition(sourceOf(visible.left, visible.top));
    const Position perColumn = toPosition(image.inverse.perColumn);
    const Position perRow = toPosition(image.inverse.perRow);
    const auto positionOf = [&](i32 x, i32 y) {
        return steps ? moved(moved(origin, perRow, y - visible.top), perColumn, x - visible.left)
                     : toPosition(sourceOf(x, y));
    };
    const bool recordsExtents = extents.size() / 2 > static_cast<size_t>(visible.height());
    if (recordsExtents) {
        extents[0] = visible.top;
        extents[1] = visible.bottom;
    }
    clip.forEachBox(visible, [&](const Box& box) {
        for (i32 y = box.top; y < box.bottom; y++) {
            i32 left = box.left;
            i32 right = box.right;
            if (steps) {
                sampler.skipUncovered(positionOf(left, y), perColumn, left, right);
            }
            while (left < right && !sampler.covers(positionOf(left, y))) {
                left++;
            }
            while (left < right && !sampler.covers(positionOf(right - 1, y))) {
                right--;
            }
            for (i32 x = left; x < right; x = steps ? right : x + 1) {
                sampler.drawRun(x, steps ? right : x + 1, y, positionOf(x, y), perColumn);
            }
            if (recordsExtents && left < right) {
                i32* extent = &extents[2 + 2 * static_cast<size_t>(y - visible.top)];
                extent[0] = extent[0] < extent[1] ? extent[0] : left;
                extent[1] = right;
            }
        }
    });
}

} // namespace rebrew::graphics
