// The leaves under ConvolveOp, LookupOp and the GIF decoder.
#include "graphics/filters.h"
#include "graphics/gif.h"
#include "natives/desktop/java2d.h"

namespace rebrew::java2d {
namespace {

// The array is of any primitive type.
std::span<u8> bytesOf(ArrayBase* array) {
    return {array->bytes(), static_cast<size_t>(array->length) << array->shape->elementShift};
}

Result<Plane> planeOf(Thread& thread, ArrayBase* samples, jint channels, jint width, jint height) {
    if (channels <= 0 || width <= 0 || height <= 0 ||
        bytesOf(samples).size() / channels / width < static_cast<size_t>(height)) {
        return thread.raise(errors::ArrayIndexOutOfBounds, "The image's samples do not fit in their array");
    }
    return Plane{samples->bytes(), channels, width, height};
}

Result<jboolean> convolveRows(Thread& thread, ArrayBase* from, ArrayBase* to, jint channels, jint width, jint height,
                              FloatArray* weights, jint kernelWidth, jint kernelHeight, jint top, jint bottom) {
    const Plane source = TRY(planeOf(thread, from, channels, width, height));
    const Plane target = TRY(planeOf(thread, to, channels, width, height));
    const jint count = kernelWidth <= 0 || kernelHeight <= 0 ? -1 : saturate(i64{kernelWidth} * kernelHeight);
    TRY(requireRange(thread, weights, 0, count));
    const Kernel kernel = {weights->elements().first(count), kernelWidth, kernelHeight};
    if (!kernel.usable()) {
        return false;
    }
    convolve(source, target, kernel, top, bottom);
    execution.charge(static_cast<u64>(bottom - top) * width * count);
    return true;
}

void lookUpSamples(ArrayBase* samples, ByteArray* tables) {
    execution.charge(bytesOf(samples).size());
    lookUp(bytesOf(samples), unsignedBytes(tables));
}

jint expandGif(ByteArray* codes, jint literalBits, ByteArray* pixels) {
    execution.charge(pixels->length);
    return static_cast<jint>(expandGifFrame(unsignedBytes(codes), literalBits, unsignedBytes(pixels)));
}

const NativeClass natives[] = {
    {"sun/awt/image/ImagingLib", {native<convolveRows>("convolveRows"), native<lookUpSamples>("lookUpSamples")}},
    {"sun/awt/image/GifImageDecoder", {native<expandGif>("expand")}},
};

} // namespace
} // namespace rebrew::java2d
