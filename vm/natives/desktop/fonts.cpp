// rebrew.font's view of FreeType, and the loops that draw a GlyphList.
#include "graphics/typeface.h"
#include "natives/desktop/java2d.h"
#include "natives/off_heap.h"

namespace rebrew::java2d {
namespace {

using SharedTypeface = std::shared_ptr<Typeface>;

constinit JavaField<SharedTypeface*> typefaceField{"rebrew/font/Typeface", "handle"};
constinit JavaField<Scaler*> scalerField{"rebrew/font/Scaler", "handle"};

namespace glyphList {
constexpr std::string_view name = "sun/font/GlyphList";
constinit JavaField<Ref<LongArray>> glyphs{name, "images"};
constinit JavaField<Ref<FloatArray>> positions{name, "positions"};
constinit JavaField<jboolean> usesPositions{name, "usePositions"};
constinit JavaField<jfloat> x{name, "gposx"};
constinit JavaField<jfloat> y{name, "gposy"};
} // namespace glyphList

// What loading and rendering a glyph costs, in pixels.
constexpr u64 glyphCost = 16384;

const Glyph invisibleGlyph;

template <class T>
FloatArray* floatsOf(std::span<const T> values) {
    FloatArray* array = allocateArray<jfloat>(static_cast<jint>(values.size_bytes() / sizeof(jfloat)));
    std::memcpy(array->data(), values.data(), values.size_bytes());
    return array;
}

template <class T>
FloatArray* floatsOf(const T& value) {
    return floatsOf(std::span(&value, 1));
}

Result<jlong> openTypeface(Thread& thread, ByteArray* file, jint index) {
    TRY(reserveNativeMemory(thread, file->length));
    execution.charge(file->length);
    SharedTypeface typeface = Typeface::open(unsignedBytes(file), index);
    return typeface == nullptr ? 0 : toHandle(new SharedTypeface(std::move(typeface)));
}

template <class T>
void release(jlong handle) {
    delete &fromHandle<T>(handle);
}

const Typeface& typefaceOf(Object* self) { return **typefaceField(self); }

jint glyphOf(Object* self, jint codePoint) { return typefaceOf(self).glyphOf(codePoint); }
jint glyphCount(Object* self) { return typefaceOf(self).glyphCount(); }
jint facesInFile(Object* self) { return typefaceOf(self).facesInFile(); }
jint style(Object* self) { return (typefaceOf(self).bold() ? 1 : 0) | (typefaceOf(self).italic() ? 2 : 0); }
String* familyName(Object* self) { return newString(typefaceOf(self).familyName()); }
String* styleName(Object* self) { return newString(typefaceOf(self).styleName()); }

Result<ByteArray*> fileOf(Object* self) {
    TRY(reserveHeap(typefaceOf(self).file().size()));
    return allocateByteArray(typefaceOf(self).file());
}

jlong createScaler(Object* typeface, jdouble m00, jdouble m10, jdouble m01, jdouble m11, jboolean antialiased,
                   jboolean fractionalMetrics, jboolean emboldened, jboolean slanted) {
    return toHandle(new Scaler(*typefaceField(typeface), {m00, m10}, {m01, m11},
                               {antialiased, fractionalMetrics, emboldened, slanted}));
}

FloatArray* metrics(Object* self) { return floatsOf(scalerField(self)->metrics()); }

FloatArray* advanceOf(Object* self, jint code) { return floatsOf(scalerField(self)->advance(code)); }

jlong image(Object* self, jint code) {
    execution.charge(glyphCost);
    Scaler& scaler = *scalerField(self);
    const size_t bytesBefore = scaler.glyphBytes();
    const Glyph& glyph = scaler.glyph(code);
    heap.noteExternal(scaler.glyphBytes() - bytesBefore);
    return toHandle(&glyph);
}

// The corners of the bounds, and then each segment's type followed by its points.
FloatArray* encodedOutline(Object* self, jint code) {
    execution.charge(glyphCost);
    const Outline outline = scalerField(self)->outline(code);
    const auto [low, high] = outline.bounds;
    std::vector<float> numbers = {low.x, low.y, high.x, high.y};
    const Point<float>* point = outline.points.data();
    for (const Segment segment : outline.segments) {
        numbers.push_back(static_cast<float>(segment));
        for (i32 index = 0; index < pointsOf(segment); index++, point++) {
            numbers.push_back(point->x);
            numbers.push_back(point->y);
        }
    }
    return floatsOf(std::span<const float>(numbers));
}

// StrikeCache tells the JDK's Java where a glyph's fields are. Rows have no padding, so the width is their length too.
Result<> describeGlyphs(Thread& thread, LongArray* description) {
    const Glyph& glyph = invisibleGlyph;
    const auto offsetOf = [&](const void* field) { return toHandle(field) - toHandle(&glyph); };
    const jlong entries[] = {sizeof(void*),
                             sizeof(Glyph),
                             offsetOf(&glyph.advance.x),
                             offsetOf(&glyph.advance.y),
                             offsetOf(&glyph.width),
                             offsetOf(&glyph.height),
                             offsetOf(&glyph.width),
                             offsetOf(&glyph.offset.x),
                             offsetOf(&glyph.offset.y),
                             offsetOf(&glyph.coverage),
                             toHandle(&glyph)};
    TRY(requireRange(thread, description, 0, std::size(entries)));
    std::copy_n(entries, std::size(entries), description->data());
    return {};
}

Result<> copyCoverage(Thread& thread, jlong handle, ByteArray* bytes) {
    const Glyph& glyph = fromHandle<Glyph>(handle);
    TRY(requireRange(thread, bytes, 0, glyph.width * glyph.height));
    std::copy_n(glyph.coverage.get(), glyph.width * glyph.height, bytes->bytes());
    return {};
}

Result<> requireGlyphs(Thread& thread, Object* list, jint from, jint to) {
    TRY(requireRange(thread, glyphList::glyphs(list), from, to - from));
    return glyphList::usesPositions(list) ? requireRange(thread, glyphList::positions(list), 0, 2 * to) : Result<>{};
}

void placeGlyphs(Object* list, jint from, jint to, Drawing<Coverage> draw) {
    Point<float> pen = {glyphList::x(list), glyphList::y(list)};
    const float* positions = glyphList::usesPositions(list) ? glyphList::positions(list)->data() : nullptr;
    for (ptrdiff_t index = from; index < to; index++) {
        const Glyph& glyph = fromHandle<Glyph>(glyphList::glyphs(list)->data()[index]);
        Point<float> corner = pen;
        if (positions != nullptr) {
            corner = pen + Point<float>{positions[2 * index], positions[2 * index + 1]};
        } else {
            pen = pen + glyph.advance;
        }
        corner = corner + glyph.offset;
        draw({Box::sized(roundDown(corner.x), roundDown(corner.y), glyph.width, glyph.height), glyph.coverage.get(),
              glyph.width});
    }
    glyphList::x(list) = pen.x;
    glyphList::y(list) = pen.y;
}

bool anyAntialiased(Object* list, jint from, jint to) {
    return std::ranges::any_of(glyphList::glyphs(list)->elements().subspan(from, to - from),
                               [](jlong handle) { return fromHandle<Glyph>(handle).antialiased; });
}

// Some faces are antialiased whatever the hints say, so both of Java2D's loops come here.
Result<> drawGlyphs(Thread& thread, Object* self, Object* graphics, Object* surface, Object* list, jint from, jint to) {
    TRY(requireGlyphs(thread, list, from, to));
    const Format format = TRY(sourceOf(thread, surface)).format;
    if (!flipsBits(self) && format != Format::IntOther && format != Format::ShortOther &&
        anyAntialiased(list, from, to)) {
        return withBrush(thread, graphics, surface, compositeOfGraphics(graphics), [&](const Brush& brush) {
            placeGlyphs(list, from, to, [&](const Coverage& glyph) { brush.fill(glyph); });
        });
    }
    return withPen(thread, self, graphics, surface, [&](const Pen& pen) {
        placeGlyphs(list, from, to, [&](const Coverage& glyph) { pen.stencil(glyph.box, glyph.bytes, glyph.stride); });
    });
}

const NativeClass natives[] = {
    {"rebrew/font/Typeface",
     {
         native<openTypeface>("open"),
         native<release<SharedTypeface>>("release"),
         native<glyphOf>("glyphOf"),
         native<glyphCount>("glyphCount"),
         native<facesInFile>("facesInFile"),
         native<style>("style"),
         native<familyName>("familyName"),
         native<styleName>("styleName"),
         native<fileOf>("file"),
     }},
    {"rebrew/font/Scaler",
     {
         native<createScaler>("create"),
         native<release<Scaler>>("release"),
         native<metrics>("metrics"),
         native<advanceOf>("advance"),
         native<image>("image"),
         native<encodedOutline>("encodedOutline"),
         native<copyCoverage>("copyCoverage"),
     }},
    {"sun/font/StrikeCache", {native<describeGlyphs>("getGlyphCacheDescription")}},
    {"sun/java2d/loops/DrawGlyphList", {native<drawGlyphs>("DrawGlyphList")}},
    {"sun/java2d/loops/DrawGlyphListAA", {native<drawGlyphs>("DrawGlyphListAA")}},
};

} // namespace
} // namespace rebrew::java2d
