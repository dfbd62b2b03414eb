#include "library/chunk.h"

#include <zlib.h>

#include "classfile/big_endian.h"
#include "classfile/class_streams.h"
#include "library/packed_file.h"

namespace rebrew {
namespace {

constexpr u32 inStreams = 1U << 31;

bool isClassFile(std::span<const u8> bytes) { return bytes.size() >= 4 && loadBig32(bytes.data()) == 0xCAFEBABE; }

std::vector<std::span<u8>> viewsOf(std::vector<std::vector<u8>>& files) { return {files.begin(), files.end()}; }

} // namespace

u32 checksumOf(std::span<const u8> file) { return static_cast<u32>(crc32_z(0, file.data(), file.size())); }

bool Chunk::load(std::span<const u8> file, u32 checksum, size_t fileCount) {
    if (checksumOf(file) != checksum) {
        return false;
    }
    content_ = unpack(file).value_or(std::vector<u8>{});
    FieldReader reader(content_);
    files_.resize(fileCount);
    for (std::span<const u8>& bytes : files_) {
        const auto size = reader.number<u32>();
        const bool isElsewhere = size >= inStreams && size - inStreams <= maxPackedContentSize;
        bytes = isElsewhere ? classes_.emplace_back(size - inStreams) : reader.bytes(size);
    }
    if (reader.failed() || classes_.empty() != reader.rest().empty()) {
        *this = {};
    } else if (!classes_.empty()) {
        fromClassStreams(reader.rest(), viewsOf(classes_));
    }
    return isLoaded();
}

std::vector<u8> Chunk::repack() const {
    std::vector<u8> content;
    std::vector<std::vector<u8>> classes;
    for (const std::span<const u8> bytes : files_) {
        appendBig32(content, static_cast<u32>(bytes.size()) | (isClassFile(bytes) ? inStreams : 0));
        std::vector<u8>& place = isClassFile(bytes) ? classes.emplace_back() : content;
        place.insert(place.end(), bytes.begin(), bytes.end());
    }
    if (!classes.empty()) {
        const std::vector<u8> streams = toClassStreams(viewsOf(classes));
        content.insert(content.end(), streams.begin(), streams.end());
    }
    return pack(content);
}

} // namespace rebrew
