#include "sandbox/library_volume.h"

namespace rebrew {

Outcome LibraryVolume::find(std::string_view path, Entry& result) {
    const std::string_view relative = path.substr(std::min(path.size(), javaHome_.size() + 1));
    result.status.identity = static_cast<int64_t>(std::hash<std::string_view>{}(relative));
    LibraryEntry entry = library_.findResource(ClassLibrary::javaHome, relative, Waiting::DoNotBlock);
    switch (entry.state) {
    case LibraryEntry::State::Found:
        result.status.mode = file_kind::regular | 0444;
        result.status.size = static_cast<int64_t>(entry.bytes.size());
        result.contents = entry.bytes;
        return 0;
    case LibraryEntry::State::Pending: return fault::wouldBlock;
    case LibraryEntry::State::Damaged: lastFailure_ = std::move(entry.reason); return fault::inputOutput;
    case LibraryEntry::State::Absent: break;
    }
    result.status.mode = file_kind::directory | 0555;
    for (const std::string& name : library_.list(ClassLibrary::javaHome, relative)) {
        result.listing.insert(result.listing.end(), name.begin(), name.end() - (name.ends_with('/') ? 1 : 0));
        result.listing.push_back(0);
    }
    return result.listing.empty() ? fault::notFound : 0;
}

Outcome LibraryVolume::open(std::string_view path, int32_t flags, int32_t /*mode*/) {
    if (flags & open_flag::write) {
        return fault::readOnly;
    }
    Entry entry;
    if (const Outcome found = find(path, entry); found < 0) {
        return found;
    }
    const bool isDirectory = entry.status.kind() == file_kind::directory;
    if (isDirectory != static_cast<bool>(flags & open_flag::list)) {
        return isDirectory ? fault::isDirectory : fault::notDirectory;
    }
    return handles_.add(std::move(entry));
}

Outcome LibraryVolume::status(std::string_view path, bool /*followLinks*/, FileStatus& result) {
    Entry entry;
    const Outcome found = find(path, entry);
    result = entry.status;
    return found;
}

Outcome LibraryVolume::read(int32_t handle, std::span<uint8_t> target, int64_t position) {
    const Entry* entry = handles_.find(handle);
    if (!entry) {
        return fault::badHandle;
    }
    return readAt(entry->listing.empty() ? entry->contents : entry->listing, target, position);
}

Outcome LibraryVolume::describe(int32_t handle, FileStatus& result) {
    const Entry* entry = handles_.find(handle);
    if (!entry) {
        return fault::badHandle;
    }
    result = entry->status;
    return 0;
}

Outcome LibraryVolume::close(int32_t handle) { return handles_.remove(handle); }

} // namespace rebrew
