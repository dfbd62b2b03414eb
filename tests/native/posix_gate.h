#pragma once

#include <string>
#include <vector>

#include "library/class_library.h"
#include "sandbox/gate.h"
#include "sandbox/handle_table.h"

namespace rebrew {

// The native launcher's gate: the standard streams, and host files to read at their own paths. It enforces no policy,
// and has no network and no embedder to exchange messages with.
class PosixGate : public Gate {
public:
    PosixGate();

    Outcome open(std::string_view path, int32_t flags, int32_t mode) override;
    Outcome status(std::string_view path, bool followLinks, FileStatus& result) override;
    Outcome read(int32_t handle, std::span<uint8_t> target, int64_t position) override;
    Outcome write(int32_t handle, std::span<const uint8_t> source, int64_t position) override;
    Outcome describe(int32_t handle, FileStatus& result) override;
    Outcome close(int32_t handle) override;
    Outcome request(Topic topic, std::span<const uint8_t> bytes) override;
    Outcome post(int32_t kind, std::span<const uint8_t> bytes, const PixelRectangle& pixels) override;
    Outcome random(std::span<uint8_t> target) override;
    void deny(int32_t /*action*/, std::string_view /*target*/) override {}

private:
    // A descriptor of the system's or, without one, bytes to read.
    struct Handle {
        int descriptor = -1;
        std::string bytes;
    };

    HandleTable<Handle> handles_;
};

// The class library's files, from a folder.
class PosixLibrarySource final : public LibrarySource {
public:
    explicit PosixLibrarySource(std::string folder) : folder_(std::move(folder)) {}

    Download fetch(std::string_view fileName, Waiting waiting) override;

private:
    std::string folder_;
};

} // namespace rebrew
