#pragma once

#include "graphics/surface.h"

namespace rebrew::graphics {

// The Porter-Duff rules, numbered as in java.awt.AlphaComposite.
enum class Rule : u8 { Clear = 1, Src, SrcOver, DstOver, SrcIn, DstIn, SrcOut, DstOut, Dst, SrcAtop, DstAtop, Xor };

struct Composite {
    Rule rule;
    u8 extraAlpha;
    // The same in 16 bits.
    u16 deepExtraAlpha = 0xffff;
};

// How much of each pixel of `box` a shape covers, from 0 to 255. Without `bytes` it covers all of each.
struct Coverage {
    Box box;
    const u8* bytes = nullptr;
    i32 stride = 0;

    [[nodiscard]] const u8* at(i32 x, i32 y) const {
        return bytes == nullptr ? nullptr : bytes + (static_cast<ptrdiff_t>(y) - box.top) * stride + (x - box.left);
    }
};

// Composites colours onto a surface.
class Blender {
public:
    // For most formats the JDK has shorter formulas for Src and SrcOver, which round differently from the general one.
    enum class Formula : u8 { Shortest, General };

    Blender(const Surface& target, Composite composite, bool sourcePremultiplied, Formula formula = Formula::Shortest);

    [[nodiscard]] const Surface& target() const { return target_; }

    // Whether an opaque colour simply takes a pixel's place.
    [[nodiscard]] bool replacesWithOpaque() const {
        return composite_.extraAlpha == 255 && (composite_.rule == Rule::Src || composite_.rule == Rule::SrcOver);
    }

    // Blends one piece of a row, which lies inside the target. `coverage` may be null.
    void blend(i32 x, i32 y, i32 count, const u32* colors, const u8* coverage) const;

private:
    friend class Brush;

    // `wanted`, unless null, is set to say which of `pixels` were blended.
    template <bool over>
    void blendFours(u32* pixels, i32 count, const u32* colors, const u8* coverage, u8* wanted) const;
    void blendPixels(u32* pixels, i32 count, const u32* colors, const u8* coverage, u8* wanted) const;
    void blendDeepGray(u8* samples, i32 count, const u32* colors, const u8* coverage) const;

    Surface target_;
    Composite composite_;
    bool sourcePremultiplied_;
    bool shortFormula_;
    // Whether the source is one colour, given four times over; and that colour in the target's own form.
    bool uniform_ = false;
    u32 uniformColor_ = 0;
};

// Composites one colour onto a surface.
class Brush {
public:
    // `color` is not premultiplied, and its alpha already includes the composite's extra alpha.
    Brush(const Surface& target, const Box& clip, Composite composite, u32 color);

    [[nodiscard]] const Box& clip() const { return clip_; }
    void fill(const Coverage& coverage) const;

private:
    Blender blender_;
    Box clip_;
    u32 colors_[4];
};

} // namespace rebrew::graphics
