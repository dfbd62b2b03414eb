#include "graphics/palette.h"

#include <algorithm>
#include <vector>

#include "graphics/color.h"

namespace rebrew::graphics {
namespace {

// Floods the colour cube outwards from the entries' own cells. The order of visits settles ties: entries are seeded
// from both ends of the palette inwards, and each wave is expanded from its last cell to its first.
void floodCube(std::span<const u32> colors, std::span<u8> entries) {
    std::vector<u16> queue;
    queue.reserve(entries.size());
    std::vector<u8> claimed(entries.size());
    const auto claim = [&](u32 cell, size_t entry) {
        if (claimed[cell] == 0) {
            claimed[cell] = 1;
            entries[cell] = static_cast<u8>(entry);
            queue.push_back(static_cast<u16>(cell));
        }
    };
    for (size_t turn = 0; turn < colors.size(); turn++) {
        const size_t entry = turn % 2 == 0 ? turn / 2 : colors.size() - 1 - turn / 2;
        claim(InversePalette::cellOf(colors[entry]), entry);
    }
    for (size_t waveStart = 0; waveStart < queue.size();) {
        const size_t waveEnd = queue.size();
        for (size_t index = waveEnd; index-- > waveStart;) {
            const u32 cell = queue[index];
            for (const u32 unit : {1U << 10, 1U << 5, 1U}) {
                const u32 level = cell / unit % 32;
                claim(level < 31 ? cell + unit : cell, entries[cell]);
                claim(level > 0 ? cell - unit : cell, entries[cell]);
            }
        }
        waveStart = waveEnd;
    }
}

// Each level takes the nearest gray entry, and the lighter of two that are equally near.
void spreadGrays(std::span<const u32> colors, std::span<u16> entries) {
    bool present[256] = {};
    for (size_t entry = 0; entry < colors.size(); entry++) {
        const u32 level = blueOf(colors[entry]);
        if (colors[entry] != 0 && (colors[entry] & ~opaque) == grayColor(level)) {
            present[level] = true;
            entries[level] = static_cast<u16>(entry);
        }
    }
    i32 darker = -1;
    for (i32 level = 0; level < 256; level++) {
        if (present[level]) {
            const i32 from = darker < 0 ? 0 : (darker + level) / 2;
            std::fill(entries.begin() + from, entries.begin() + level, entries[level]);
            darker = level;
        } else if (level > 0) {
            entries[level] = entries[level - 1];
        }
    }
}

// The 8 by 8 Bayer matrix, scaled to errors from -20 to 19.
i32 ditherError(i32 x, i32 y) {
    i32 rank = 0;
    for (i32 bit = 0; bit < 3; bit++) {
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    }
    return rank * 40 / 64 - 20;
}

u32 disturb(u32 channel, i32 error) { return std::clamp(static_cast<i32>(channel) + error, 0, 255); }

} // namespace

void InversePalette::build(std::span<const u32> colors) {
    floodCube(colors, byColor);
    spreadGrays(colors, byGray);
    hasPrimaries = true;
    for (u32 corner = 0; corner < 8; corner++) {
        const u32 primary = ((corner & 4) << 14 | (corner & 2) << 7 | (corner & 1)) * 0xff;
        const u32 distance = colors[nearest(primary)] ^ primary;
        hasPrimaries &= std::max({redOf(distance), greenOf(distance), blueOf(distance)}) <= 5;
    }
}

u32 InversePalette::dithered(u32 color, i32 x, i32 y) const {
    if (hasPrimaries && (color & 0x010101) * 0xff == (color & ~opaque)) {
        return nearest(color);
    }
    // Mirroring the matrix for green and blue keeps the channels' errors from adding up in brightness.
    return nearest(disturb(redOf(color), ditherError(x, y)) << 16 | disturb(greenOf(color), ditherError(~x, y)) << 8 |
                   disturb(blueOf(color), ditherError(x, ~y)));
}

} // namespace rebrew::graphics
