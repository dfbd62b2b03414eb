// Any coordinates, paths, clips and pixel formats, through the loops that draw. A program chooses all of these, and the
// loops must stay inside their surfaces, which here have not a byte to spare.
#include <fuzzer/FuzzedDataProvider.h>

#include <cmath>

#include "graphics/blit.h"
#include "graphics/filters.h"
#include "graphics/parallelogram.h"
#include "graphics/shape_spans.h"
#include "graphics/thin_path.h"
#include "graphics/transform.h"
#include "support/result.h"

namespace rebrew::graphics {
namespace {

// Numbers near a small surface as a rule, and now and then any at all.
class Input : public FuzzedDataProvider {
public:
    using FuzzedDataProvider::FuzzedDataProvider;

    i32 whole() {
        constexpr i32 most = std::numeric_limits<i32>::max();
        switch (ConsumeIntegral<u8>() % 8) {
        case 1: return ConsumeIntegral<i32>();
        case 2: return PickValueInArray({most, most - 1, -most, -most - 1, 1 << 29, -(1 << 29), 1 << 20});
        default: return ConsumeIntegral<i8>();
        }
    }

    double real() {
        switch (ConsumeIntegral<u8>() % 8) {
        case 1: return std::bit_cast<double>(ConsumeIntegral<u64>());
        case 2: return std::bit_cast<float>(ConsumeIntegral<u32>());
        case 3: return PickValueInArray<double>({NAN, INFINITY, -INFINITY, 1e-30, 0x1p31, -0x1p31, 8e37});
        default: return ConsumeIntegral<i16>() / 256.0;
        }
    }

    Point<i32> pixel() { return {whole(), whole()}; }
    Point<double> point() { return {real(), real()}; }
    Point<float> pathPoint() { return {static_cast<float>(real()), static_cast<float>(real())}; }
    Box box() { return {whole(), whole(), whole(), whole()}; }
    Box sizedBox() { return Box::sized(whole(), whole(), whole(), whole()); }
    Parallelogram parallelogram() { return {point(), point(), point(), real(), real()}; }
    Composite composite() { return {oneOf(Rule::Clear, Rule::Xor), ConsumeIntegral<u8>(), ConsumeIntegral<u16>()}; }
    Transfer transfer() { return {oneOf(Transfer::Mode::Copy, Transfer::Mode::Xor), ConsumeIntegral<u32>()}; }

    template <class Enumeration>
    Enumeration oneOf(Enumeration first, Enumeration last) {
        return static_cast<Enumeration>(ConsumeIntegralInRange(static_cast<u8>(first), static_cast<u8>(last)));
    }
};

// Building an inverse takes long, so every indexed surface has this one.
Palette sharedPalette() {
    constexpr i32 size = 3;
    static const std::array<u32, 4096> colors = {0xff000000, 0xffffffff, 0x00ff8000};
    static const InversePalette inverse = [] {
        InversePalette built{};
        built.build({colors.data(), size});
        return built;
    }();
    return {colors.data(), size, &inverse};
}

struct Raster {
    std::vector<u8> bytes;
    Damage damage;
    Surface surface;

    Raster(Input& input, Format lastFormat) : surface{.format = input.oneOf(Format::IntRgb, lastFormat)} {
        surface.width = input.ConsumeIntegralInRange(1, 40) + (input.ConsumeIntegral<u8>() == 1 ? pieceLength : 0);
        surface.height = input.ConsumeIntegralInRange(1, 24);
        surface.bitOffset = surface.depth() < 8 ? input.ConsumeIntegralInRange(0, 7) : 0;
        surface.stride = (surface.bitOffset + (surface.width * surface.depth()) + 7) / 8;
        bytes.assign(static_cast<size_t>(surface.stride) * surface.height, input.ConsumeIntegral<u8>());
        surface.pixels = bytes.data();
        surface.palette = sharedPalette();
        surface.damage = &damage;
    }
};

struct Mask {
    std::vector<u8> bytes;
    Coverage coverage;

    explicit Mask(Input& input) {
        const Point<i32> corner = input.pixel();
        const Point<i32> size = {input.ConsumeIntegralInRange(1, 33), input.ConsumeIntegralInRange(1, 33)};
        bytes.assign(static_cast<size_t>(size.x) * size.y, input.ConsumeIntegral<u8>());
        coverage = {Box::sized(corner.x, corner.y, size.x, size.y), bytes.data(), size.x};
    }
};

void drawPath(Input& input, const Pen& pen) {
    std::vector<Segment> segments(input.ConsumeIntegralInRange(0, 6));
    std::vector<Point<float>> points;
    ShapeSpans spans(input.ConsumeBool());
    spans.scanner().clip = pen.clip();
    for (Segment& segment : segments) {
        segment = input.oneOf(Segment::Move, Segment::Close);
        const Point<float> controls[] = {input.pathPoint(), input.pathPoint(), input.pathPoint()};
        points.insert(points.end(), controls, controls + pointsOf(segment));
        spans.add(segment, controls);
    }
    (void)spans.bounds();
    pen.fill(spans.scanner());
    const Path path = {segments, points, {static_cast<float>(input.whole()), static_cast<float>(input.whole())}};
    strokeThinPath(pen, path);
    fillThinPath(pen, path, input.oneOf(WindingRule::EvenOdd, WindingRule::NonZero));
}

void drawWithPen(Input& input, const Surface& target, const Clip& clip) {
    const Pen pen(target, clip.bounds, input.ConsumeIntegral<u32>(), input.oneOf(Pen::Mode::Replace, Pen::Mode::Flip));
    switch (input.ConsumeIntegralInRange(0, 6)) {
    case 0: return pen.fill(input.sizedBox());
    case 1: return pen.outline(input.sizedBox());
    case 2: {
        const std::array xs = {input.whole(), input.whole(), input.whole()};
        const std::array ys = {input.whole(), input.whole(), input.whole()};
        return pen.polyline(xs, ys, input.pixel(), input.ConsumeBool());
    }
    case 3: {
        const Mask mask(input);
        return pen.stencil(mask.coverage.box, mask.coverage.bytes, mask.coverage.stride);
    }
    case 4: return fillParallelogram(pen, input.parallelogram());
    case 5: return strokeParallelogram(pen, input.parallelogram());
    default: return drawPath(input, pen);
    }
}

void drawWithBrush(Input& input, const Surface& target, const Clip& clip) {
    const Brush brush(target, clip.bounds, input.composite(), input.ConsumeIntegral<u32>());
    switch (input.ConsumeIntegralInRange(0, 2)) {
    case 0: return brush.fill(Mask(input).coverage);
    case 1: return fillParallelogram(brush, input.parallelogram());
    default: return strokeParallelogram(brush, input.parallelogram());
    }
}

void copyImage(Input& input, const Surface& target, const Clip& clip) {
    const Raster source(input, Format::Packed1);
    if (input.ConsumeBool()) {
        blit(source.surface, target, clip, input.pixel(), input.sizedBox(), input.transfer());
    } else {
        blendBlit(source.surface, target, clip, input.pixel(), Mask(input).coverage, input.composite());
    }
}

void transformImage(Input& input, const Surface& target, const Clip& clip) {
    const Raster source(input, Format::ByteIndexedGray);
    if (input.ConsumeBool()) {
        return scaleBlit(source.surface, target, clip, input.box(), input.point(), input.point(), input.transfer());
    }
    const TransformedImage image = {source.surface,
                                    input.box(),
                                    {input.point(), input.point(), input.point()},
                                    input.pixel(),
                                    input.oneOf(Interpolation::Nearest, Interpolation::Bicubic)};
    std::vector<i32> extents(input.ConsumeIntegralInRange(0, 52));
    drawTransformed(image, Blender(target, input.composite(), true), clip, input.box(), extents);
}

void filterImage(Input& input, const Surface& target, const Clip& /*clip*/) {
    const i32 channels = input.ConsumeIntegralInRange(1, 4);
    std::vector<u8> from(static_cast<size_t>(channels) * target.width * target.height, input.ConsumeIntegral<u8>());
    std::vector<u8> to = from;
    const Point<i32> size = {input.ConsumeIntegralInRange(1, 4), input.ConsumeIntegralInRange(1, 4)};
    std::vector<float> weights(static_cast<size_t>(size.x) * size.y);
    std::ranges::generate(weights, [&] { return static_cast<float>(input.real()); });
    if (const Kernel kernel = {weights, size.x, size.y}; kernel.usable()) {
        convolve({from.data(), channels, target.width, target.height},
                 {to.data(), channels, target.width, target.height}, kernel, input.whole(), input.whole());
    }
}

void draw(Input& input) {
    const Raster target(input, Format::Packed1);
    Clip clip;
    std::vector<i32> bands;
    if (input.ConsumeBool()) {
        bands.resize(input.ConsumeIntegralInRange(0, 14));
        std::ranges::generate(bands, [&] { return input.whole(); });
        clip = {input.box(), bands, bands.empty()};
    }
    input.PickValueInArray({drawWithPen, drawWithBrush, copyImage, transformImage, filterImage})(input, target.surface,
                                                                                                 clip);
    const Box& damage = target.damage.box;
    if (!damage.empty() && (damage & target.surface.bounds() & clip.bounds) != damage) {
        fatal("a loop has drawn outside its clip");
    }
}

} // namespace
} // namespace rebrew::graphics

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    rebrew::graphics::Input input(data, size);
    rebrew::graphics::draw(input);
    return 0;
}
