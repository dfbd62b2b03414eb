// The primitives of sun.java2d.loops that draw shapes in one colour.
#include "graphics/parallelogram.h"
#include "graphics/thin_path.h"
#include "natives/desktop/java2d.h"

namespace rebrew::java2d {
namespace {

constinit JavaField<jint> strokeHint{"sun/java2d/SunGraphics2D", "strokeHint"};
constinit JavaField<Ref<ByteArray>> pathSegments{"java/awt/geom/Path2D", "pointTypes"};
constinit JavaField<jint> pathLength{"java/awt/geom/Path2D", "numTypes"};
constinit JavaField<jint> pathRule{"java/awt/geom/Path2D", "windingRule"};
constinit JavaField<Ref<FloatArray>> pathCoordinates{"java/awt/geom/Path2D$Float", "floatCoords"};

// SunHints.INTVAL_STROKE_PURE
constexpr jint strokePure = 2;

Result<Path> pathOf(Thread& thread, Object* graphics, Object* path, jint x, jint y) {
    ByteArray* segments = pathSegments(path);
    FloatArray* coordinates = pathCoordinates(path);
    TRY(requireRange(thread, segments, 0, pathLength(path)));
    TRY(requireNonNull(thread, coordinates));
    execution.charge(static_cast<u64>(pathLength(path)) * 16);
    // A pure stroke has whole coordinates between pixels.
    const float shift = strokeHint(graphics) == strokePure ? 0.5F : 0;
    return Path{
        {reinterpret_cast<const Segment*>(segments->data()), static_cast<size_t>(pathLength(path))},
        {reinterpret_cast<const Point<float>*>(coordinates->data()), static_cast<size_t>(coordinates->length / 2)},
        {static_cast<float>(x) - shift, static_cast<float>(y) - shift}};
}

Result<> fillRect(Thread& thread, Object* self, Object* graphics, Object* surface, jint x, jint y, jint width,
                  jint height) {
    return withPen(thread, self, graphics, surface, [&](const Pen& pen) { pen.fill(Box::sized(x, y, width, height)); });
}

Result<> drawRect(Thread& thread, Object* self, Object* graphics, Object* surface, jint x, jint y, jint width,
                  jint height) {
    return withPen(thread, self, graphics, surface,
                   [&](const Pen& pen) { pen.outline(Box::sized(x, y, i64{width} + 1, i64{height} + 1)); });
}

Result<> drawLine(Thread& thread, Object* self, Object* graphics, Object* surface, jint x1, jint y1, jint x2, jint y2) {
    return withPen(thread, self, graphics, surface, [&](const Pen& pen) { pen.line({x1, y1}, {x2, y2}); });
}

Result<> drawPolygons(Thread& thread, Object* self, Object* graphics, Object* surface, IntArray* xs, IntArray* ys,
                      IntArray* lengths, jint count, jint x, jint y, jboolean closed) {
    if (xs == nullptr || ys == nullptr) {
        return thread.raise(errors::NullPointer, "coordinate array");
    }
    TRY(requireRange(thread, lengths, 0, count));
    i64 needed = 0;
    for (const jint length : lengths->elements().first(count)) {
        needed += std::max(length, 0);
    }
    if (needed > std::min(xs->length, ys->length)) {
        return thread.raise(errors::ArrayIndexOutOfBounds, "coordinate array length");
    }
    return withPen(thread, self, graphics, surface, [&](const Pen& pen) {
        size_t start = 0;
        for (const jint given : lengths->elements().first(count)) {
            const size_t length = std::max(given, 0);
            pen.polyline(xs->elements().subspan(start, length), ys->elements().subspan(start, length), {x, y}, closed);
            start += length;
        }
    });
}

Result<> drawPath(Thread& thread, Object* self, Object* graphics, Object* surface, jint x, jint y, Object* shape) {
    const Path path = TRY(pathOf(thread, graphics, shape, x, y));
    return withPen(thread, self, graphics, surface, [&](const Pen& pen) { strokeThinPath(pen, path); });
}

Result<> fillPath(Thread& thread, Object* self, Object* graphics, Object* surface, jint x, jint y, Object* shape) {
    const Path path = TRY(pathOf(thread, graphics, shape, x, y));
    const WindingRule rule = pathRule(shape) == 0 ? WindingRule::EvenOdd : WindingRule::NonZero;
    bool filled = false;
    TRY(withPen(thread, self, graphics, surface, [&](const Pen& pen) { filled = fillThinPath(pen, path, rule); }));
    return filled ? Result<>{} : raiseTooManyEdges(thread);
}

Result<> fillSolid(Thread& thread, Object* self, Object* graphics, Object* surface, jdouble x, jdouble y, jdouble dx1,
                   jdouble dy1, jdouble dx2, jdouble dy2) {
    return withPen(thread, self, graphics, surface,
                   [&](const Pen& pen) { fillParallelogram(pen, {{x, y}, {dx1, dy1}, {dx2, dy2}}); });
}

Result<> strokeSolid(Thread& thread, Object* self, Object* graphics, Object* surface, jdouble x, jdouble y, jdouble dx1,
                     jdouble dy1, jdouble dx2, jdouble dy2, jdouble pen1, jdouble pen2) {
    return withPen(thread, self, graphics, surface,
                   [&](const Pen& pen) { strokeParallelogram(pen, {{x, y}, {dx1, dy1}, {dx2, dy2}, pen1, pen2}); });
}

Result<> fillMask(Thread& thread, Object* /*self*/, Object* graphics, Object* surface, Object* composite, jint x,
                  jint y, jint width, jint height, ByteArray* mask, jint offset, jint stride) {
    const Coverage coverage = TRY(coverageOf(thread, Box::sized(x, y, width, height), mask, offset, stride));
    return withBrush(thread, graphics, surface, composite, [&](const Brush& brush) { brush.fill(coverage); });
}

Result<> fillSmooth(Thread& thread, Object* /*self*/, Object* graphics, Object* surface, Object* composite, jdouble x,
                    jdouble y, jdouble dx1, jdouble dy1, jdouble dx2, jdouble dy2) {
    return withBrush(thread, graphics, surface, composite,
                     [&](const Brush& brush) { fillParallelogram(brush, {{x, y}, {dx1, dy1}, {dx2, dy2}}); });
}

Result<> strokeSmooth(Thread& thread, Object* /*self*/, Object* graphics, Object* surface, Object* composite, jdouble x,
                      jdouble y, jdouble dx1, jdouble dy1, jdouble dx2, jdouble dy2, jdouble pen1, jdouble pen2) {
    return withBrush(thread, graphics, surface, composite, [&](const Brush& brush) {
        strokeParallelogram(brush, {{x, y}, {dx1, dy1}, {dx2, dy2}, pen1, pen2});
    });
}

const NativeClass natives[] = {
    {"sun/java2d/loops/FillRect", {native<fillRect>("FillRect")}},
    {"sun/java2d/loops/DrawRect", {native<drawRect>("DrawRect")}},
    {"sun/java2d/loops/DrawLine", {native<drawLine>("DrawLine")}},
    {"sun/java2d/loops/DrawPolygons", {native<drawPolygons>("DrawPolygons")}},
    {"sun/java2d/loops/DrawPath", {native<drawPath>("DrawPath")}},
    {"sun/java2d/loops/FillPath", {native<fillPath>("FillPath")}},
    {"sun/java2d/loops/FillParallelogram", {native<fillSolid>("FillParallelogram")}},
    {"sun/java2d/loops/DrawParallelogram", {native<strokeSolid>("DrawParallelogram")}},
    {"sun/java2d/loops/MaskFill",
     {native<fillMask>("MaskFill"), native<fillSmooth>("FillAAPgram"), native<strokeSmooth>("DrawAAPgram")}},
};

} // namespace
} // namespace rebrew::java2d
