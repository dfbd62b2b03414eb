#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace rebrew {

// The files of one chunk, in blocks that are each inflated when first read. A block is the u16 count of its files, and
// the u32 size and bytes of a packed file. As the packer writes it, that holds a u32 size and the bytes for each file.
// Once it is repacked, a class's size has its top bit set and no bytes after it, and the classes follow as class
// streams.
class Chunk {
public:
    // False if the file is not whole and sound.
    bool load(std::span<const std::uint8_t> file, std::uint32_t checksum, std::size_t fileCount);
    // A smaller file of one block, from which `load` gives the same.
    [[nodiscard]] std::vector<std::uint8_t> repack();

    [[nodiscard]] bool isLoaded() const { return !blocks_.empty(); }
    // Nothing if its block is not sound.
    std::optional<std::span<const std::uint8_t>> file(std::size_t position);

private:
    struct Block {
        std::size_t fileCount;
        // Packed until `files` is filled.
        std::vector<std::uint8_t> content;
        std::vector<std::vector<std::uint8_t>> classes;
        std::vector<std::span<const std::uint8_t>> files;

        bool open();
    };

    std::vector<Block> blocks_;
};

std::uint32_t checksumOf(std::span<const std::uint8_t> file);

} // namespace rebrew
