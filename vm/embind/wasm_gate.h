#pragma once

#include "library/class_library.h"
#include "sandbox/gate.h"

namespace rebrew {

// Each function is one import. gate_library.js passes them on to sandbox/gate/gate.ts.
class WasmGate final : public Gate {
public:
    Outcome open(std::string_view path, int32_t flags, int32_t mode) override;
    Outcome status(std::string_view path, bool followLinks, FileStatus& result) override;
    Outcome change(std::string_view path, Change change, int64_t first, int64_t second) override;
    Outcome rename(std::string_view path, std::string_view target) override;
    Outcome read(int32_t handle, std::span<uint8_t> target, int64_t position) override;
    Outcome write(int32_t handle, std::span<const uint8_t> source, int64_t position) override;
    Outcome resize(int32_t handle, int64_t size) override;
    Outcome sync(int32_t handle) override;
    Outcome describe(int32_t handle, FileStatus& result) override;
    Outcome close(int32_t handle) override;
    Outcome request(Topic topic, std::span<const uint8_t> bytes) override;
    Outcome post(int32_t kind, std::span<const uint8_t> bytes, const PixelRectangle& pixels) override;
    Outcome random(std::span<uint8_t> target) override;
    void deny(int32_t action, std::string_view target) override;
};

// The class library's files, from web/host/library_files.ts.
class WasmLibrarySource final : public LibrarySource {
public:
    Download fetch(std::string_view fileName, Waiting waiting) override;
};

} // namespace rebrew
