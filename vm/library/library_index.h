#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rebrew {

// The parsed index. Its layout, with big-endian numbers and each text as a u16 length and bytes:
//
//     u16 count, then for each module:  name
//     u16 count, then for each chunk:   file name, u32 CRC-32 of the file
//     u16 count, then for each folder:  path, u16 module, u8 whether it is a package, u16 count of its files,
//                                       u32 size of their endings
//     for each file:                    u16 chunk
//     for each file:                    u8 length of the start that its name shares with the one before in its folder
//     for each file:                    the ending of its name, closed by 0, or by 1 in place of ".class"
//
// Folders are sorted by path and files by name. A chunk holds its files in the order in which the index names them.
// A folder's names are put together when it is first searched, which most never are.
class LibraryIndex {
public:
    struct Chunk {
        std::string_view fileName;
        std::uint32_t checksum;
        std::uint32_t fileCount;
    };
    struct File {
        std::uint16_t chunk;
        std::uint16_t position;
    };
    struct Folder {
        std::string_view path;
        std::string_view module;
        bool isPackage;
        std::span<const File> files;
        std::span<const std::uint8_t> sharedLengths;
        std::span<const std::uint8_t> endings;
        mutable std::string joinedNames;
        mutable std::vector<std::string_view> knownNames;

        // In the order of `files`.
        [[nodiscard]] std::span<const std::string_view> names() const;
        [[nodiscard]] const File* find(std::string_view name) const;
    };

    // False if the bytes are not an index.
    [[nodiscard]] bool parse(std::vector<std::uint8_t> bytes);

    std::vector<std::uint8_t> takeBytes() && { return std::move(bytes_); }

    [[nodiscard]] std::span<const std::string_view> modules() const { return modules_; }
    [[nodiscard]] std::span<const Chunk> chunks() const { return chunks_; }
    [[nodiscard]] const Folder* findPackage(std::string_view path) const;
    [[nodiscard]] const Folder* findFolder(std::string_view module, std::string_view path) const;
    [[nodiscard]] std::vector<std::string> list(std::string_view module, std::string_view path) const;

private:
    // The folders from the first whose path is not less than `path`.
    [[nodiscard]] std::span<const Folder> foldersFrom(std::string_view path) const;

    std::vector<std::uint8_t> bytes_;
    std::vector<std::string_view> modules_;
    std::vector<Chunk> chunks_;
    std::vector<Folder> folders_;
    std::vector<File> files_;
};

} // namespace rebrew
