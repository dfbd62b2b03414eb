// TrueType fonts, through FreeType.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "graphics/curve.h"

struct FT_FaceRec_;
struct FT_GlyphSlotRec_;

namespace rebrew::graphics {

class Scaler;

// One face of a font file.
class Typeface {
public:
    // Null if the file has no scalable face of that index.
    static std::shared_ptr<Typeface> open(std::span<const u8> file, i32 index);

    Typeface() = default;
    Typeface(const Typeface&) = delete;
    Typeface& operator=(const Typeface&) = delete;
    ~Typeface();

    // Zero if the face has none.
    [[nodiscard]] i32 glyphOf(i32 codePoint) const;
    [[nodiscard]] i32 glyphCount() const;
    [[nodiscard]] i32 facesInFile() const;
    [[nodiscard]] bool bold() const;
    [[nodiscard]] bool italic() const;
    [[nodiscard]] std::string familyName() const;
    [[nodiscard]] std::string styleName() const;
    [[nodiscard]] std::span<const u8> file() const { return file_; }

private:
    friend class Scaler;

    std::vector<u8> file_;
    FT_FaceRec_* face_ = nullptr;
    // The scaler that FreeType's size and transform are set for.
    const Scaler* scaler_ = nullptr;
};

// A rendered glyph. sun.font.GlyphList reads its fields by offset.
struct Glyph {
    Point<float> advance = {};
    // From the pen's position to the image's corner.
    Point<float> offset = {};
    u16 width = 0;
    u16 height = 0;
    bool antialiased = false;
    std::unique_ptr<u8[]> coverage;
};

struct Outline {
    Extent bounds = {};
    std::vector<Segment> segments;
    std::vector<Point<float>> points;
};

// A typeface under one transform. A glyph that cannot be loaded is blank.
class Scaler {
public:
    struct Style {
        bool antialiased;
        bool fractionalMetrics;
        // For a face that lacks the weight or the slant that was asked for.
        bool emboldened;
        bool slanted;
    };

    // As vectors in pixels.
    struct Metrics {
        Point<float> ascent;
        Point<float> descent;
        Point<float> leading;
        Point<float> maxAdvance;
    };

    // The vectors are where an em's width and height go, in pixels.
    Scaler(std::shared_ptr<Typeface> typeface, Point<double> across, Point<double> down, Style style);
    Scaler(const Scaler&) = delete;
    Scaler& operator=(const Scaler&) = delete;
    ~Scaler();

    Metrics metrics();
    Point<float> advance(i32 code);
    // It lives as long as the scaler.
    const Glyph& glyph(i32 code);
    Outline outline(i32 code);
    // About how much memory the rendered glyphs take.
    [[nodiscard]] size_t glyphBytes() const { return coverageBytes_ + (glyphs_.size() * 2 * sizeof(Glyph)); }

private:
    bool activate();
    FT_GlyphSlotRec_* load(i32 code, bool hinted);
    [[nodiscard]] bool hintsImages() const { return !(style_.antialiased && style_.fractionalMetrics); }
    [[nodiscard]] Point<float> advanceOf(const FT_GlyphSlotRec_& slot) const;
    [[nodiscard]] long boldness() const;

    std::shared_ptr<Typeface> typeface_;
    Style style_;
    // In 64ths of a pixel, or zero if the transform is of no use.
    i32 size_ = 0;
    // What is left of the transform after scaling to that size, with 16 bits of fraction.
    Point<i32> across_ = {};
    Point<i32> down_ = {};
    std::unordered_map<i32, Glyph> glyphs_;
    size_t coverageBytes_ = 0;
};

} // namespace rebrew::graphics
