// Turns a run of text into placed glyphs, through HarfBuzz, for rebrew.font.Shaper. Lengths are fractions of an em.
#include <vector>

#include <hb.h>

#include "plugins/plugin.h"

namespace rebrew::plugin {
namespace {

constexpr size_t maxFonts = 12;

struct Run {
    i32 start;
    i32 length;
    i32 rightToLeft;
    i32 kerning;
    i32 ligatures;
};

struct PlacedGlyph {
    u32 glyph;
    u32 firstCharacter;
    float advance;
    // How much of the advance is not the glyph's own width.
    float adjustment;
    float x;
    float y;
};

class Font {
public:
    explicit Font(Request attachment) {
        const std::span file = attachment.nextArray<const char>();
        hb_blob_t* blob = hb_blob_create(file.data(), file.size(), HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr);
        hb_face_t* face = hb_face_create(blob, attachment.next<u32>());
        font_ = hb_font_create(face);
        unit_ = 1.0F / static_cast<float>(hb_face_get_upem(face));
        hb_face_destroy(face);
        hb_blob_destroy(blob);
    }

    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    ~Font() { hb_font_destroy(font_); }

    // From left to right. The text round the run decides how its ends join.
    [[nodiscard]] std::vector<PlacedGlyph> shape(std::span<const u16> text, const Run& run) const {
        hb_buffer_t* buffer = hb_buffer_create();
        hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_MONOTONE_CHARACTERS);
        hb_buffer_set_direction(buffer, run.rightToLeft != 0 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_add_utf16(buffer, text.data(), static_cast<int>(text.size()), run.start, run.length);
        hb_buffer_guess_segment_properties(buffer);
        const hb_feature_t features[] = {
            {HB_TAG('k', 'e', 'r', 'n'), static_cast<u32>(run.kerning), 0, HB_FEATURE_GLOBAL_END},
            {HB_TAG('l', 'i', 'g', 'a'), static_cast<u32>(run.ligatures), 0, HB_FEATURE_GLOBAL_END}};
        hb_shape(font_, buffer, features, std::size(features));

        unsigned count = 0;
        const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
        const auto inEms = [&](hb_position_t units) { return static_cast<float>(units) * unit_; };
        std::vector<PlacedGlyph> placed;
        for (unsigned index = 0; index < count; index++) {
            const hb_glyph_position_t& place = places[index];
            const hb_position_t width = hb_font_get_glyph_h_advance(font_, glyphs[index].codepoint);
            placed.push_back({glyphs[index].codepoint, glyphs[index].cluster, inEms(place.x_advance),
                              inEms(place.x_advance - width), inEms(place.x_offset), inEms(-place.y_offset)});
        }
        hb_buffer_destroy(buffer);
        return placed;
    }

private:
    hb_font_t* font_;
    float unit_;
};

AttachmentCache<Font> fonts(maxFonts);

} // namespace

Work serve(Request request) {
    const std::span text = request.nextArray<const u16>();
    const auto run = request.next<Run>();
    if (const Font* font = fonts.find(request)) {
        const std::vector<PlacedGlyph> placed = font->shape(text, run);
        answer(std::as_bytes(std::span(placed)));
    }
    return Work::Finished;
}

} // namespace rebrew::plugin
