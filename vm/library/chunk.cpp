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
    FieldReader reader(file);
    while (!reader.failed() && !reader.rest().empty()) {
        const auto count = reader.number<u16>();
        const std::span<const u8> packed = reader.bytes(reader.number<u32>());
        blocks_.push_back({.fileCount = count, .content = {packed.begin(), packed.end()}});
        fileCount -= count;
    }
    if (reader.failed() || fileCount != 0) {
        blocks_.clear();
    }
    return isLoaded();
}

bool Chunk::Block::open() {
    content = unpack(content).value_or(std::vector<u8>{});
    FieldReader reader(content);
    files.resize(fileCount);
    for (std::span<const u8>& bytes : files) {
        const auto size = reader.number<u32>();
        const bool isElsewhere = size >= inStreams && size - inStreams <= maxPackedContentSize;
        bytes = isElsewhere ? classes.emplace_back(size - inStreams) : reader.bytes(size);
    }
    if (reader.failed() || classes.empty() != reader.rest().empty()) {
        *this = {.fileCount = fileCount};
    } else if (!classes.empty()) {
        fromClassStreams(reader.rest(), viewsOf(classes));
    }
    return !files.empty();
}

std::optional<std::span<const u8>> Chunk::file(size_t position) {
    for (Block& block : blocks_) {
        if (position < block.fileCount) {
            return !block.files.empty() || block.open() ? std::optional(block.files[position]) : std::nullopt;
        }
        position -= block.fileCount;
    }
    return std::nullopt;
}

std::vector<u8> Chunk::repack() {
    std::vector<u8> content;
    std::vector<std::vector<u8>> classes;
    u16 count = 0;
    for (; const auto bytes = file(count); count++) {
        appendBig32(content, static_cast<u32>(bytes->size()) | (isClassFile(*bytes) ? inStreams : 0));
        (isClassFile(*bytes) ? classes.emplace_back() : content).append_range(*bytes);
    }
    if (!classes.empty()) {
        content.append_range(toClassStreams(viewsOf(classes)));
    }
    const std::vector<u8> packed = pack(content);
    std::vector<u8> block{static_cast<u8>(count >> 8), static_cast<u8>(count)};
    appendBig32(block, static_cast<u32>(packed.size()));
    block.append_range(packed);
    return block;
}

} // namespace rebrew
