// Many class files, taken apart into streams of like values, with each text stored once. Deflate makes these about
// 40% smaller than it makes the files. They must be the library's own: nothing here checks them.
#pragma once

#include <span>
#include <vector>

#include "support/types.h"

namespace rebrew {

std::vector<u8> toClassStreams(std::span<const std::span<u8>> files);
// Writes the files back, given room of the same sizes in the same order.
void fromClassStreams(std::span<const u8> streams, std::span<const std::span<u8>> files);

} // namespace rebrew
