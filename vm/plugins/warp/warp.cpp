// AffineTransformOp, through the imaging library that the JDK uses for it, since no other rounds in the same way.
#include <array>
#include <vector>

#include <mlib_image.h>

#include "plugins/plugin.h"

namespace rebrew::plugin {
namespace {

using Image = std::unique_ptr<mlib_image, decltype([](mlib_image* image) { mlib_ImageDelete(image); })>;

// In the order of AffineTransformOp's types, which start at 1.
constexpr mlib_filter filters[] = {MLIB_NEAREST, MLIB_BILINEAR, MLIB_BICUBIC};

struct Plane {
    i32 channels;
    i32 sampleSize;
    i32 width;
    i32 height;

    [[nodiscard]] Image over(std::span<u8> samples) const {
        const i32 stride = width * channels * sampleSize;
        Image image(mlib_ImageCreateStruct(sampleSize == 1 ? MLIB_BYTE : MLIB_INT, channels, width, height, stride,
                                           samples.data()));
        if (image == nullptr || samples.size() / stride < static_cast<size_t>(height)) {
            fail("The image has too many bands, or too few samples");
        }
        return image;
    }
};

} // namespace

// Answers with the target's samples. The request leaves out those of a blank target.
Work serve(Request request) {
    const auto matrix = request.next<std::array<double, 6>>();
    const mlib_filter filter = filters[(request.next<u32>() - 1) % std::size(filters)];
    const auto from = request.next<Plane>();
    const Image source = from.over(request.nextArray());
    const auto to = request.next<Plane>();
    std::span samples = request.nextArray();
    std::vector<u8> blank;
    if (samples.empty()) {
        blank.resize(static_cast<size_t>(to.width) * to.height * to.channels * to.sampleSize);
        samples = blank;
    }
    const Image target = to.over(samples);
    if (mlib_ImageAffine(target.get(), source.get(), matrix.data(), filter, MLIB_EDGE_SRC_EXTEND) != MLIB_SUCCESS) {
        fail("The image cannot be transformed in that way");
    }
    answer(std::as_bytes(samples));
    return Work::Finished;
}

} // namespace rebrew::plugin
