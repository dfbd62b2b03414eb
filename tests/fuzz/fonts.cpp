// Any bytes as a font that a program supplies, through FreeType and our code round it, all of which runs in the VM's
// own memory. The last bytes also choose the size and the style.
#include <fuzzer/FuzzedDataProvider.h>

#include "graphics/typeface.h"
#include "support/result.h"

namespace rebrew::graphics {
namespace {

void useGlyph(Scaler& scaler, i32 code) {
    (void)scaler.advance(code);
    const Glyph& glyph = scaler.glyph(code);
    // As the loops that draw it will, this reads every byte.
    const std::vector<u8> coverage(glyph.coverage.get(), glyph.coverage.get() + (size_t{glyph.width} * glyph.height));
    const Outline outline = scaler.outline(code);
    size_t points = 0;
    for (const Segment segment : outline.segments) {
        points += pointsOf(segment);
    }
    if (points != outline.points.size()) {
        fatal("an outline's segments and points disagree");
    }
}

void useFont(std::span<const u8> file) {
    FuzzedDataProvider choices(file.data(), file.size());
    const std::shared_ptr<Typeface> typeface = Typeface::open(file, choices.ConsumeIntegral<u8>() / 250);
    if (typeface == nullptr) {
        return;
    }
    (void)(typeface->familyName() + typeface->styleName());
    const double size = choices.PickValueInArray({12.0, 12.0, 0.0, 1.0, 31.5, 100.0, 1e5, -17.0});
    const double skew = choices.PickValueInArray({0.0, 0.0, 0.0, 0.7, -9.0, 1e9});
    Scaler scaler(typeface, {size, size * skew}, {-skew, size},
                  {choices.ConsumeBool(), choices.ConsumeBool(), choices.ConsumeBool(), choices.ConsumeBool()});
    (void)scaler.metrics();
    for (const i32 codePoint : {0x41, 0x67, 0xC5, 0xE9, 0x20AC, 0x1F600}) {
        useGlyph(scaler, typeface->glyphOf(codePoint));
    }
    for (const i32 code : {0, i32{choices.ConsumeIntegral<u8>()}, typeface->glyphCount() - 1, 0xFFFFFF}) {
        useGlyph(scaler, code);
    }
}

} // namespace
} // namespace rebrew::graphics

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    rebrew::graphics::useFont({data, size});
    return 0;
}
