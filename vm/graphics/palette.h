#pragma once

#include <span>

#include "support/types.h"

namespace rebrew::graphics {

// Finds the palette entry for a colour. It is plain data, so that the heap can hold it.
struct InversePalette {
    // The entry for each colour of 5 bits a channel, and for each gray level.
    u8 byColor[1 << 15];
    u16 byGray[256];
    // Whether the corners of the colour cube have entries close enough to need no dither.
    bool hasPrimaries;

    void build(std::span<const u32> colors);

    [[nodiscard]] u32 nearest(u32 color) const { return byColor[cellOf(color)]; }
    [[nodiscard]] u32 dithered(u32 color, i32 x, i32 y) const;

    static u32 cellOf(u32 color) { return (color >> 9 & 0x7c00) | (color >> 6 & 0x03e0) | (color >> 3 & 0x001f); }
};

struct Palette {
    // Padded to every index that a sample can hold; the first `size` are the colour model's.
    const u32* colors = nullptr;
    i32 size = 0;
    // Needed only to store colours.
    const InversePalette* inverse = nullptr;

    // Whether every index of `other` means the same here.
    [[nodiscard]] bool extends(const Palette& other) const {
        return size >= other.size && std::memcmp(colors, other.colors, other.size * sizeof(u32)) == 0;
    }
};

} // namespace rebrew::graphics
