// graphics/ owns the pixel loops, rasterisers, glyphs and image decoders behind Java2D. It knows nothing of the VM:
// it works on plain memory, and clips every access to the surface that it is given, whatever the coordinates.
// Its arithmetic rounds as the JDK's does, so that a program draws the same pixels here as on `java`.
#pragma once

#include "graphics/geometry.h"
#include "graphics/palette.h"

namespace rebrew::graphics {

// rebrew.java2d.PixelFormat lists the same formats in the same order.
enum class Format : u8 {
    IntRgb,
    IntArgb,
    IntArgbPre,
    IntBgr,
    IntRgbx,
    IntArgbBitmask,
    IntOther,
    ByteAbgr,
    ByteAbgrPre,
    ByteBgr,
    Short565,
    Short555,
    Short555x,
    Short4444,
    ShortGray,
    ShortIndexed,
    ShortIndexedGray,
    ShortOther,
    ByteGray,
    ByteIndexed,
    ByteIndexedBitmask,
    ByteIndexedGray,
    Packed4,
    Packed2,
    Packed1,
};

constexpr i32 bitsPerPixel(Format format) {
    if (format <= Format::ByteAbgrPre) {
        return 32;
    }
    if (format == Format::ByteBgr) {
        return 24;
    }
    if (format <= Format::ShortOther) {
        return 16;
    }
    return 8 >> std::max(0, static_cast<int>(format) - static_cast<int>(Format::ByteIndexedGray));
}

// Loops work on a row in pieces of at most this many pixels, in buffers on the stack.
constexpr i32 pieceLength = 512;

// Calls `visit(x, count)` for each piece of the columns from `left` up to `right`.
template <class Visit>
void forEachPiece(i32 left, i32 right, Visit visit) {
    while (left < right) {
        const i32 count = std::min(right - left, pieceLength);
        visit(left, count);
        left += count;
    }
}

// What has been drawn: a box that holds all of it, and about how many pixels.
struct Damage {
    Box box;
    u64 pixels = 0;
};

// A raster in memory. A *sample* is a pixel as it is stored; a *colour* is 8 bits each of alpha, red, green and blue,
// premultiplied exactly if the format is.
struct Surface {
    Format format;
    u8* pixels;
    i32 stride;
    i32 width;
    i32 height;
    // Where column 0 starts in a row's first byte, for the packed formats.
    i32 bitOffset = 0;
    Palette palette = {};
    Damage* damage = nullptr;

    [[nodiscard]] Box bounds() const { return {0, 0, width, height}; }
    [[nodiscard]] i32 depth() const { return bitsPerPixel(format); }
    [[nodiscard]] u8* row(i32 y) const { return pixels + static_cast<ptrdiff_t>(y) * stride; }
    [[nodiscard]] u32* words(i32 x, i32 y) const { return reinterpret_cast<u32*>(row(y)) + x; }

    // Whether samples are colours already, so that loops can work in place. IntRgb's alpha byte holds anything.
    [[nodiscard]] bool holdsColors() const { return format <= Format::IntArgbPre; }
    [[nodiscard]] bool premultiplied() const { return format == Format::IntArgbPre || format == Format::ByteAbgrPre; }
    [[nodiscard]] bool indexed() const {
        return format >= Format::ByteIndexed || format == Format::ShortIndexed || format == Format::ShortIndexedGray;
    }
    [[nodiscard]] bool gray() const {
        return format == Format::ByteGray || format == Format::ByteIndexedGray || format == Format::ShortGray ||
               format == Format::ShortIndexedGray;
    }

    void touch(const Box& box) const { touch(box, i64{box.width()} * box.height()); }
    void touch(const Box& box, i64 pixelCount) const {
        if (damage != nullptr) {
            *damage = {damage->box | box, damage->pixels + pixelCount};
        }
    }

    // The functions below take pixels inside the bounds. Those that return a pointer give either `buffer` or, where
    // there is nothing to do, their input.
    const u32* readSamples(i32 x, i32 y, i32 count, u32* buffer) const;
    // Writes the samples whose byte in `wanted` is not zero, or all of them if it is null.
    void writeSamples(i32 x, i32 y, i32 count, const u32* samples, const u8* wanted = nullptr) const;
    // Reads the samples at byte offsets from `base`. Not for the packed formats.
    void gatherSamples(const u8* base, const i32* offsets, i32 count, u32* samples) const;

    const u32* toColors(const u32* samples, i32 count, u32* buffer) const;
    const u32* toSamples(const u32* colors, i32 count, u32* buffer) const;
    // As toSamples, with an ordered dither for a row that starts at (x, y) if the format has a colour palette.
    const u32* toDitheredSamples(i32 x, i32 y, const u32* colors, i32 count, u32* buffer) const;
};

// How a sample lies in a byte of a packed format.
struct PackedSlot {
    u8* byte;
    i32 shift;
    u32 mask;

    PackedSlot(const Surface& surface, i32 x, i32 y) {
        const i32 depth = surface.depth();
        const i64 bit = surface.bitOffset + i64{x} * depth;
        byte = surface.row(y) + (bit >> 3);
        shift = std::max(0, 8 - depth - static_cast<i32>(bit & 7));
        mask = (1U << depth) - 1;
    }

    [[nodiscard]] u32 get() const { return (*byte >> shift) & mask; }
    void set(u32 sample) const { *byte = static_cast<u8>((*byte & ~(mask << shift)) | (sample & mask) << shift); }
};

inline u32 loadThreeBytes(const u8* address) { return loadUnaligned<u16>(address) | u32{address[2]} << 16; }

inline void storeThreeBytes(u8* address, u32 sample) {
    storeUnaligned(address, static_cast<u16>(sample));
    address[2] = static_cast<u8>(sample >> 16);
}

} // namespace rebrew::graphics
