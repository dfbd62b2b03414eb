#include "sandbox/device_volume.h"

#include <algorithm>

namespace rebrew {

namespace {

constexpr int32_t lastStandardStream = 2;
constexpr int32_t nullDevice = 3;
constexpr int32_t zeroDevice = 4;

} // namespace

Outcome DeviceVolume::open(std::string_view path, int32_t flags, int32_t /*mode*/) {
    const auto* device = std::find(std::begin(paths), std::end(paths), path);
    if (device == std::end(paths) || flags & open_flag::list) {
        return fault::notDirectory;
    }
    return flags & open_flag::exclusive ? fault::exists : static_cast<Outcome>(device - std::begin(paths));
}

Outcome DeviceVolume::status(std::string_view path, bool /*followLinks*/, FileStatus& result) {
    const Outcome handle = open(path, open_flag::read, 0);
    return handle < 0 ? handle : describe(handle, result);
}

Outcome DeviceVolume::read(int32_t handle, std::span<uint8_t> target, int64_t position) {
    if (handle <= lastStandardStream) {
        return gate_.read(handle, target, position);
    }
    switch (handle) {
    case nullDevice: return 0;
    case zeroDevice: std::fill(target.begin(), target.end(), 0); return static_cast<Outcome>(target.size());
    default: return gate_.random(target);
    }
}

Outcome DeviceVolume::write(int32_t handle, std::span<const uint8_t> source, int64_t position) {
    return handle <= lastStandardStream ? gate_.write(handle, source, position) : static_cast<Outcome>(source.size());
}

Outcome DeviceVolume::describe(int32_t handle, FileStatus& result) {
    if (handle <= lastStandardStream) {
        return gate_.describe(handle, result);
    }
    result = {.mode = file_kind::device | 0666, .identity = handle};
    return 0;
}

} // namespace rebrew
