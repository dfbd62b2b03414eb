#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sandbox/handle_table.h"
#include "sandbox/mappings.h"
#include "sandbox/open_file.h"

namespace rebrew {

// The one tree of files that a program sees, and its file descriptors. Volumes are mounted at absolute paths, and the
// innermost mount wins. Outside them, the folders that lead to a mount exist, and anything else is denied.
class FileSystem {
public:
    static constexpr size_t maximumDescriptors = 4096;
    static constexpr int64_t currentPosition = -1;

    // What it means when a file to be opened is not in a mount's volume.
    enum class Missing : uint8_t {
        IsAbsent,
        // The mount hides a host folder of the same name, so the program probably meant a file of the host.
        IsDenied,
    };

    FileSystem(std::string workingDirectory, int64_t maximumMappedBytes)
        : workingDirectory_(std::move(workingDirectory)), mappings_(maximumMappedBytes) {}

    // Replaces an earlier mount at the same path.
    void mount(std::string_view path, Volume& volume, Missing missing = Missing::IsAbsent);

    // Paths here may be relative to the working directory.
    [[nodiscard]] std::string normalize(std::string_view path) const;
    // Null outside every mount.
    [[nodiscard]] const Volume* volumeAt(std::string_view path) const;
    Outcome open(std::string_view path, int32_t flags, int32_t mode);
    Outcome status(std::string_view path, bool followLinks, FileStatus& result);
    Outcome change(std::string_view path, Change change, int64_t first, int64_t second);
    Outcome rename(std::string_view path, std::string_view target);

    // Gives a descriptor to a handle that has no path, such as a standard stream. A fault passes through.
    Outcome adopt(Volume& volume, Outcome handle, int32_t flags, std::string path = {});

    Outcome read(int32_t descriptor, std::span<uint8_t> target, int64_t position);
    Outcome write(int32_t descriptor, std::span<const uint8_t> source, int64_t position);
    Outcome resize(int32_t descriptor, int64_t size);
    Outcome sync(int32_t descriptor);
    Outcome describe(int32_t descriptor, FileStatus& result);
    // Moves to `position` unless that is `currentPosition`. Gives the position, or a fault.
    int64_t seek(int32_t descriptor, int64_t position);
    Outcome close(int32_t descriptor);

    // Null for a descriptor that is not open.
    std::shared_ptr<OpenFile> share(int32_t descriptor);
    Mappings& mappings() { return mappings_; }

private:
    struct Mount {
        std::string path;
        Volume* volume;
        Missing missing;
    };

    struct Place {
        Outcome outcome = 0;
        std::string path;
        const Mount* mount = nullptr;
    };

    [[nodiscard]] Place locate(std::string_view path) const;
    [[nodiscard]] bool leadsToMount(std::string_view path) const;
    [[nodiscard]] int64_t identityIn(const Volume& volume, int64_t identity) const;
    OpenFile* find(int32_t descriptor, int32_t neededFlags = 0);

    std::string workingDirectory_;
    std::vector<Mount> mounts_;
    HandleTable<std::shared_ptr<OpenFile>> descriptors_;
    Mappings mappings_;
};

} // namespace rebrew
