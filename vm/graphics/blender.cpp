#include "graphics/blender.h"

#include "graphics/color.h"

namespace rebrew::graphics {
namespace {

// A Porter-Duff factor, as a function of the other operand's alpha.
struct Factor {
    u8 keep;
    u8 invert;

    Lanes operator()(Lanes alpha) const { return (alpha & keep) ^ invert; }
};

constexpr Factor zero = {0, 0};
constexpr Factor one = {0, 255};
constexpr Factor inside = {255, 0};
constexpr Factor outside = {255, 255};

// The source's and the destination's factor, for each Rule from Clear on.
constexpr Factor factors[][2] = {
    {zero, zero},    {one, zero},     {one, outside}, {outside, one},    {inside, zero},    {zero, inside},
    {outside, zero}, {zero, outside}, {zero, one},    {inside, outside}, {outside, inside}, {outside, outside},
};

u32 toGray(u32 color) { return (color & opaque) | grayColor(luminance(color)); }

bool hasShortFormula(Rule rule, const Surface& target) {
    if (target.indexed()) {
        return rule == Rule::SrcOver && target.gray();
    }
    return (rule == Rule::SrcOver || rule == Rule::Src) && target.format != Format::IntArgbBitmask;
}

// `multiply`, for the four channels of one pixel.
u32 scalePixel(u32 color, u32 factor) {
    const auto scalePairs = [&](u32 pairs) {
        const u32 product = (pairs & evenChannels) * factor + 0x00800080;
        return (product + (product >> 8 & evenChannels)) >> 8 & evenChannels;
    };
    return scalePairs(color) | scalePairs(color >> 8) << 8;
}

// A premultiplied colour over IntRgb, which is nearly all that is ever blended: text and the edges of shapes.
void paintOverOpaque(u32* pixels, i32 count, u32 color, const u8* coverage) {
    const Lanes colors = splat(color);
    i32 index = 0;
    for (; index + 4 <= count; index += 4) {
        const u32 covered = coverage == nullptr ? ~0U : loadUnaligned<u32>(coverage + index);
        const auto stored = loadUnaligned<Lanes>(pixels + index);
        if (covered == ~0U) {
            const Lanes below = color >= opaque ? Lanes{} : scale(stored, ~colors >> 24);
            storeUnaligned(pixels + index, (colors + below) & ~opaque);
        } else if (covered != 0) {
            const Lanes share = scale(colors, widen(covered));
            const Lanes result = (share + scale(stored, ~share >> 24)) & ~opaque;
            storeUnaligned(pixels + index, select(widen(covered) != 0, result, stored));
        }
    }
    for (; index < count; index++) {
        if (const u32 covered = coverage == nullptr ? 255 : coverage[index]; covered != 0) {
            const u32 share = scalePixel(color, covered);
            pixels[index] = (share + scalePixel(pixels[index], ~share >> 24)) & ~opaque;
        }
    }
}

} // namespace

Blender::Blender(const Surface& target, Composite composite, bool sourcePremultiplied, Formula formula)
    : target_(target), composite_(composite), sourcePremultiplied_(sourcePremultiplied),
      shortFormula_(formula == Formula::Shortest && hasShortFormula(composite.rule, target)) {}

template <bool over>
void Blender::blendFours(u32* pixels, i32 count, const u32* colors, const u8* coverage, u8* wanted) const {
    const Lanes full = splat(255);
    const Lanes extraAlpha = splat(composite_.extraAlpha);
    const Factor* rule = factors[static_cast<int>(composite_.rule) - 1];
    const u32 impliedAlpha = target_.format == Format::IntRgb ? opaque : 0;
    const bool faded = composite_.extraAlpha != 255;
    const bool sourcePremultiplied = sourcePremultiplied_;
    const bool targetPremultiplied = target_.premultiplied();
    const bool uniform = uniform_;
    for (i32 index = 0; index < count; index += 4) {
        const u32 coverageBytes = coverage == nullptr ? ~0U : loadUnaligned<u32>(coverage + index);
        if (coverageBytes == 0) {
            continue;
        }
        const Lanes covered = widen(coverageBytes);
        const auto source = loadUnaligned<Lanes>(colors + (uniform ? 0 : index));
        const auto stored = loadUnaligned<Lanes>(pixels + index);
        const Lanes target = stored | impliedAlpha;
        Lanes sourceShare;
        Lanes sourceFactor;
        Lanes targetFactor;
        SignedLanes changed;
        if constexpr (over) {
            const Lanes weight = faded ? multiply(covered, extraAlpha) : covered;
            sourceShare = multiply(weight, source >> 24);
            if (wanted == nullptr && !any(sourceShare != 255)) {
                storeUnaligned(pixels + index, source & ~impliedAlpha);
                continue;
            }
            changed = (uniform ? covered : sourceShare) != 0;
            if (!any(changed)) {
                continue;
            }
            sourceFactor = sourcePremultiplied ? weight : sourceShare;
            targetFactor = full - sourceShare;
        } else {
            const Lanes sourceAlpha = multiply(extraAlpha, source >> 24);
            const Lanes weight = multiply(covered, rule[0](target >> 24));
            sourceShare = multiply(weight, sourceAlpha);
            sourceFactor = sourcePremultiplied ? multiply(weight, extraAlpha) : sourceShare;
            targetFactor = full - covered + multiply(covered, rule[1](sourceAlpha));
            changed = (sourceFactor != 0) | (targetFactor != 255);
        }
        // A straight colour's alpha is in its factor already, so its own channel counts as full.
        Lanes result = scale(sourcePremultiplied ? source : source | opaque, sourceFactor);
        if (targetPremultiplied || !any(target >> 24 != 255)) {
            result += scale(target, targetFactor);
        } else {
            result += scale(target | opaque, multiply(targetFactor, target >> 24));
        }
        if constexpr (!over) {
            result = (result & ~opaque) | (sourceShare + multiply(targetFactor, target >> 24)) << 24;
        }
        if (!targetPremultiplied && any(result >> 24 != 255)) {
            result = unpremultiply(result);
        }
        result &= ~impliedAlpha;
        if (!over && uniform && shortFormula_) {
            result = select(covered == 255, splat(uniformColor_), result);
        }
        storeUnaligned(pixels + index, select(changed, result, stored));
        if (wanted != nullptr) {
            storeUnaligned(wanted + index, narrow(__builtin_bit_cast(Lanes, changed)));
        }
    }
}

void Blender::blendPixels(u32* pixels, i32 count, const u32* colors, const u8* coverage, u8* wanted) const {
    const bool over = shortFormula_ && composite_.rule == Rule::SrcOver;
    const auto blendGroups = over ? &Blender::blendFours<true> : &Blender::blendFours<false>;
    const i32 whole = count & ~3;
    if (whole > 0) {
        (this->*blendGroups)(pixels, whole, colors, coverage, wanted);
    }
    if (whole == count) {
        return;
    }
    // The last one to three pixels are blended in a copy, padded with pixels that nothing covers.
    const i32 last = count - 1;
    const i32 second = std::min(whole + 1, last);
    const auto padded = [&](const auto* values) { return Lanes{values[whole], values[second], values[last], 0}; };
    Lanes target = padded(pixels);
    const Lanes source = uniform_ ? splat(colors[0]) : padded(colors);
    const u32 covered = coverage == nullptr ? 0x00ffffff : narrow(padded(coverage));
    (this->*blendGroups)(reinterpret_cast<u32*>(&target), 4, reinterpret_cast<const u32*>(&source),
                         reinterpret_cast<const u8*>(&covered), wanted == nullptr ? nullptr : wanted + whole);
    pixels[whole] = target[0];
    pixels[second] = target[1];
    pixels[last] = target[2];
}

// The formulas of blendFours with 16-bit factors, whose products are truncated.
void Blender::blendDeepGray(u8* samples, i32 count, const u32* colors, const u8* coverage) const {
    constexpr u32 full = 0xffff;
    const auto times = [](u32 a, u32 b) { return a * b / full; };
    const auto factorOf = [](Factor factor, u32 alpha) { return (alpha & factor.keep * 257U) ^ factor.invert * 257U; };
    const Factor* rule = factors[static_cast<int>(composite_.rule) - 1];
    const bool over = shortFormula_ && composite_.rule == Rule::SrcOver;
    const bool replaces = shortFormula_ && uniform_ && (!over || uniformColor_ >= opaque);
    const u32 extra = composite_.deepExtraAlpha;
    for (i32 index = 0; index < count; index++, samples += sizeof(u16)) {
        const u32 covered = coverage == nullptr ? full : coverage[index] * 257U;
        const u32 color = uniform_ ? uniformColor_ : colors[index];
        const u32 alpha = (color >> 24) * 257;
        const u32 level = uniform_ ? times(alpha, deepLuminance(color)) : deepLuminance(color);
        const u32 weight = times(covered, over ? extra : factorOf(rule[0], full));
        const u32 share = times(weight, over ? alpha : times(extra, alpha));
        const u32 sourceFactor = !sourcePremultiplied_ ? share : over ? weight : times(weight, extra);
        const u32 targetFactor =
            over ? full - share : full - covered + times(covered, factorOf(rule[1], times(extra, alpha)));
        if (covered == 0 || (over && !uniform_ && share == 0)) {
            continue;
        }
        const u32 stored = loadUnaligned<u16>(samples);
        u32 result = replaces || (over && !uniform_) ? (sourceFactor * level + targetFactor * stored) / full
                                                     : times(sourceFactor, level) + times(targetFactor, stored);
        if (replaces && covered == full) {
            result = deepLuminance(color);
        } else if (const u32 total = share + targetFactor; total != 0 && total < full) {
            result = result * full / total;
        }
        storeUnaligned(samples, static_cast<u16>(result));
    }
}

void Blender::blend(i32 x, i32 y, i32 count, const u32* colors, const u8* coverage) const {
    if (target_.format == Format::ShortGray) {
        blendDeepGray(target_.row(y) + x * sizeof(u16), count, colors, coverage);
        return;
    }
    if (target_.holdsColors()) {
        blendPixels(target_.words(x, y), count, colors, coverage, nullptr);
        return;
    }
    u32 grays[pieceLength];
    if (target_.gray() && !uniform_) {
        std::transform(colors, colors + count, grays, toGray);
        colors = grays;
    }
    // Storing a colour may round it, so only the pixels that were blended go back.
    u32 pixels[pieceLength];
    u8 wanted[pieceLength];
    std::memset(wanted, 0, alignUp(count, 4));
    std::memmove(pixels, target_.toColors(target_.readSamples(x, y, count, pixels), count, pixels),
                 count * sizeof(u32));
    blendPixels(pixels, count, colors, coverage, wanted);
    target_.writeSamples(x, y, count, target_.toDitheredSamples(x, y, pixels, count, pixels), wanted);
}

Brush::Brush(const Surface& target, const Box& clip, Composite composite, u32 color)
    : blender_(target, {composite.rule, 255}, true), clip_(clip & target.bounds()) {
    if (target.gray() && target.format != Format::ShortGray) {
        color = toGray(color);
    }
    storeUnaligned(colors_, premultiply(splat(color)));
    const bool transparent = color >> 24 == 0;
    blender_.uniform_ = true;
    blender_.uniformColor_ = target.premultiplied() || transparent ? colors_[0] : color;
    if (transparent && blender_.shortFormula_ && composite.rule == Rule::SrcOver) {
        clip_ = {};
    }
}

void Brush::fill(const Coverage& coverage) const {
    const Box area = coverage.box & clip_;
    if (area.empty()) {
        return;
    }
    const Surface& target = blender_.target();
    target.touch(area);
    if (target.format == Format::IntRgb && blender_.composite_.rule == Rule::SrcOver) {
        for (i32 y = area.top; y < area.bottom; y++) {
            paintOverOpaque(target.words(area.left, y), area.width(), colors_[0], coverage.at(area.left, y));
        }
        return;
    }
    for (i32 y = area.top; y < area.bottom; y++) {
        forEachPiece(area.left, area.right,
                     [&](i32 x, i32 count) { blender_.blend(x, y, count, colors_, coverage.at(x, y)); });
    }
}

} // namespace rebrew::graphics
