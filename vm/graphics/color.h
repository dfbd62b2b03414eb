// Arithmetic on 8-bit channels, four pixels at a time.
#pragma once

#include "support/types.h"

namespace rebrew::graphics {

using Lanes = u32 __attribute__((vector_size(16)));
using SignedLanes = i32 __attribute__((vector_size(16)));
using HalfLanes = u16 __attribute__((vector_size(16)));
using ByteLanes = u8 __attribute__((vector_size(16)));

constexpr u32 opaque = 0xff000000;
constexpr u32 evenChannels = 0x00ff00ff;

constexpr u32 redOf(u32 color) { return (color >> 16) & 0xff; }
constexpr u32 greenOf(u32 color) { return (color >> 8) & 0xff; }
constexpr u32 blueOf(u32 color) { return color & 0xff; }
constexpr u32 grayColor(u32 level) { return level * 0x010101; }
constexpr u32 luminance(u32 color) {
    return (77 * redOf(color) + 150 * greenOf(color) + 29 * blueOf(color) + 128) >> 8;
}

constexpr u32 deepLuminance(u32 color) {
    return (19672 * redOf(color) + 38621 * greenOf(color) + 7500 * blueOf(color)) >> 8;
}

inline Lanes splat(u32 value) { return Lanes{value, value, value, value}; }

// Conditions have all the bits of a lane set, or none.
inline bool any(SignedLanes condition) {
    using WideLanes = u64 __attribute__((vector_size(16)));
    const auto halves = __builtin_bit_cast(WideLanes, condition);
    return (halves[0] | halves[1]) != 0;
}

inline Lanes select(SignedLanes condition, Lanes chosen, Lanes otherwise) {
    const auto bits = __builtin_bit_cast(Lanes, condition);
    return (chosen & bits) | (otherwise & ~bits);
}

// Each byte of a word in a lane of its own.
inline Lanes widen(u32 bytes) {
    const auto packed = __builtin_bit_cast(ByteLanes, Lanes{bytes, 0, 0, 0});
    return __builtin_bit_cast(Lanes, __builtin_shufflevector(packed, ByteLanes{}, 0, 16, 16, 16, 1, 16, 16, 16, 2, 16,
                                                             16, 16, 3, 16, 16, 16));
}

// The low byte of each lane, in one word.
inline u32 narrow(Lanes lanes) {
    const auto bytes = __builtin_bit_cast(ByteLanes, lanes);
    return __builtin_bit_cast(
        Lanes, __builtin_shufflevector(bytes, bytes, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))[0];
}

// a * b / 255 to the nearest integer, in each half of each lane. Both are at most 255.
inline Lanes multiply(Lanes a, Lanes b) {
    const HalfLanes product = __builtin_bit_cast(HalfLanes, a) * __builtin_bit_cast(HalfLanes, b) + 128;
    return __builtin_bit_cast(Lanes, (product + (product >> 8)) >> 8);
}

// Multiplies all four channels of each pixel by its factor.
inline Lanes scale(Lanes colors, Lanes factors) {
    const Lanes pairs = factors | factors << 16;
    return multiply(colors & evenChannels, pairs) | multiply((colors >> 8) & evenChannels, pairs) << 8;
}

inline Lanes premultiply(Lanes colors) { return scale(colors | opaque, colors >> 24); }

// Leaves the channels of a fully transparent pixel as they are.
Lanes unpremultiply(Lanes colors);

// `to` may be `from`.
void premultiplyRow(const u32* from, i32 count, u32* to);
void unpremultiplyRow(const u32* from, i32 count, u32* to);

} // namespace rebrew::graphics
