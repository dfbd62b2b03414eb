// The primitives of sun.java2d.loops that draw images.
#include "graphics/color.h"
#include "graphics/transform.h"
#include "natives/desktop/java2d.h"

namespace rebrew::java2d {
namespace {

constexpr std::string_view affineTransform = "java/awt/geom/AffineTransform";
constinit JavaField<jdouble> matrix[] = {{affineTransform, "m00"}, {affineTransform, "m10"}, {affineTransform, "m01"},
                                         {affineTransform, "m11"}, {affineTransform, "m02"}, {affineTransform, "m12"}};

Result<> copy(Thread& thread, Object* self, Object* from, Object* to, Object* composite, Object* clip, jint sourceX,
              jint sourceY, jint x, jint y, jint width, jint height) {
    const Surface source = TRY(sourceOf(thread, from));
    const Transfer transfer = TRY(transferOf(thread, self, composite));
    Target target;
    TRY(target.open(thread, to, Target::Stores::Colors));
    blit(source, target.surface(), clipOf(clip), {sourceX, sourceY}, Box::sized(x, y, width, height), transfer);
    return {};
}

// The source's pixels are opaque or fully transparent.
Result<> copyOverBackground(Thread& thread, Object* /*self*/, Object* from, Object* to, Object* /*composite*/,
                            Object* region, jint background, jint sourceX, jint sourceY, jint x, jint y, jint width,
                            jint height) {
    const Surface source = TRY(sourceOf(thread, from));
    Target target;
    TRY(target.open(thread, to, Target::Stores::Colors));
    const Surface& surface = target.surface();
    const Box area = Box::sized(x, y, width, height);
    u32 color = surface.premultiplied() ? premultiply(splat(background))[0] : background;
    const Pen pen(surface, area, *surface.toSamples(&color, 1, &color));
    const Clip clip = clipOf(region);
    clip.forEachBox(blitArea(source, surface, {sourceX, sourceY}, area), [&](const Box& box) { pen.fill(box); });
    blit(source, surface, clip, {sourceX, sourceY}, area, {Transfer::Mode::CopyOpaque});
    return {};
}

Result<> blend(Thread& thread, Object* /*self*/, Object* from, Object* to, Object* alphaComposite, Object* clip,
               jint sourceX, jint sourceY, jint x, jint y, jint width, jint height, ByteArray* mask, jint offset,
               jint stride) {
    const Surface source = TRY(sourceOf(thread, from));
    const Composite composite = TRY(compositeOf(thread, alphaComposite));
    const Coverage coverage = TRY(coverageOf(thread, Box::sized(x, y, width, height), mask, offset, stride));
    Target target;
    TRY(target.open(thread, to, Target::Stores::Colors));
    blendBlit(source, target.surface(), clipOf(clip), {sourceX, sourceY}, coverage, composite);
    return {};
}

Result<> stretch(Thread& thread, Object* self, Object* from, Object* to, Object* composite, Object* clip,
                 jint sourceLeft, jint sourceTop, jint sourceRight, jint sourceBottom, jdouble left, jdouble top,
                 jdouble right, jdouble bottom) {
    const Surface source = TRY(sourceOf(thread, from));
    const Transfer transfer = TRY(transferOf(thread, self, composite));
    Target target;
    TRY(target.open(thread, to, Target::Stores::Colors));
    scaleBlit(source, target.surface(), clipOf(clip), {sourceLeft, sourceTop, sourceRight, sourceBottom}, {left, top},
              {right, bottom}, transfer);
    return {};
}

Result<> transform(Thread& thread, Object* /*self*/, Object* /*blit*/, Object* from, Object* to, Object* alphaComposite,
                   Object* clip, Object* inverse, jint interpolation, jint sourceLeft, jint sourceTop, jint sourceRight,
                   jint sourceBottom, jint left, jint top, jint right, jint bottom, IntArray* extents, jint offsetX,
                   jint offsetY) {
    const Surface source = TRY(sourceOf(thread, from));
    const Composite composite = TRY(compositeOf(thread, alphaComposite));
    Target target;
    TRY(target.open(thread, to, Target::Stores::Colors));
    const auto column = [&](size_t index) { return Point<double>{matrix[index](inverse), matrix[index + 1](inverse)}; };
    const TransformedImage image = {.surface = source,
                                    .from = {sourceLeft, sourceTop, sourceRight, sourceBottom},
                                    .inverse = {column(0), column(2), column(4)},
                                    .targetOffset = {offsetX, offsetY},
                                    .interpolation = static_cast<Interpolation>(interpolation)};
    drawTransformed(image, Blender(target.surface(), composite, true), clipOf(clip), {left, top, right, bottom},
                    extents == nullptr ? std::span<jint>{} : extents->elements());
    return {};
}

const NativeClass natives[] = {
    {"sun/java2d/loops/Blit", {native<copy>("Blit")}},
    {"sun/java2d/loops/BlitBg", {native<copyOverBackground>("BlitBg")}},
    {"sun/java2d/loops/MaskBlit", {native<blend>("MaskBlit")}},
    {"sun/java2d/loops/ScaledBlit", {native<stretch>("Scale")}},
    {"sun/java2d/loops/TransformHelper", {native<transform>("Transform")}},
};

} // namespace
} // namespace rebrew::java2d
