#include "graphics/typeface.h"

#include <cmath>

#include <freetype/freetype.h>
#include <freetype/ftbbox.h>
#include <freetype/ftglyph.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>

namespace rebrew::graphics {
namespace {

// Java2D draws larger text from outlines.
constexpr FT_Pos maxImageSide = 1024;
constexpr double maxSize = 16384;
// The tangent of 12 degrees, with 16 bits of fraction.
constexpr FT_Fixed slant = 0x366a;

FT_Library library() {
    static FT_Library instance = [] {
        FT_Library created = nullptr;
        FT_Init_FreeType(&created);
        // The older interpreter hints on both axes, which keeps small text crisp without antialiasing.
        const FT_UInt version = 35;
        FT_Property_Set(created, "truetype", "interpreter-version", &version);
        return created;
    }();
    return instance;
}

// FreeType measures in 64ths of a pixel, upwards.
Point<float> toPixels(const FT_Vector& vector) {
    return {static_cast<float>(vector.x) / 64, static_cast<float>(-vector.y) / 64};
}

Point<float> fromFixed(Point<i32> vector) {
    return {static_cast<float>(vector.x) / 0x10000, static_cast<float>(vector.y) / 0x10000};
}

void copyCoverage(const FT_Bitmap& bitmap, u8* coverage) {
    for (u32 y = 0; y < bitmap.rows; y++) {
        const u8* row = bitmap.buffer + static_cast<ptrdiff_t>(y) * bitmap.pitch;
        for (u32 x = 0; x < bitmap.width; x++) {
            *coverage++ = bitmap.pixel_mode == FT_PIXEL_MODE_MONO ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x];
        }
    }
}

int addSegment(void* context, Segment segment, std::initializer_list<const FT_Vector*> points) {
    Outline& outline = *static_cast<Outline*>(context);
    if (segment == Segment::Move && !outline.segments.empty()) {
        outline.segments.push_back(Segment::Close);
    }
    outline.segments.push_back(segment);
    for (const FT_Vector* point : points) {
        outline.points.push_back(toPixels(*point));
    }
    return 0;
}

using Vector = const FT_Vector*;
constexpr FT_Outline_Funcs outlineBuilder = {
    .move_to = [](Vector to, void* context) { return addSegment(context, Segment::Move, {to}); },
    .line_to = [](Vector to, void* context) { return addSegment(context, Segment::Line, {to}); },
    .conic_to = [](Vector a, Vector to, void* context) { return addSegment(context, Segment::Quadratic, {a, to}); },
    .cubic_to = [](Vector a, Vector b, Vector to,
                   void* context) { return addSegment(context, Segment::Cubic, {a, b, to}); },
};

} // namespace

std::shared_ptr<Typeface> Typeface::open(std::span<const u8> file, i32 index) {
    auto typeface = std::make_shared<Typeface>();
    typeface->file_.assign(file.begin(), file.end());
    const FT_Error error = FT_New_Memory_Face(library(), typeface->file_.data(), static_cast<FT_Long>(file.size()),
                                              index, &typeface->face_);
    return error == 0 && FT_IS_SCALABLE(typeface->face_) ? typeface : nullptr;
}

Typeface::~Typeface() { FT_Done_Face(face_); }

i32 Typeface::glyphOf(i32 codePoint) const { return static_cast<i32>(FT_Get_Char_Index(face_, codePoint)); }
i32 Typeface::glyphCount() const { return static_cast<i32>(face_->num_glyphs); }
i32 Typeface::facesInFile() const { return static_cast<i32>(face_->num_faces); }
bool Typeface::bold() const { return (face_->style_flags & FT_STYLE_FLAG_BOLD) != 0; }
bool Typeface::italic() const { return (face_->style_flags & FT_STYLE_FLAG_ITALIC) != 0; }
std::string Typeface::familyName() const { return face_->family_name != nullptr ? face_->family_name : ""; }
std::string Typeface::styleName() const { return face_->style_name != nullptr ? face_->style_name : ""; }

Scaler::Scaler(std::shared_ptr<Typeface> typeface, Point<double> across, Point<double> down, Style style)
    : typeface_(std::move(typeface)), style_(style) {
    const double height = std::sqrt(down.x * down.x + down.y * down.y);
    const double size = std::clamp(height, 1.0, maxSize);
    style_.fractionalMetrics |= height > maxSize;
    bool usable = true;
    const auto toFixed = [&](double element) {
        usable &= std::abs(element / size) < 0x7fff;
        return truncate(static_cast<float>(element / size) * 0x10000);
    };
    across_ = {toFixed(across.x), toFixed(across.y)};
    down_ = {toFixed(down.x), toFixed(down.y)};
    size_ = usable ? truncate(size * 64) : 0;
}

Scaler::~Scaler() {
    if (typeface_->scaler_ == this) {
        typeface_->scaler_ = nullptr;
    }
}

bool Scaler::activate() {
    if (typeface_->scaler_ == this) {
        return true;
    }
    typeface_->scaler_ = nullptr;
    if (size_ == 0 || FT_Set_Char_Size(typeface_->face_, 0, size_, 72, 72) != 0) {
        return false;
    }
    const FT_Matrix transform = {across_.x, -down_.x, -across_.y, down_.y};
    FT_Matrix matrix = {0x10000, style_.slanted ? slant : 0, 0, 0x10000};
    FT_Matrix_Multiply(&transform, &matrix);
    FT_Set_Transform(typeface_->face_, &matrix, nullptr);
    typeface_->scaler_ = this;
    return true;
}

long Scaler::boldness() const {
    const FT_FaceRec& face = *typeface_->face_;
    return style_.emboldened ? FT_MulFix(face.units_per_EM, face.size->metrics.y_scale) / 32 : 0;
}

FT_GlyphSlot Scaler::load(i32 code, bool hinted) {
    const FT_Int32 flags = FT_LOAD_NO_BITMAP | (hinted ? 0 : FT_LOAD_NO_HINTING) |
                           (style_.antialiased ? FT_LOAD_TARGET_NORMAL : FT_LOAD_TARGET_MONO);
    if (!activate() || FT_Load_Glyph(typeface_->face_, code, flags) != 0) {
        return nullptr;
    }
    FT_GlyphSlot slot = typeface_->face_->glyph;
    if (style_.emboldened && slot->outline.n_points > 0) {
        FT_Outline_Embolden(&slot->outline, boldness());
        if (slot->linearHoriAdvance != 0) {
            slot->advance.x += FT_MulFix(boldness(), across_.x);
            slot->advance.y -= FT_MulFix(boldness(), across_.y);
            slot->linearHoriAdvance += boldness() << 10;
        }
    }
    return slot;
}

Point<float> Scaler::advanceOf(const FT_GlyphSlotRec& slot) const {
    if (style_.fractionalMetrics) {
        return fromFixed(across_) * (static_cast<float>(slot.linearHoriAdvance) / 0x10000);
    }
    return toPixels(slot.advance);
}

Scaler::Metrics Scaler::metrics() {
    if (!activate()) {
        return {};
    }
    const FT_FaceRec& face = *typeface_->face_;
    const FT_Size_Metrics& size = face.size->metrics;
    const auto scaled = [&](i32 units) {
        return static_cast<float>(units) * static_cast<float>(size.y_scale) / 0x400000;
    };
    const float ascent = -scaled(face.ascender);
    const float descent = -scaled(face.descender);
    const i64 overhang = style_.slanted ? i64{size.height} * slant / 0x10000 : 0;
    const Point<float> down = fromFixed(down_);
    return {down * ascent, down * descent, down * (scaled(face.height) + ascent - descent),
            fromFixed(across_) * (static_cast<float>(size.max_advance + overhang + boldness()) / 64)};
}

Point<float> Scaler::advance(i32 code) {
    if (const auto known = glyphs_.find(code); known != glyphs_.end()) {
        return known->second.advance;
    }
    const FT_GlyphSlotRec* slot = load(code, hintsImages());
    return slot == nullptr ? Point<float>{} : advanceOf(*slot);
}

const Glyph& Scaler::glyph(i32 code) {
    const auto [entry, isNew] = glyphs_.try_emplace(code >= 0 && code < typeface_->glyphCount() ? code : -1);
    Glyph& glyph = entry->second;
    FT_GlyphSlot slot = isNew ? load(code, hintsImages()) : nullptr;
    if (slot == nullptr) {
        return glyph;
    }
    glyph.advance = advanceOf(*slot);
    FT_BBox box;
    FT_Outline_Get_CBox(&slot->outline, &box);
    if (std::max(box.xMax / 64 - box.xMin / 64, box.yMax / 64 - box.yMin / 64) > maxImageSide ||
        FT_Render_Glyph(slot, style_.antialiased ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO) != 0) {
        return glyph;
    }
    glyph.offset = {static_cast<float>(slot->bitmap_left), static_cast<float>(-slot->bitmap_top)};
    glyph.antialiased = style_.antialiased;
    glyph.width = static_cast<u16>(slot->bitmap.width);
    glyph.height = static_cast<u16>(slot->bitmap.rows);
    const size_t bytes = size_t{glyph.width} * glyph.height;
    coverageBytes_ += bytes;
    glyph.coverage = std::make_unique<u8[]>(bytes);
    copyCoverage(slot->bitmap, glyph.coverage.get());
    return glyph;
}

Outline Scaler::outline(i32 code) {
    Outline outline;
    FT_GlyphSlot slot = load(code, false);
    if (slot == nullptr || slot->outline.n_points == 0) {
        return outline;
    }
    FT_Outline_Decompose(&slot->outline, &outlineBuilder, &outline);
    if (!outline.segments.empty()) {
        outline.segments.push_back(Segment::Close);
    }
    FT_BBox box;
    if (FT_Outline_Get_BBox(&slot->outline, &box) == 0 && box.xMin < box.xMax && box.yMin < box.yMax) {
        outline.bounds = {toPixels({box.xMin, box.yMax}), toPixels({box.xMax, box.yMin})};
    }
    return outline;
}

} // namespace rebrew::graphics
