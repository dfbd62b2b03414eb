#include "graphics/blit.h"

#include <bit>

#include "graphics/color.h"

namespace rebrew::graphics {
namespace {

// Whether a source sample can be stored in the target as it is.
bool sharesSamples(const Surface& source, const Surface& target) {
    if (source.indexed() && target.indexed()) {
        const bool sameKind = source.depth() == target.depth() && (source.gray() || !target.gray());
        return sameKind && source.depth() >= 8 && target.palette.extends(source.palette);
    }
    return source.format == target.format || (source.format == Format::IntArgb && target.format == Format::IntRgb);
}

// An engine's own move is a call, which a few pixels do not repay. Java2D copies an area sideways in narrow strips.
void moveRow(u8* to, const u8* from, ptrdiff_t size) {
    if (size > 32 || size % 4 != 0 || (to > from && to < from + size)) {
        std::memmove(to, from, size);
        return;
    }
#pragma clang loop vectorize(disable) unroll(disable)
    for (ptrdiff_t at = 0; at < size; at += 4) {
        storeUnaligned(to + at, loadUnaligned<u32>(from + at));
    }
}

// A GIF's row onto the screen, in one pass. `forced` has the sign bit for a pixel to be copied whatever its alpha.
void copyIndexed(const u8* indexes, const u32* palette, i32 count, u32 forced, u32* pixels) {
    i32 index = 0;
    for (; index + 4 <= count; index += 4) {
        const u8* four = indexes + index;
        const Lanes colors = {palette[four[0]], palette[four[1]], palette[four[2]], palette[four[3]]};
        const SignedLanes shown = __builtin_bit_cast(SignedLanes, colors | forced) >> 31;
        storeUnaligned(pixels + index, select(shown, colors, loadUnaligned<Lanes>(pixels + index)));
    }
    for (; index < count; index++) {
        const u32 color = palette[indexes[index]];
        pixels[index] = (color | forced) >> 31 != 0 ? color : pixels[index];
    }
}

// Takes pieces of rows of one surface's samples to another surface.
class RowTransfer {
public:
    RowTransfer(const Surface& source, const Surface& target, Transfer transfer)
        : source_(source), target_(target), transfer_(transfer),
          verbatim_(transfer.mode == Transfer::Mode::Copy && sharesSamples(source, target)) {}

    [[nodiscard]] bool verbatim() const { return verbatim_; }

    // `samples` may be `buffer`, which is overwritten.
    void write(i32 x, i32 y, i32 count, const u32* samples, u32* buffer) const {
        if (verbatim_) {
            target_.writeSamples(x, y, count, samples);
        } else if (transfer_.mode == Transfer::Mode::Copy) {
            convert(x, y, count, samples, buffer);
        } else if (transfer_.mode == Transfer::Mode::CopyOpaque) {
            copyOpaque(x, y, count, source_.toColors(samples, count, buffer), buffer);
        } else {
            flip(x, y, count, samples, buffer);
        }
    }

private:
    void convert(i32 x, i32 y, i32 count, const u32* samples, u32* buffer) const {
        if (target_.holdsColors()) {
            buffer = target_.words(x, y);
        }
        const u32* colors = source_.toColors(samples, count, buffer);
        if (source_.premultiplied() != target_.premultiplied()) {
            (target_.premultiplied() ? premultiplyRow : unpremultiplyRow)(colors, count, buffer);
            colors = buffer;
        }
        if (colors != buffer || !target_.holdsColors()) {
            target_.writeSamples(x, y, count, target_.toDitheredSamples(x, y, colors, count, buffer));
        }
    }

    void copyOpaque(i32 x, i32 y, i32 count, const u32* colors, u32* buffer) const {
        if (target_.holdsColors()) {
            u32* __restrict pixels = target_.words(x, y);
            for (i32 index = 0; index < count; index++) {
                const u32 shown = static_cast<i32>(colors[index]) >> 31;
                pixels[index] = (colors[index] & shown) | (pixels[index] & ~shown);
            }
            return;
        }
        u8 wanted[pieceLength];
        std::transform(colors, colors + count, wanted, [](u32 color) { return color >> 31; });
        target_.writeSamples(x, y, count, target_.toDitheredSamples(x, y, colors, count, buffer), wanted);
    }

    // The source holds straight colours, or else has the target's format and is flipped in whole.
    void flip(i32 x, i32 y, i32 count, const u32* samples, u32* buffer) const {
        u32 flips[pieceLength];
        const u32* given = samples;
        const bool fromColors = source_.format == Format::IntArgb;
        if (fromColors) {
            if (target_.premultiplied()) {
                premultiplyRow(given, count, flips);
                given = flips;
            }
            given = target_.toSamples(given, count, flips);
        }
        for (i32 index = 0; index < count; index++) {
            const u32 mask = fromColors ? (static_cast<i32>(samples[index]) >> 31) & ~transfer_.alphaMask : ~0U;
            flips[index] = (given[index] ^ transfer_.xorSample) & mask;
        }
        const u32* old = target_.readSamples(x, y, count, buffer);
        for (i32 index = 0; index < count; index++) {
            flips[index] ^= old[index];
        }
        target_.writeSamples(x, y, count, flips);
    }

    const Surface& source_;
    const Surface& target_;
    Transfer transfer_;
    bool verbatim_;
};

// Maps target pixels to source pixels along one axis. Positions have `shift` bits of fraction, and are found by
// adding a rounded step, starting afresh at each tile so that the error stays small.
struct Stretch {
    double origin;
    double extent;
    double scale;
    i32 first;
    i32 step;
    i32 shift;

    Stretch(i32 sourceLength, double low, double high, i32 fractionBits)
        : origin(low), extent(high - low), scale(sourceLength / extent * (1 << fractionBits)),
          first(roundUp(low - 0.5)), step(extent < 1 ? sourceLength << fractionBits : truncate(scale)),
          shift(fractionBits) {}

    [[nodiscard]] i32 end() const { return saturate(extent < 1 ? first + i64{1} : roundUp(origin + extent) + i64{1}); }

    // For a target pixel at or after `first`.
    [[nodiscard]] i64 sourceOf(i32 pixel, i64 tile) const {
        const i64 intoTile = (i64{pixel} - first) & (tile - 1);
        const double tileStart = __builtin_ceil((static_cast<double>(pixel - intoTile) + 0.5 - origin) * scale - 0.5);
        return advance(truncate<i64>(tileStart), step, intoTile) >> shift;
    }
};

i64 tileLength(const Stretch& across, const Stretch& down) {
    const i32 step = std::min(across.step, down.step);
    const i32 precision = step <= 0 ? 0 : std::min(across.shift, std::bit_width(static_cast<u32>(step)) - 1);
    const i32 tile = 1 << (precision >= 16 ? precision - 8 : precision / 2);
    return tile >= across.extent && tile >= down.extent ? i64{1} << 32 : tile;
}

} // namespace

Box blitArea(const Surface& source, const Surface& target, Point<i32> sourceCorner, const Box& area) {
    const i64 left = i64{area.left} - sourceCorner.x;
    const i64 top = i64{area.top} - sourceCorner.y;
    return area & target.bounds() & Box::sized(left, top, source.width, source.height);
}

void blit(const Surface& source, const Surface& target, const Clip& clip, Point<i32> sourceCorner, const Box& area,
          Transfer transfer) {
    const RowTransfer rows(source, target, transfer);
    const ptrdiff_t size = target.depth() / 8;
    const bool looksUp = source.indexed() && source.depth() == 8 && target.format <= Format::IntArgb &&
                         transfer.mode != Transfer::Mode::Xor;
    const u32 forced = transfer.mode == Transfer::Mode::Copy ? opaque : 0;
    clip.forEachBox(blitArea(source, target, sourceCorner, area), [&](const Box& box) {
        target.touch(box);
        const auto sourceLeft = static_cast<i32>(i64{box.left} - area.left + sourceCorner.x);
        auto sourceY = static_cast<i32>(i64{box.top} - area.top + sourceCorner.y);
        for (i32 y = box.top; y < box.bottom; y++, sourceY++) {
            if (rows.verbatim()) {
                moveRow(target.row(y) + box.left * size, source.row(sourceY) + sourceLeft * size, box.width() * size);
                continue;
            }
            if (looksUp) {
                copyIndexed(source.row(sourceY) + sourceLeft, source.palette.colors, box.width(), forced,
                            target.words(box.left, y));
                continue;
            }
            forEachPiece(box.left, box.right, [&](i32 x, i32 count) {
                u32 buffer[pieceLength];
                rows.write(x, y, count, source.readSamples(sourceLeft + (x - box.left), sourceY, count, buffer),
                           buffer);
            });
        }
    });
}

void blendBlit(const Surface& source, const Surface& target, const Clip& clip, Point<i32> sourceCorner,
               const Coverage& coverage, Composite composite) {
    const Box& area = coverage.box;
    // These choices round as the JDK's loops for the same pair of formats do.
    const bool keepPremultiplied = (source.format == Format::IntArgbPre && target.depth() >= 8) ||
                                   (source.premultiplied() && target.format == Format::IntArgbPre);
    const bool general =
        source.format == Format::IntRgb && (coverage.bytes != nullptr || target.format == Format::ShortGray);
    const Blender blender(target, composite, keepPremultiplied,
                          general ? Blender::Formula::General : Blender::Formula::Shortest);
    clip.forEachBox(blitArea(source, target, sourceCorner, area), [&](const Box& box) {
        target.touch(box);
        const auto sourceLeft = static_cast<i32>(i64{box.left} - area.left + sourceCorner.x);
        auto sourceY = static_cast<i32>(i64{box.top} - area.top + sourceCorner.y);
        for (i32 y = box.top; y < box.bottom; y++, sourceY++) {
            forEachPiece(box.left, box.right, [&](i32 x, i32 count) {
                u32 buffer[pieceLength];
                const u32* samples = source.readSamples(sourceLeft + (x - box.left), sourceY, count, buffer);
                const u32* colors = source.toColors(samples, count, buffer);
                if (source.premultiplied() && !keepPremultiplied) {
                    unpremultiplyRow(colors, count, buffer);
                    colors = buffer;
                }
                blender.blend(x, y, count, colors, coverage.at(x, y));
            });
        }
    });
}

void scaleBlit(const Surface& source, const Surface& target, const Clip& clip, const Box& from, Point<double> topLeft,
               Point<double> bottomRight, Transfer transfer) {
    const Box readable = from & source.bounds();
    if (readable.empty()) {
        return;
    }
    const i32 width = saturate(i64{from.right} - from.left);
    const i32 height = saturate(i64{from.bottom} - from.top);
    const i32 shift = std::countl_zero(static_cast<u32>(width | height)) - 1;
    const Stretch across(width, topLeft.x, bottomRight.x, shift);
    const Stretch down(height, topLeft.y, bottomRight.y, shift);
    const i64 tile = tileLength(across, down);
    const Box area = Box{across.first, down.first, across.end(), down.end()} & target.bounds() & clip.bounds;
    const RowTransfer rows(source, target, transfer);
    const bool direct = rows.verbatim() && target.format <= Format::IntOther;
    const bool repeatsRows = transfer.mode == Transfer::Mode::Copy && target.format <= Format::IntOther;

    forEachPiece(area.left, area.right, [&](i32 pieceLeft, i32 pieceCount) {
        // The offsets into a source row for the one run of columns that fall inside it.
        i32 offsets[pieceLength];
        Box run = {pieceLeft, area.top, pieceLeft, area.bottom};
        for (i32 x = pieceLeft; x < pieceLeft + pieceCount; x++) {
            const i64 column = advance(from.left, across.sourceOf(x, tile));
            if (column >= readable.left && column < readable.right) {
                offsets[run.right++ - run.left] = static_cast<i32>(column) * (source.depth() / 8);
            } else if (run.left == run.right) {
                run.left = run.right = x + 1;
            } else {
                break;
            }
        }
        clip.forEachBox(run, [&](const Box& box) {
            target.touch(box);
            i64 previousRow = -1;
            for (i32 y = box.top; y < box.bottom; y++) {
                const i64 row = advance(from.top, down.sourceOf(y, tile));
                if (row < readable.top || row >= readable.bottom) {
                    previousRow = -1;
                    continue;
                }
                if (repeatsRows && row == previousRow) {
                    target.writeSamples(box.left, y, box.width(), target.words(box.left, y - 1));
                    continue;
                }
                previousRow = row;
                u32 buffer[pieceLength];
                source.gatherSamples(source.row(static_cast<i32>(row)), offsets + (box.left - run.left), box.width(),
                                     direct ? target.words(box.left, y) : buffer);
                if (!direct) {
                    rows.write(box.left, y, box.width(), buffer, buffer);
                }
            }
        });
    });
}

} // namespace rebrew::graphics
