#include "library/packed_file.h"

#include <zlib.h>

#include "classfile/big_endian.h"

namespace rebrew {

std::vector<std::uint8_t> pack(std::span<const std::uint8_t> content) {
    std::vector<std::uint8_t> file;
    appendBig32(file, packedFileSignature);
    appendBig32(file, static_cast<u32>(content.size()));
    const std::size_t header = file.size();
    uLongf size = compressBound(content.size());
    file.resize(header + size);
    compress2(file.data() + header, &size, content.data(), content.size(), Z_BEST_COMPRESSION);
    file.resize(header + size);
    return file;
}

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
