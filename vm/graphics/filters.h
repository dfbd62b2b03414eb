// The operations of java.awt.image that treat each channel by itself.
#pragma once

#include "graphics/geometry.h"

namespace rebrew::graphics {

// Rows of pixels with no padding, and a byte for each channel.
struct Plane {
    u8* samples;
    i32 channels;
    i32 width;
    i32 height;
};

// The rows of a java.awt.image.Kernel.
struct Kernel {
    std::span<const float> weights;
    i32 width;
    i32 height;

    // Whether its sums fit the fixed point that `convolve` uses.
    [[nodiscard]] bool usable() const;
};

// Filters into the rows of `target` from `top` up to `bottom`. The planes have one shape. Pixels at which the kernel
// would overhang the source are left as they are.
void convolve(const Plane& source, const Plane& target, const Kernel& kernel, i32 top, i32 bottom);

// Replaces each sample with its entry in a table. There are 256 entries for each channel in turn.
void lookUp(std::span<u8> samples, std::span<const u8> tables);

} // namespace rebrew::graphics
