// Moving pixels from one surface to another.
#pragma once

#include "graphics/blender.h"

namespace rebrew::graphics {

// How a source pixel acts on its target, short of blending.
struct Transfer {
    enum class Mode : u8 {
        Copy,
        // Copies the pixels that are at least half opaque.
        CopyOpaque,
        // Flips the bits in which the source's pixel differs from `xorSample`, except those of `alphaMask`.
        Xor,
    };

    Mode mode = Mode::Copy;
    u32 xorSample = 0;
    u32 alphaMask = 0;
};

// The part of `area` that lies in the target, and whose counterpart at `sourceCorner` lies in the source.
Box blitArea(const Surface& source, const Surface& target, Point<i32> sourceCorner, const Box& area);

void blit(const Surface& source, const Surface& target, const Clip& clip, Point<i32> sourceCorner, const Box& area,
          Transfer transfer);

void blendBlit(const Surface& source, const Surface& target, const Clip& clip, Point<i32> sourceCorner,
               const Coverage& coverage, Composite composite);

// Stretches `from` over the rectangle between two corners, taking the nearest pixel. The source is not packed.
void scaleBlit(const Surface& source, const Surface& target, const Clip& clip, const Box& from, Point<double> topLeft,
               Point<double> bottomRight, Transfer transfer);

} // namespace rebrew::graphics
