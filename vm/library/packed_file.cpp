#include "library/packed_file.h"

#include <zlib.h>

namespace rebrew {

std::optional<std::vector<std::uint8_t>> unpack(std::span<const std::uint8_t> file) {
    FieldReader reader(file);
    const auto signature = reader.number<std::uint32_t>();
    const auto size = reader.number<std::uint32_t>();
    if (reader.failed() || signature != packedFileSignature || size > maxPackedContentSize) {
        return std::nullopt;
    }
    std::vector<std::uint8_t> content(size);
    uLongf inflated = size;
    if (uncompress(content.data(), &inflated, reader.rest().data(), reader.rest().size()) != Z_OK || inflated != size) {
        return std::nullopt;
    }
    return content;
}

} // namespace rebrew
