#pragma once

#include <span>

#include "support/types.h"

namespace rebrew::graphics {

// Expands one GIF frame's LZW codes, without their block lengths, into palette indexes. It stops at the end code, at
// a code that makes no sense, or when either span runs out, and returns how many pixels it wrote.
size_t expandGifFrame(std::span<const u8> codes, i32 literalBits, std::span<u8> pixels);

} // namespace rebrew::graphics
