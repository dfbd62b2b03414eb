#pragma once

#include <string>

#include "library/class_library.h"
#include "sandbox/handle_table.h"
#include "sandbox/volume.h"

namespace rebrew {

// The files under java.home, read from the class library.
class LibraryVolume final : public Volume {
public:
    LibraryVolume(ClassLibrary& library, std::string_view javaHome) : library_(library), javaHome_(javaHome) {}

    Outcome open(std::string_view path, int32_t flags, int32_t mode) override;
    Outcome status(std::string_view path, bool followLinks, FileStatus& result) override;
    Outcome read(int32_t handle, std::span<uint8_t> target, int64_t position) override;
    Outcome describe(int32_t handle, FileStatus& result) override;
    Outcome close(int32_t handle) override;

    // Why the last open or status that gave fault::inputOutput could not read the library.
    [[nodiscard]] const std::string& lastFailure() const { return lastFailure_; }

private:
    struct Entry {
        FileStatus status;
        std::span<const uint8_t> contents;
        std::vector<uint8_t> listing;
    };

    Outcome find(std::string_view path, Entry& result);

    ClassLibrary& library_;
    std::string javaHome_;
    std::string lastFailure_;
    HandleTable<Entry> handles_;
};

} // namespace rebrew
