// Drawing an image through an affine transform.
#pragma once

#include "graphics/blender.h"

namespace rebrew::graphics {

// Numbered as in java.awt.image.AffineTransformOp.
enum class Interpolation : u8 { Nearest = 1, Bilinear, Bicubic };

// The elements in the order of AffineTransform.getMatrix.
struct Affine {
    Point<double> perColumn;
    Point<double> perRow;
    Point<double> translation;

    Point<double> operator()(double x, double y) const { return perColumn * x + perRow * y + translation; }
};

struct TransformedImage {
    // Not packed.
    Surface surface;
    Box from;
    // Takes a target pixel's centre, moved by `targetOffset`, to a position measured from the corner of `from`.
    Affine inverse;
    Point<i32> targetOffset;
    Interpolation interpolation;
};

// Blends the image into `area`; `blender` takes premultiplied colours. If `extents` has room, it receives the top and
// bottom of the rows that were visited, and then for each row the left and right of the pixels that the image covers.
void drawTransformed(const TransformedImage& image, const Blender& blender, const Clip& clip, const Box& area,
                     std::span<i32> extents);

} // namespace rebrew::graphics
