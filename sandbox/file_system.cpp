#include "sandbox/file_system.h"

#include "sandbox/path.h"

namespace rebrew {

void FileSystem::mount(std::string_view path, Volume& volume, Missing missing) {
    std::erase_if(mounts_, [&](const Mount& mount) { return mount.path == path; });
    mounts_.push_back({std::string(path), &volume, missing});
}

std::string FileSystem::normalize(std::string_view path) const { return normalizePath(workingDirectory_, path); }

FileSystem::Place FileSystem::locate(std::string_view path) const {
    if (path.empty() || path.contains('\0')) {
        return {.outcome = fault::notFound};
    }
    Place place{.path = normalize(path)};
    if (place.path.size() >= maximumPathBytes) {
        return {.outcome = fault::nameTooLong};
    }
    for (const Mount& mount : mounts_) {
        if (isInside(mount.path, place.path) && (!place.mount || mount.path.size() > place.mount->path.size())) {
            place.mount = &mount;
        }
    }
    place.outcome = place.mount ? 0 : fault::denied;
    return place;
}

const Volume* FileSystem::volumeAt(std::string_view path) const {
    const Place place = locate(path);
    return place.mount ? place.mount->volume : nullptr;
}

bool FileSystem::leadsToMount(std::string_view path) const {
    const auto isBelow = [&](const Mount& mount) { return mount.path != path && isInside(path, mount.path); };
    return !path.empty() && std::any_of(mounts_.begin(), mounts_.end(), isBelow);
}

// Each volume numbers its own files, so the top byte tells the volumes apart.
int64_t FileSystem::identityIn(const Volume& volume, int64_t identity) const {
    const auto isSame = [&](const Mount& mount) { return mount.volume == &volume; };
    const auto index = std::find_if(mounts_.begin(), mounts_.end(), isSame) - mounts_.begin();
    return identity ^ (static_cast<int64_t>(index + 1) << 56);
}

Outcome FileSystem::open(std::string_view path, int32_t flags, int32_t mode) {
    Place place = locate(path);
    if (!place.mount) {
        return place.outcome;
    }
    if (descriptors_.count() >= maximumDescriptors) {
        return fault::tooManyOpen;
    }
    Volume& volume = *place.mount->volume;
    const Outcome handle = volume.open(place.path, flags, mode);
    if (handle == fault::notFound && place.mount->missing == Missing::IsDenied) {
        return fault::denied;
    }
    return adopt(volume, handle, flags, std::move(place.path));
}

Outcome FileSystem::adopt(Volume& volume, Outcome handle, int32_t flags, std::string path) {
    return handle < 0 ? handle : descriptors_.add(std::make_shared<OpenFile>(volume, handle, flags, std::move(path)));
}

Outcome FileSystem::status(std::string_view path, bool followLinks, FileStatus& result) {
    const Place place = locate(path);
    const Outcome outcome = place.mount ? place.mount->volume->status(place.path, followLinks, result) : place.outcome;
    if (outcome == 0) {
        result.identity = identityIn(*place.mount->volume, result.identity);
    } else if (outcome != fault::wouldBlock && leadsToMount(place.path)) {
        const auto identity = static_cast<int64_t>(std::hash<std::string>{}(place.path));
        result = {.mode = file_kind::directory | 0111, .identity = identity};
        return 0;
    }
    return outcome;
}

Outcome FileSystem::change(std::string_view path, Change change, int64_t first, int64_t second) {
    if (change == Change::MakeDirectory) {
        FileStatus existing;
        const Outcome found = status(path, false, existing);
        if (found == 0 || found == fault::wouldBlock) {
            return found == 0 ? fault::exists : found;
        }
    }
    const Place place = locate(path);
    if (!place.mount) {
        return place.outcome;
    }
    const Outcome outcome = place.mount->volume->change(place.path, change, first, second);
    // Files.createDirectories has to see which folders are missing; nothing else may mistake a refusal for that.
    const bool isInHiddenFolder =
        place.mount->missing == Missing::IsDenied && parentOf(place.path) != place.mount->path;
    const bool mayBeHostFile = change != Change::MakeDirectory || leadsToMount(parentOf(place.path));
    return outcome == fault::notFound && isInHiddenFolder && mayBeHostFile ? fault::denied : outcome;
}

Outcome FileSystem::rename(std::string_view path, std::string_view target) {
    const Place from = locate(path);
    const Place to = locate(target);
    if (!from.mount || !to.mount) {
        return from.mount ? to.outcome : from.outcome;
    }
    if (from.mount->volume != to.mount->volume) {
        return fault::crossDevice;
    }
    return from.mount->volume->rename(from.path, to.path);
}

OpenFile* FileSystem::find(int32_t descriptor, int32_t neededFlags) {
    const auto* file = descriptors_.find(descriptor);
    return file && ((*file)->flags & neededFlags) == neededFlags ? file->get() : nullptr;
}

std::shared_ptr<OpenFile> FileSystem::share(int32_t descriptor) {
    const auto* file = descriptors_.find(descriptor);
    return file ? *file : nullptr;
}

Outcome FileSystem::read(int32_t descriptor, std::span<uint8_t> target, int64_t position) {
    OpenFile* file = find(descriptor, open_flag::read);
    if (!file) {
        return fault::badHandle;
    }
    const int64_t start = position < 0 ? file->position : position;
    const Outcome count = file->volume.read(file->handle, target, start);
    if (count > 0) {
        mappings_.overlayOnRead(*file, target.first(count), start);
        file->position += position < 0 ? count : 0;
    }
    return count;
}

Outcome FileSystem::write(int32_t descriptor, std::span<const uint8_t> source, int64_t position) {
    OpenFile* file = find(descriptor, open_flag::write);
    if (!file) {
        return fault::badHandle;
    }
    int64_t start = position < 0 ? file->position : position;
    if (FileStatus status; file->flags & open_flag::append && file->volume.describe(file->handle, status) == 0) {
        start = status.size;
    }
    const Outcome count = source.empty() ? 0 : file->volume.write(file->handle, source, start);
    if (count > 0) {
        mappings_.updateOnWrite(*file, source.first(count), start);
        file->position = position < 0 ? start + count : file->position;
    }
    return count;
}

Outcome FileSystem::resize(int32_t descriptor, int64_t size) {
    const OpenFile* file = find(descriptor, open_flag::write);
    return file && size >= 0 ? file->volume.resize(file->handle, size) : fault::invalid;
}

Outcome FileSystem::sync(int32_t descriptor) {
    const OpenFile* file = find(descriptor);
    return file ? file->volume.sync(file->handle) : fault::badHandle;
}

Outcome FileSystem::describe(int32_t descriptor, FileStatus& result) {
    const OpenFile* file = find(descriptor);
    if (!file) {
        return fault::badHandle;
    }
    const Outcome outcome = file->volume.describe(file->handle, result);
    result.identity = identityIn(file->volume, result.identity);
    return outcome;
}

int64_t FileSystem::seek(int32_t descriptor, int64_t position) {
    OpenFile* file = find(descriptor);
    if (!file) {
        return fault::badHandle;
    }
    if (position >= 0) {
        file->position = position;
    }
    return file->position;
}

Outcome FileSystem::close(int32_t descriptor) { return descriptors_.remove(descriptor); }

} // namespace rebrew
