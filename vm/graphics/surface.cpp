#include "graphics/surface.h"

#include <bit>

#include "graphics/color.h"

namespace rebrew::graphics {
namespace {

template <class Convert>
const u32* mapRow(const u32* from, i32 count, u32* to, Convert convert) {
    for (i32 index = 0; index < count; index++) {
        to[index] = convert(from[index]);
    }
    return to;
}

// For the formats that few programs use: smaller code, one pixel at a time.
template <class Convert>
const u32* mapRareRow(const u32* from, i32 count, u32* to, Convert convert) {
#pragma clang loop vectorize(disable) unroll(disable)
    for (i32 index = 0; index < count; index++) {
        to[index] = convert(from[index]);
    }
    return to;
}

// Calls `use` with a function that loads a sample of whole bytes, and with its size.
template <class Use>
void withLoader(i32 depth, Use use) {
    switch (depth) {
    case 32: return use([](const u8* address) { return loadUnaligned<u32>(address); }, 4);
    case 24: return use([](const u8* address) { return loadThreeBytes(address); }, 3);
    case 16: return use([](const u8* address) { return u32{loadUnaligned<u16>(address)}; }, 2);
    default: return use([](const u8* address) { return u32{*address}; }, 1);
    }
}

template <class Store>
void storeEach(i32 count, const u8* wanted, Store store) {
    for (i32 index = 0; index < count; index++) {
        if (wanted == nullptr || wanted[index] != 0) {
            store(index);
        }
    }
}

u32 swapRedAndBlue(u32 color) { return blueOf(color) << 16 | (color & 0xff00) | redOf(color); }

// A field of a 16-bit sample as 8 bits, with its high bits repeated below.
u32 stretch(u32 sample, i32 shift, i32 bits) {
    const u32 field = (sample >> shift) & ((1U << bits) - 1);
    return field << (8 - bits) | field >> (2 * bits - 8);
}

u32 from555(u32 sample) {
    return opaque | stretch(sample, 10, 5) << 16 | stretch(sample, 5, 5) << 8 | stretch(sample, 0, 5);
}

u32 rareColor(const Surface& surface, u32 sample) {
    switch (surface.format) {
    case Format::IntRgbx: return opaque | sample >> 8;
    case Format::IntArgbBitmask: return static_cast<i32>(sample << 7) >> 7;
    case Format::Short565:
        return opaque | stretch(sample, 11, 5) << 16 | stretch(sample, 5, 6) << 8 | stretch(sample, 0, 5);
    case Format::Short555: return from555(sample);
    case Format::Short555x: return from555(sample >> 1);
    case Format::Short4444:
        return stretch(sample, 12, 4) << 24 | stretch(sample, 8, 4) << 16 | stretch(sample, 4, 4) << 8 |
               stretch(sample, 0, 4);
    case Format::ShortGray: return opaque | grayColor(sample >> 8);
    default: return sample;
    }
}

u32 rareSample(const Surface& surface, u32 color) {
    switch (surface.format) {
    case Format::IntRgbx: return color << 8;
    case Format::IntArgbBitmask: return (color & ~opaque) | (color >> 31) << 24;
    case Format::Short565: return (color >> 8 & 0xf800) | (color >> 5 & 0x07e0) | (color >> 3 & 0x001f);
    case Format::Short555: return InversePalette::cellOf(color);
    case Format::Short555x: return InversePalette::cellOf(color) << 1;
    case Format::Short4444:
        return (color >> 16 & 0xf000) | (color >> 12 & 0x0f00) | (color >> 8 & 0x00f0) | (color >> 4 & 0x000f);
    case Format::ShortGray: return deepLuminance(color);
    case Format::ShortIndexedGray:
    case Format::ByteIndexedGray: return surface.palette.inverse->byGray[luminance(color)];
    default: return surface.indexed() ? surface.palette.inverse->nearest(color) : color;
    }
}

} // namespace

const u32* Surface::readSamples(i32 x, i32 y, i32 count, u32* buffer) const {
    if (format <= Format::IntOther) {
        return words(x, y);
    }
    if (depth() < 8) {
        for (i32 index = 0; index < count; index++) {
            buffer[index] = PackedSlot(*this, x + index, y).get();
        }
        return buffer;
    }
    withLoader(depth(), [&](auto load, ptrdiff_t size) {
        const u8* first = row(y) + x * size;
        for (i32 index = 0; index < count; index++) {
            buffer[index] = load(first + index * size);
        }
    });
    return buffer;
}

void Surface::gatherSamples(const u8* base, const i32* offsets, i32 count, u32* samples) const {
    withLoader(depth(), [&](auto load, ptrdiff_t /*size*/) {
#pragma clang loop vectorize(disable) unroll_count(4)
        for (i32 index = 0; index < count; index++) {
            samples[index] = load(base + offsets[index]);
        }
    });
}

void Surface::writeSamples(i32 x, i32 y, i32 count, const u32* samples, const u8* wanted) const {
    u8* first = row(y) + static_cast<ptrdiff_t>(x) * (depth() / 8);
    switch (depth()) {
    case 32:
        if (wanted == nullptr) {
            std::memmove(first, samples, count * sizeof(u32));
            return;
        }
        return storeEach(count, wanted, [&](ptrdiff_t index) { storeUnaligned(first + index * 4, samples[index]); });
    case 24:
        return storeEach(count, wanted, [&](ptrdiff_t index) { storeThreeBytes(first + index * 3, samples[index]); });
    case 16:
        return storeEach(count, wanted,
                         [&](ptrdiff_t index) { storeUnaligned(first + index * 2, static_cast<u16>(samples[index])); });
    case 8: return storeEach(count, wanted, [&](ptrdiff_t index) { first[index] = static_cast<u8>(samples[index]); });
    default: return storeEach(count, wanted, [&](i32 index) { PackedSlot(*this, x + index, y).set(samples[index]); });
    }
}

const u32* Surface::toColors(const u32* samples, i32 count, u32* buffer) const {
    switch (format) {
    case Format::IntArgb:
    case Format::IntArgbPre: return samples;
    case Format::IntRgb:
    case Format::ByteBgr: return mapRow(samples, count, buffer, [](u32 sample) { return opaque | sample; });
    case Format::IntBgr:
        return mapRow(samples, count, buffer, [](u32 sample) { return opaque | swapRedAndBlue(sample); });
    case Format::ByteAbgr:
    case Format::ByteAbgrPre: return mapRow(samples, count, buffer, [](u32 sample) { return std::rotr(sample, 8); });
    case Format::ByteGray: return mapRow(samples, count, buffer, [](u32 sample) { return opaque | grayColor(sample); });
    default:
        if (indexed()) {
            const u32* colors = palette.colors;
#pragma clang loop vectorize(disable) unroll_count(4)
            for (i32 index = 0; index < count; index++) {
                buffer[index] = colors[samples[index] & 0xfff];
            }
            return buffer;
        }
        return mapRareRow(samples, count, buffer, [&](u32 sample) { return rareColor(*this, sample); });
    }
}

const u32* Surface::toSamples(const u32* colors, i32 count, u32* buffer) const {
    switch (format) {
    case Format::IntRgb:
    case Format::IntArgb:
    case Format::IntArgbPre:
    case Format::ByteBgr: return colors;
    case Format::IntBgr: return mapRow(colors, count, buffer, [](u32 color) { return swapRedAndBlue(color); });
    case Format::ByteAbgr:
    case Format::ByteAbgrPre: return mapRow(colors, count, buffer, [](u32 color) { return std::rotl(color, 8); });
    case Format::ByteGray: return mapRow(colors, count, buffer, [](u32 color) { return luminance(color); });
    default: return mapRareRow(colors, count, buffer, [&](u32 color) { return rareSample(*this, color); });
    }
}

const u32* Surface::toDitheredSamples(i32 x, i32 y, const u32* colors, i32 count, u32* buffer) const {
    if (!indexed() || gray() || depth() < 8) {
        return toSamples(colors, count, buffer);
    }
    return mapRareRow(colors, count, buffer, [&](u32 color) { return palette.inverse->dithered(color, x++, y); });
}

} // namespace rebrew::graphics
