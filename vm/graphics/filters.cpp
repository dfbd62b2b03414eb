#include "graphics/filters.h"

#include <cmath>
#include <vector>

#include "graphics/color.h"

namespace rebrew::graphics {
namespace {

struct Tap {
    ptrdiff_t offset;
    u32 weight;
};

// As many bits of fraction as leave room for a sum of 8-bit channels.
i32 fractionBitsOf(const Kernel& kernel) {
    double sums[2] = {};
    for (const float weight : kernel.weights) {
        sums[weight < 0 ? 1 : 0] += std::abs(weight);
    }
    const double largest = std::max(sums[0], sums[1]);
    return std::isfinite(sums[0] + sums[1]) ? 22 - std::ilogb(std::max(largest, 0.5)) : 0;
}

// A convolution mirrors its kernel. One of even size is padded, and so reaches less far right and down.
std::vector<Tap> tapsOf(const Kernel& kernel, i32 fractionBits, const Plane& plane) {
    std::vector<Tap> taps;
    auto weight = kernel.weights.rbegin();
    for (ptrdiff_t y = 0; y < kernel.height; y++) {
        for (ptrdiff_t x = 0; x < kernel.width; x++) {
            if (const i32 scaled = truncate(std::round(std::ldexp(double{*weight++}, fractionBits))); scaled != 0) {
                taps.push_back({((y - kernel.height / 2) * plane.width + (x - kernel.width / 2)) * plane.channels,
                                static_cast<u32>(scaled)});
            }
        }
    }
    return taps;
}

// Sixteen samples at once, with a vector for each byte of a lane. `load` gives the samples at an offset from them.
template <class Load>
Lanes filter(std::span<const Tap> taps, i32 fractionBits, Load load) {
    Lanes sums[4] = {};
    for (const Tap& tap : taps) {
        const Lanes pixels = load(tap.offset);
        for (i32 channel = 0; channel < 4; channel++) {
            sums[channel] += (pixels >> (8 * channel) & 0xff) * tap.weight;
        }
    }
    Lanes result = {};
    for (i32 channel = 0; channel < 4; channel++) {
        const SignedLanes level = __builtin_bit_cast(SignedLanes, sums[channel]) >> fractionBits;
        const auto positive = __builtin_bit_cast(Lanes, __builtin_elementwise_max(level, SignedLanes{}));
        result |= __builtin_elementwise_min(positive, splat(255)) << (8 * channel);
    }
    return result;
}

} // namespace

bool Kernel::usable() const { return fractionBitsOf(*this) > 8; }

void convolve(const Plane& source, const Plane& target, const Kernel& kernel, i32 top, i32 bottom) {
    const Box area =
        Box{0, top, source.width, bottom} &
        Box{kernel.width / 2, kernel.height / 2, source.width - kernel.width / 2, source.height - kernel.height / 2};
    if (area.empty()) {
        return;
    }
    const i32 fractionBits = fractionBitsOf(kernel);
    const std::vector<Tap> taps = tapsOf(kernel, fractionBits, source);
    for (ptrdiff_t y = area.top; y < area.bottom; y++) {
        ptrdiff_t at = (y * source.width + area.left) * source.channels;
        const ptrdiff_t end = at + ptrdiff_t{area.width()} * source.channels;
        for (; end - at >= 16; at += 16) {
            storeUnaligned(target.samples + at, filter(taps, fractionBits, [&](ptrdiff_t offset) {
                               return loadUnaligned<Lanes>(source.samples + at + offset);
                           }));
        }
        for (; at < end; at++) {
            target.samples[at] = static_cast<u8>(
                filter(taps, fractionBits, [&](ptrdiff_t offset) { return splat(source.samples[at + offset]); })[0]);
        }
    }
}

void lookUp(std::span<u8> samples, std::span<const u8> tables) {
    const size_t channels = tables.size() / 256;
    for (size_t channel = 0; channel < channels; channel++) {
        const u8* table = &tables[channel * 256];
#pragma clang loop vectorize(disable) unroll_count(4)
        for (size_t at = channel; at < samples.size(); at += channels) {
            samples[at] = table[samples[at]];
        }
    }
}

} // namespace rebrew::graphics
