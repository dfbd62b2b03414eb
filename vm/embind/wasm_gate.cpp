#include "embind/wasm_gate.h"

// Positions and times cross as doubles, which JavaScript takes without a BigInt.
extern "C" {
int32_t gate_open(const char* path, size_t length, int32_t flags, int32_t mode);
int32_t gate_status(const char* path, size_t length, bool followLinks, rebrew::FileStatus* result);
int32_t gate_change(const char* path, size_t length, rebrew::Change change, double first, double second);
int32_t gate_rename(const char* path, size_t length, const char* target, size_t targetLength);
int32_t gate_read(int32_t handle, uint8_t* target, size_t length, double position);
int32_t gate_write(int32_t handle, const uint8_t* source, size_t length, double position);
int32_t gate_resize(int32_t handle, double size);
int32_t gate_sync(int32_t handle);
int32_t gate_describe(int32_t handle, rebrew::FileStatus* result);
int32_t gate_close(int32_t handle);
int32_t gate_request(rebrew::Topic topic, const uint8_t* bytes, size_t length);
int32_t gate_post(int32_t kind, const uint8_t* bytes, size_t length, const int32_t* pixels, int32_t scan, int32_t width,
                  int32_t height);
int32_t gate_random(uint8_t* target, size_t length);
int32_t gate_deny(int32_t action, const char* target, size_t length);

// Gives a Download::State. Unless that is Pending, `size` is that of the file, or of the text of the failure.
int32_t library_fetch(const char* name, size_t length, bool blocks, size_t* size);
// Copies out what the last library_fetch announced.
void library_take(uint8_t* target);
}

namespace rebrew {

Outcome WasmGate::open(std::string_view path, int32_t flags, int32_t mode) {
    return gate_open(path.data(), path.size(), flags, mode);
}

Outcome WasmGate::status(std::string_view path, bool followLinks, FileStatus& result) {
    return gate_status(path.data(), path.size(), followLinks, &result);
}

Outcome WasmGate::change(std::string_view path, Change change, int64_t first, int64_t second) {
    return gate_change(path.data(), path.size(), change, static_cast<double>(first), static_cast<double>(second));
}

Outcome WasmGate::rename(std::string_view path, std::string_view target) {
    return gate_rename(path.data(), path.size(), target.data(), target.size());
}

Outcome WasmGate::read(int32_t handle, std::span<uint8_t> target, int64_t position) {
    return gate_read(handle, target.data(), target.size(), static_cast<double>(position));
}

Outcome WasmGate::write(int32_t handle, std::span<const uint8_t> source, int64_t position) {
    return gate_write(handle, source.data(), source.size(), static_cast<double>(position));
}

Outcome WasmGate::resize(int32_t handle, int64_t size) { return gate_resize(handle, static_cast<double>(size)); }

Outcome WasmGate::sync(int32_t handle) { return gate_sync(handle); }

Outcome WasmGate::describe(int32_t handle, FileStatus& result) { return gate_describe(handle, &result); }

Outcome WasmGate::close(int32_t handle) { return gate_close(handle); }

Outcome WasmGate::request(Topic topic, std::span<const uint8_t> bytes) {
    return gate_request(topic, bytes.data(), bytes.size());
}

Outcome WasmGate::post(int32_t kind, std::span<const uint8_t> bytes, const PixelRectangle& pixels) {
    return gate_post(kind, bytes.data(), bytes.size(), pixels.first, pixels.scan, pixels.width, pixels.height);
}

Outcome WasmGate::random(std::span<uint8_t> target) { return gate_random(target.data(), target.size()); }

void WasmGate::deny(int32_t action, std::string_view target) { gate_deny(action, target.data(), target.size()); }

LibrarySource::Download WasmLibrarySource::fetch(std::string_view fileName, Waiting waiting) {
    size_t size = 0;
    const int32_t state = library_fetch(fileName.data(), fileName.size(), waiting == Waiting::Block, &size);
    Download download{.state = static_cast<Download::State>(state)};
    if (download.state == Download::State::Ready) {
        download.bytes.resize(size);
        library_take(download.bytes.data());
    } else if (download.state == Download::State::Failed) {
        download.failure.resize(size);
        library_take(reinterpret_cast<uint8_t*>(download.failure.data()));
    }
    return download;
}

} // namespace rebrew
