#pragma once

#include <string>

#include "sandbox/volume.h"

namespace rebrew {

// A volume's handle, shared by the descriptor and the mappings that use it, and closed with the last of them.
struct OpenFile {
    OpenFile(Volume& volume, int32_t handle, int32_t flags, std::string path)
        : volume(volume), handle(handle), flags(flags), path(std::move(path)) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { volume.close(handle); }

    Volume& volume;
    int32_t handle;
    int32_t flags;
    // As it was when opened. Empty for a stream.
    std::string path;
    int64_t position = 0;
};

} // namespace rebrew
