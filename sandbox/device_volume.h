#pragma once

#include "sandbox/gate.h"

namespace rebrew {

// The few files of /dev that programs count on. SecureRandom reads /dev/urandom here as it does on Linux.
class DeviceVolume final : public Volume {
public:
    // A device's handle is its index.
    static constexpr std::string_view paths[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null",
                                                 "/dev/zero",  "/dev/random", "/dev/urandom"};

    explicit DeviceVolume(Gate& gate) : gate_(gate) {}

    Outcome open(std::string_view path, int32_t flags, int32_t mode) override;
    Outcome status(std::string_view path, bool followLinks, FileStatus& result) override;
    Outcome read(int32_t handle, std::span<uint8_t> target, int64_t position) override;
    Outcome write(int32_t handle, std::span<const uint8_t> source, int64_t position) override;
    Outcome describe(int32_t handle, FileStatus& result) override;
    Outcome close(int32_t /*handle*/) override { return 0; }

private:
    Gate& gate_;
};

} // namespace rebrew
