// ShapeSpanIterator, the loop that fills its spans, and clipping an antialiased tile to a Region.
#include "graphics/shape_spans.h"
#include "natives/desktop/java2d.h"

namespace rebrew::java2d {
namespace {

constexpr std::string_view iteratorClass = "sun/java2d/pipe/ShapeSpanIterator";
constinit JavaField<ShapeSpans*> spansField{iteratorClass, "pData"};
constinit JavaField<Ref<>> iteratedRegion{"sun/java2d/pipe/RegionIterator", "region"};

Result<ShapeSpans*> spansOf(Thread& thread, Object* iterator) {
    TRY(requireNonNull(thread, spansField(iterator)));
    return spansField(iterator);
}

Result<> storeBox(Thread& thread, const Box& box, IntArray* array) {
    TRY(requireRange(thread, array, 0, 4));
    storeUnaligned(array->data(), box);
    return {};
}

Result<> add(Thread& thread, Object* self, Segment segment, std::initializer_list<Point<float>> points) {
    ShapeSpans* spans = TRY(spansOf(thread, self));
    spans->add(segment, points.begin());
    return spans->scanner().overflowed() ? raiseTooManyEdges(thread) : Result<>{};
}

void create(Object* self, jboolean snapped) { spansField(self) = new ShapeSpans(snapped); }

void dispose(Object* self) { delete std::exchange(spansField(self), nullptr); }

Result<> setOutputArea(Thread& thread, Object* self, jint left, jint top, jint right, jint bottom) {
    TRY(spansOf(thread, self))->scanner().clip = {left, top, right, bottom};
    return {};
}

Result<> intersectClipBox(Thread& thread, Object* self, jint left, jint top, jint right, jint bottom) {
    Box& clip = TRY(spansOf(thread, self))->scanner().clip;
    clip = clip & Box{left, top, right, bottom};
    return {};
}

Result<> setRule(Thread& thread, Object* self, jint rule) {
    TRY(spansOf(thread, self))->scanner().rule = rule == 0 ? WindingRule::EvenOdd : WindingRule::NonZero;
    return {};
}

Result<> addSegment(Thread& thread, Object* self, jint type, FloatArray* coordinates) {
    TRY(requireRange(thread, coordinates, 0, 6));
    if (type < 0 || type > static_cast<jint>(Segment::Close)) {
        return thread.raise(errors::Internal, "bad path segment type");
    }
    const float* at = coordinates->data();
    return add(thread, self, static_cast<Segment>(type), {{at[0], at[1]}, {at[2], at[3]}, {at[4], at[5]}});
}

Result<> moveTo(Thread& thread, Object* self, jfloat x, jfloat y) { return add(thread, self, Segment::Move, {{x, y}}); }

Result<> lineTo(Thread& thread, Object* self, jfloat x, jfloat y) { return add(thread, self, Segment::Line, {{x, y}}); }

Result<> quadTo(Thread& thread, Object* self, jfloat x1, jfloat y1, jfloat x2, jfloat y2) {
    return add(thread, self, Segment::Quadratic, {{x1, y1}, {x2, y2}});
}

Result<> curveTo(Thread& thread, Object* self, jfloat x1, jfloat y1, jfloat x2, jfloat y2, jfloat x3, jfloat y3) {
    return add(thread, self, Segment::Cubic, {{x1, y1}, {x2, y2}, {x3, y3}});
}

Result<> closePath(Thread& thread, Object* self) { return add(thread, self, Segment::Close, {}); }

Result<> appendPolygon(Thread& thread, Object* self, IntArray* xs, IntArray* ys, jint count, jint x, jint y) {
    if (xs == nullptr || ys == nullptr) {
        return thread.raise(errors::NullPointer, "polygon data arrays");
    }
    if (count > std::min(xs->length, ys->length)) {
        return thread.raise(errors::ArrayIndexOutOfBounds, "polygon data arrays");
    }
    const size_t length = std::max(count, 0);
    TRY(spansOf(thread, self))->addPolygon(xs->elements().first(length), ys->elements().first(length), {x, y});
    return closePath(thread, self);
}

Result<> getPathBox(Thread& thread, Object* self, IntArray* box) {
    return storeBox(thread, TRY(spansOf(thread, self))->bounds(), box);
}

Result<jboolean> nextSpan(Thread& thread, Object* self, IntArray* box) {
    Box span;
    if (!TRY(spansOf(thread, self))->scanner().next(span)) {
        return false;
    }
    TRY(storeBox(thread, span, box));
    return true;
}

Result<> skipDownTo(Thread& thread, Object* self, jint y) {
    TRY(spansOf(thread, self))->scanner().skipDownTo(y);
    return {};
}

jlong nativeHandle(Object* self) { return toHandle(spansField(self)); }

Result<> fillSpans(Thread& thread, Object* self, Object* graphics, Object* surface, jint /*sample*/, jlong handle,
                   Object* /*iterator*/) {
    if (handle == 0) {
        return thread.raise(errors::NullPointer, "native iterator not supplied");
    }
    return withPen(thread, self, graphics, surface,
                   [&](const Pen& pen) { pen.fill(fromHandle<ShapeSpans>(handle).scanner()); });
}

// Clears the tile outside the region, and shrinks `band` from the tile's box to what is left of it.
Result<> eraseTile(Thread& thread, Object* /*self*/, Object* iterator, ByteArray* tile, jint offset, jint stride,
                   IntArray* band) {
    TRY(requireRange(thread, band, 0, 4));
    TRY(requireNonNull(thread, tile));
    const auto area = loadUnaligned<Box>(band->data());
    TRY(coverageOf(thread, area, tile, offset, stride));
    const auto clear = [&](const Box& box) {
        for (i32 y = box.top; y < box.bottom && box.left < box.right; y++) {
            const ptrdiff_t start = offset + ptrdiff_t{y - area.top} * stride + (box.left - area.left);
            std::memset(tile->bytes() + start, 0, box.width());
        }
    };
    Box kept;
    // Boxes come band by band. All that precedes the last one has been dealt with.
    Box last = {area.right, area.top, area.right, area.top};
    const auto clearUpTo = [&](const Box& box) {
        if (box.top != last.top || last.empty()) {
            clear({last.right, last.top, area.right, last.bottom});
            clear({area.left, last.bottom, area.right, box.top});
            last.right = area.left;
        }
        clear({last.right, box.top, box.left, box.bottom});
        last = box;
    };
    clipOf(iteratedRegion(iterator)).forEachBox(area, [&](const Box& box) {
        clearUpTo(box);
        kept = kept | box;
    });
    clearUpTo({area.left, area.bottom, area.left, area.bottom});
    return storeBox(thread, kept, band);
}

Result<> fillTile(Thread& thread, Object* self, Object* iterator, ByteArray* tile, jint offset, jint stride,
                  IntArray* band) {
    TRY(requireRange(thread, tile, offset, 0));
    TRY(requireRange(thread, band, 0, 4));
    const auto area = loadUnaligned<Box>(band->data());
    TRY(coverageOf(thread, area, tile, offset, stride));
    for (i32 y = area.top; y < area.bottom && !area.empty(); y++) {
        std::memset(tile->bytes() + offset + ptrdiff_t{y - area.top} * stride, 0xff, area.width());
    }
    return eraseTile(thread, self, iterator, tile, offset, stride, band);
}

const NativeClass natives[] = {
    {iteratorClass,
     {
         native<create>("setNormalize"),
         native<dispose>("dispose"),
         native<setOutputArea>("setOutputAreaXYXY"),
         native<intersectClipBox>("intersectClipBox"),
         native<setRule>("setRule"),
         native<addSegment>("addSegment"),
         native<moveTo>("moveTo"),
         native<lineTo>("lineTo"),
         native<quadTo>("quadTo"),
         native<curveTo>("curveTo"),
         native<closePath>("closePath"),
         native<closePath>("pathDone"),
         native<appendPolygon>("appendPoly"),
         native<getPathBox>("getPathBox"),
         native<nextSpan>("nextSpan"),
         native<skipDownTo>("skipDownTo"),
         native<nativeHandle>("getNativeIterator"),
         native<nativeHandle>("getNativeConsumer"),
     }},
    {"sun/java2d/loops/FillSpans",
     {native<fillSpans>("FillSpans",
                        "(Lsun/java2d/SunGraphics2D;Lsun/java2d/SurfaceData;IJLsun/java2d/pipe/SpanIterator;)V")}},
    {"sun/java2d/pipe/SpanClipRenderer", {native<fillTile>("fillTile"), native<eraseTile>("eraseTile")}},
};

} // namespace
} // namespace rebrew::java2d
