#include "posix_gate.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/text.h"

namespace rebrew {
namespace {

Outcome outcomeOf(ssize_t result) { return result < 0 ? -errno : static_cast<Outcome>(result); }

int64_t nanosecondsOf(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

FileStatus statusOf(const struct stat& status) {
    return {.mode = status.st_mode,
            .size = status.st_size,
            .identity = static_cast<int64_t>(status.st_ino),
            .modified = nanosecondsOf(status.st_mtim),
            .accessed = nanosecondsOf(status.st_atim)};
}

} // namespace

PosixGate::PosixGate() {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        handles_.add({descriptor});
    }
}

Outcome PosixGate::open(std::string_view path, int32_t flags, int32_t /*mode*/) {
    if ((flags & open_flag::write) != 0) {
        return fault::denied;
    }
    if ((flags & open_flag::list) == 0) {
        const int descriptor = ::open(std::string(path).c_str(), O_RDONLY);
        return descriptor < 0 ? -errno : handles_.add({descriptor});
    }
    DIR* folder = opendir(std::string(path).c_str());
    if (folder == nullptr) {
        return -errno;
    }
    Handle listing;
    while (const dirent* entry = readdir(folder)) {
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..") {
            listing.bytes.append(name).push_back(0);
        }
    }
    closedir(folder);
    return handles_.add(std::move(listing));
}

Outcome PosixGate::status(std::string_view path, bool followLinks, FileStatus& result) {
    struct stat status{};
    const int flags = followLinks ? 0 : AT_SYMLINK_NOFOLLOW;
    const Outcome outcome = outcomeOf(fstatat(AT_FDCWD, std::string(path).c_str(), &status, flags));
    result = statusOf(status);
    return outcome;
}

Outcome PosixGate::read(int32_t handle, std::span<uint8_t> target, int64_t position) {
    const Handle& source = *handles_.find(handle);
    if (source.descriptor < 0) {
        return readAt({reinterpret_cast<const uint8_t*>(source.bytes.data()), source.bytes.size()}, target, position);
    }
    return outcomeOf(source.descriptor == STDIN_FILENO
                         ? ::read(STDIN_FILENO, target.data(), target.size())
                         : pread(source.descriptor, target.data(), target.size(), position));
}

Outcome PosixGate::write(int32_t handle, std::span<const uint8_t> source, int64_t /*position*/) {
    return outcomeOf(::write(handles_.find(handle)->descriptor, source.data(), source.size()));
}

Outcome PosixGate::describe(int32_t handle, FileStatus& result) {
    const Handle& source = *handles_.find(handle);
    if (source.descriptor < 0) {
        result = {.mode = file_kind::regular, .size = static_cast<int64_t>(source.bytes.size())};
        return 0;
    }
    if (source.descriptor <= STDERR_FILENO) {
        result = {.mode = file_kind::pipe};
        return 0;
    }
    struct stat status{};
    const Outcome outcome = outcomeOf(fstat(source.descriptor, &status));
    result = statusOf(status);
    return outcome;
}

Outcome PosixGate::close(int32_t handle) {
    if (const int descriptor = handles_.find(handle)->descriptor; descriptor > STDERR_FILENO) {
        ::close(descriptor);
    }
    return handles_.remove(handle);
}

Outcome PosixGate::request(Topic topic, std::span<const uint8_t> /*bytes*/) {
    switch (topic) {
    case Topic::TimeZone: return handles_.add({.bytes = "UTC"});
    case Topic::Environment: return handles_.add({});
    default: return fault::notPermitted;
    }
}

Outcome PosixGate::post(int32_t /*kind*/, std::span<const uint8_t> /*bytes*/, const PixelRectangle& /*pixels*/) {
    return fault::notPermitted;
}

Outcome PosixGate::random(std::span<uint8_t> target) { return outcomeOf(getrandom(target.data(), target.size(), 0)); }

LibrarySource::Download PosixLibrarySource::fetch(std::string_view fileName, Waiting /*waiting*/) {
    const std::string path = concat(folder_, "/", fileName);
    const int descriptor = ::open(path.c_str(), O_RDONLY);
    if (descriptor < 0) {
        return {.state = Download::State::Failed, .failure = concat(path, ": ", std::strerror(errno))};
    }
    std::vector<uint8_t> bytes(static_cast<size_t>(lseek(descriptor, 0, SEEK_END)));
    bytes.resize(static_cast<size_t>(std::max<ssize_t>(0, pread(descriptor, bytes.data(), bytes.size(), 0))));
    ::close(descriptor);
    return {.state = Download::State::Ready, .bytes = std::move(bytes)};
}

} // namespace rebrew
