#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace rebrew {

// A count or a handle, or below zero a fault. sandbox/gate/protocol.ts and rebrew.host.SystemCalls hold the same
// numbers as this file.
using Outcome = int32_t;

// Linux's error numbers, negated, so that the class library reads them as it would on Linux; and two of our own.
namespace fault {
constexpr Outcome notPermitted = -1;
constexpr Outcome notFound = -2;
constexpr Outcome inputOutput = -5;
constexpr Outcome badHandle = -9;
constexpr Outcome noAccess = -13;
constexpr Outcome exists = -17;
constexpr Outcome crossDevice = -18;
constexpr Outcome notDirectory = -20;
constexpr Outcome isDirectory = -21;
constexpr Outcome invalid = -22;
constexpr Outcome tooManyOpen = -24;
constexpr Outcome noSpace = -28;
constexpr Outcome readOnly = -30;
constexpr Outcome nameTooLong = -36;
constexpr Outcome notEmpty = -39;
// The policy refuses.
constexpr Outcome denied = -1000;
// Nothing has happened yet: make the same call again after the host wakes the VM.
constexpr Outcome wouldBlock = -1001;
} // namespace fault

constexpr size_t maximumPathBytes = 4096;

namespace open_flag {
constexpr int32_t read = 1;
constexpr int32_t write = 2;
constexpr int32_t create = 4;
constexpr int32_t exclusive = 8;
constexpr int32_t truncate = 16;
constexpr int32_t append = 32;
constexpr int32_t noFollow = 64;
// Opens a folder as the list of its names, each followed by a zero byte.
constexpr int32_t list = 128;
} // namespace open_flag

namespace file_kind {
constexpr int64_t pipe = 0010000;
constexpr int64_t device = 0020000;
constexpr int64_t directory = 0040000;
constexpr int64_t regular = 0100000;
constexpr int64_t mask = 0170000;
} // namespace file_kind

enum class Change : int32_t {
    MakeDirectory, // first: the mode
    RemoveFile,
    RemoveDirectory,
    SetMode,  // first: the mode
    SetTimes, // first: accessed, second: modified, in microseconds since 1970
};

// Times are nanoseconds since 1970. A pipe's size is the count of bytes that can be read without blocking.
struct FileStatus {
    int64_t mode = 0;
    int64_t size = 0;
    int64_t identity = 0;
    int64_t modified = 0;
    int64_t accessed = 0;

    [[nodiscard]] int64_t kind() const { return mode & file_kind::mask; }
};

// A tree of files. Paths are absolute and normalised, and name files as the program sees them. What a volume does
// not override, it refuses as a read-only one would.
class Volume {
public:
    virtual ~Volume() = default;

    virtual Outcome open(std::string_view path, int32_t flags, int32_t mode) = 0;
    virtual Outcome status(std::string_view path, bool followLinks, FileStatus& result) = 0;
    virtual Outcome change(std::string_view /*path*/, Change /*change*/, int64_t /*first*/, int64_t /*second*/) {
        return fault::readOnly;
    }
    virtual Outcome rename(std::string_view /*path*/, std::string_view /*target*/) { return fault::readOnly; }

    // Gives zero at the end. Pipes ignore the position.
    virtual Outcome read(int32_t handle, std::span<uint8_t> target, int64_t position) = 0;
    virtual Outcome write(int32_t /*handle*/, std::span<const uint8_t> /*source*/, int64_t /*position*/) {
        return fault::badHandle;
    }
    virtual Outcome resize(int32_t /*handle*/, int64_t /*size*/) { return fault::badHandle; }
    // Makes what has been written last, where the volume outlasts the VM.
    virtual Outcome sync(int32_t /*handle*/) { return 0; }
    virtual Outcome describe(int32_t handle, FileStatus& result) = 0;
    virtual Outcome close(int32_t handle) = 0;
};

} // namespace rebrew
