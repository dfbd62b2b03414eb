#include "graphics/gif.h"

#include <algorithm>

namespace rebrew::graphics {
namespace {

constexpr i32 maxCodeBits = 12;

// Every string in the dictionary has been written before, so an entry is a run of the output.
struct Run {
    u32 start;
    u32 length;
};

} // namespace

size_t expandGifFrame(std::span<const u8> codes, i32 literalBits, std::span<u8> pixels) {
    if (literalBits < 0 || literalBits >= maxCodeBits) {
        return 0;
    }
    const u32 clearCode = 1U << literalBits;
    const u32 endCode = clearCode + 1;
    Run dictionary[1 << maxCodeBits];
    u32 nextCode = endCode + 1;
    i32 codeBits = literalBits + 1;
    Run previous = {};
    u32 written = 0;
    u32 pending = 0;
    i32 pendingBits = 0;
    size_t position = 0;
    while (written < pixels.size()) {
        for (; pendingBits < codeBits && position < codes.size(); pendingBits += 8) {
            pending |= u32{codes[position++]} << pendingBits;
        }
        const u32 code = pending & ((1U << codeBits) - 1);
        if (pendingBits < codeBits || code == endCode) {
            break;
        }
        pending >>= codeBits;
        pendingBits -= codeBits;
        if (code == clearCode) {
            nextCode = endCode + 1;
            codeBits = literalBits + 1;
            previous = {};
            continue;
        }
        // The previous string and the first pixel of this one, which follows it in the output.
        if (previous.length != 0 && nextCode < std::size(dictionary)) {
            dictionary[nextCode++] = {previous.start, previous.length + 1};
        }
        if (code >= nextCode) {
            break;
        }
        previous = {written, 1};
        if (code < clearCode) {
            pixels[written] = static_cast<u8>(code);
        } else {
            const Run run = dictionary[code];
            previous.length = std::min<u32>(run.length, pixels.size() - written);
            // Forwards, one at a time: the run's last pixel may be the first one written here.
            for (u32 index = 0; index < previous.length; index++) {
                pixels[written + index] = pixels[run.start + index];
            }
        }
        written += previous.length;
        if (nextCode >= 1U << codeBits && codeBits < maxCodeBits) {
            codeBits++;
        }
    }
    return written;
}

} // namespace rebrew::graphics
