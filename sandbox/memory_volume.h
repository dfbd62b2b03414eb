#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sandbox/handle_table.h"
#include "sandbox/volume.h"

namespace rebrew {

// The program's private files, held in linear memory under a quota. It behaves as a POSIX file system without links
// does for the owner of every file.
class MemoryVolume final : public Volume {
public:
    // Empty files and folders cost memory too.
    static constexpr size_t maximumFiles = 65536;

    // Gives the time in nanoseconds since 1970.
    using Clock = int64_t (*)();

    struct File {
        std::string path;
        std::span<const uint8_t> contents;
    };

    MemoryVolume(int64_t quotaBytes, Clock clock);

    Outcome open(std::string_view path, int32_t flags, int32_t mode) override;
    Outcome status(std::string_view path, bool followLinks, FileStatus& result) override;
    Outcome change(std::string_view path, Change change, int64_t first, int64_t second) override;
    Outcome rename(std::string_view path, std::string_view target) override;
    Outcome read(int32_t handle, std::span<uint8_t> target, int64_t position) override;
    Outcome write(int32_t handle, std::span<const uint8_t> source, int64_t position) override;
    Outcome resize(int32_t handle, int64_t size) override;
    Outcome describe(int32_t handle, FileStatus& result) override;
    Outcome close(int32_t handle) override;

    // Makes the folder and any of its ancestors that are missing.
    Outcome makeDirectories(std::string_view path);
    // Every regular file. The contents last until the volume next changes.
    [[nodiscard]] std::vector<File> files() const;

    [[nodiscard]] int64_t quotaBytes() const { return quotaBytes_; }
    [[nodiscard]] int64_t usedBytes() const { return usedBytes_; }

private:
    struct Node;
    using NodePointer = std::shared_ptr<Node>;

    // A removed file keeps its space until its last handle closes.
    struct Node {
        Node(MemoryVolume& volume, int64_t mode);
        Node(const Node&) = delete;
        Node& operator=(const Node&) = delete;
        ~Node();

        [[nodiscard]] bool isDirectory() const { return status.kind() == file_kind::directory; }
        Outcome resize(int64_t size);

        MemoryVolume& volume;
        FileStatus status;
        std::vector<uint8_t> contents;
        std::map<std::string, NodePointer, std::less<>> children;
    };

    struct OpenFile {
        NodePointer node;
        // What is read in place of the contents, for a folder opened as a list.
        std::optional<std::vector<uint8_t>> listing;
    };

    // Where a path leads. `parent` is set even if the last name is missing, but not for the root.
    struct Place {
        Outcome outcome = 0;
        Node* parent = nullptr;
        NodePointer node;
    };

    [[nodiscard]] Place find(std::string_view path) const;
    Outcome create(Place& place, std::string_view path, int64_t mode);
    Outcome remove(const Place& place, std::string_view path, bool expectsDirectory);
    Outcome openListing(const NodePointer& folder);

    int64_t quotaBytes_;
    Clock clock_;
    int64_t usedBytes_ = 0;
    size_t fileCount_ = 0;
    int64_t lastIdentity_ = 0;
    NodePointer root_;
    HandleTable<OpenFile> handles_;
};

} // namespace rebrew
