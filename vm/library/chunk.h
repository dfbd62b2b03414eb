#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace rebrew {

// The files of one chunk. As the packer writes it, its content is a u32 size and the bytes for each of them. Once it
// is repacked, a class's size has its top bit set and no bytes after it, and the classes follow as class streams.
class Chunk {
public:
    // False if the file is not whole and sound.
    bool load(std::span<const std::uint8_t> file, std::uint32_t checksum, std::size_t fileCount);
    // A smaller file, from which `load` gives the same.
    [[nodiscard]] std::vector<std::uint8_t> repack() const;

    [[nodiscard]] bool isLoaded() const { return !files_.empty(); }
    [[nodiscard]] std::span<const std::uint8_t> file(std::size_t position) const { return files_[position]; }

private:
    std::vector<std::uint8_t> content_;
    std::vector<std::vector<std::uint8_t>> classes_;
    std::vector<std::span<const std::uint8_t>> files_;
};

std::uint32_t checksumOf(std::span<const std::uint8_t> file);

} // namespace rebrew
