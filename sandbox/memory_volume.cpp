#include "sandbox/memory_volume.h"

#include <utility>

#include "sandbox/path.h"
#include "support/memory_limit.h"
#include "support/text.h"

namespace rebrew {

namespace {

constexpr int64_t permissionBits = 0777;
constexpr int64_t creationMask = 0022;
constexpr int64_t ownerMayRead = 0400;
constexpr int64_t ownerMayWrite = 0200;
constexpr size_t maximumNameBytes = 255;
// Keeps a file's growth, which copies it, within a 32-bit address space whatever the quota.
constexpr int64_t maximumFileBytes = int64_t{1} << 29;

int64_t microsecondsToNanoseconds(int64_t time) {
    constexpr int64_t latest = INT64_MAX / 1000;
    return std::clamp(time, -latest, latest) * 1000;
}

} // namespace

MemoryVolume::Node::Node(MemoryVolume& volume, int64_t mode) : volume(volume) {
    const int64_t now = volume.clock_();
    status = {.mode = mode, .identity = ++volume.lastIdentity_, .modified = now, .accessed = now};
    volume.fileCount_++;
}

MemoryVolume::Node::~Node() {
    volume.usedBytes_ -= status.size;
    volume.fileCount_--;
    // Renames can nest folders deeper than the native stack allows a recursive destruction to go.
    while (!children.empty()) {
        const NodePointer child = children.extract(children.begin()).mapped();
        for (auto& [name, grandchild] : std::exchange(child->children, {})) {
            children.emplace("/" + std::to_string(grandchild->status.identity), std::move(grandchild));
        }
    }
}

Outcome MemoryVolume::Node::resize(int64_t size) {
    if (size > maximumFileBytes || size - status.size > volume.quotaBytes_ - volume.usedBytes_) {
        return fault::noSpace;
    }
    const auto wanted = static_cast<size_t>(size);
    if (wanted > contents.capacity() && !hasMemoryFor(std::max(wanted, contents.capacity() * 2))) {
        return fault::noSpace;
    }
    contents.resize(wanted);
    if (contents.size() < contents.capacity() / 2) {
        contents.shrink_to_fit();
    }
    volume.usedBytes_ += size - status.size;
    status.size = size;
    status.modified = volume.clock_();
    return 0;
}

MemoryVolume::MemoryVolume(int64_t quotaBytes, Clock clock)
    : quotaBytes_(quotaBytes), clock_(clock), root_(std::make_shared<Node>(*this, file_kind::directory | 0755)) {}

MemoryVolume::Place MemoryVolume::find(std::string_view path) const {
    Place place{.node = root_};
    for (auto name = takeName(path); !name.empty(); name = takeName(path)) {
        if (!place.node || !place.node->isDirectory()) {
            return {.outcome = place.node ? fault::notDirectory : fault::notFound};
        }
        if (name.size() > maximumNameBytes) {
            return {.outcome = fault::nameTooLong};
        }
        place.parent = place.node.get();
        const auto child = place.parent->children.find(name);
        place.node = child == place.parent->children.end() ? nullptr : child->second;
    }
    place.outcome = place.node ? 0 : fault::notFound;
    return place;
}

Outcome MemoryVolume::create(Place& place, std::string_view path, int64_t mode) {
    if (place.node) {
        return fault::exists;
    }
    if (!place.parent) {
        return place.outcome;
    }
    if (!(place.parent->status.mode & ownerMayWrite)) {
        return fault::noAccess;
    }
    if (fileCount_ >= maximumFiles) {
        return fault::noSpace;
    }
    place.node = std::make_shared<Node>(*this, mode & ~creationMask);
    place.parent->children.emplace(fileNameOf(path), place.node);
    place.parent->status.modified = place.node->status.modified;
    return 0;
}

Outcome MemoryVolume::remove(const Place& place, std::string_view path, bool expectsDirectory) {
    if (place.node->isDirectory() != expectsDirectory) {
        return expectsDirectory ? fault::notDirectory : fault::isDirectory;
    }
    if (!place.node->children.empty()) {
        return fault::notEmpty;
    }
    if (!place.parent || !(place.parent->status.mode & ownerMayWrite)) {
        return fault::noAccess;
    }
    place.parent->children.erase(std::string(fileNameOf(path)));
    place.parent->status.modified = clock_();
    return 0;
}

Outcome MemoryVolume::open(std::string_view path, int32_t flags, int32_t mode) {
    Place place = find(path);
    if (flags & open_flag::create && (!place.node || flags & open_flag::exclusive)) {
        const Outcome created = create(place, path, file_kind::regular | (mode & permissionBits));
        return created < 0 ? created : handles_.add({place.node});
    }
    if (!place.node) {
        return place.outcome;
    }
    const bool writes = flags & open_flag::write;
    if (writes && place.node->isDirectory()) {
        return fault::isDirectory;
    }
    const int64_t needed = (flags & open_flag::read ? ownerMayRead : 0) | (writes ? ownerMayWrite : 0);
    if ((place.node->status.mode & needed) != needed) {
        return fault::noAccess;
    }
    if (flags & open_flag::list) {
        return openListing(place.node);
    }
    if (writes && flags & open_flag::truncate) {
        place.node->resize(0);
    }
    return handles_.add({place.node});
}

Outcome MemoryVolume::openListing(const NodePointer& folder) {
    if (!folder->isDirectory()) {
        return fault::notDirectory;
    }
    std::vector<uint8_t> listing;
    for (const auto& [name, child] : folder->children) {
        listing.insert(listing.end(), name.begin(), name.end());
        listing.push_back(0);
    }
    return handles_.add({folder, std::move(listing)});
}

Outcome MemoryVolume::status(std::string_view path, bool /*followLinks*/, FileStatus& result) {
    const Place place = find(path);
    if (place.node) {
        result = place.node->status;
    }
    return place.outcome;
}

Outcome MemoryVolume::change(std::string_view path, Change change, int64_t first, int64_t second) {
    Place place = find(path);
    if (change != Change::MakeDirectory && !place.node) {
        return place.outcome;
    }
    switch (change) {
    case Change::MakeDirectory: return create(place, path, file_kind::directory | (first & permissionBits));
    case Change::RemoveFile:
    case Change::RemoveDirectory: return remove(place, path, change == Change::RemoveDirectory);
    case Change::SetMode: place.node->status.mode = place.node->status.kind() | (first & permissionBits); return 0;
    case Change::SetTimes:
        place.node->status.accessed = microsecondsToNanoseconds(first);
        place.node->status.modified = microsecondsToNanoseconds(second);
        return 0;
    }
    return fault::invalid;
}

Outcome MemoryVolume::rename(std::string_view path, std::string_view target) {
    const Place from = find(path);
    const Place to = find(target);
    if (!from.node || (!to.node && !to.parent)) {
        return from.node ? to.outcome : from.outcome;
    }
    if (isInside(path, target)) {
        return path == target ? 0 : fault::invalid;
    }
    if (!to.parent || !(from.parent->status.mode & to.parent->status.mode & ownerMayWrite)) {
        return fault::noAccess;
    }
    if (const Outcome replaced = to.node ? remove(to, target, from.node->isDirectory()) : 0; replaced < 0) {
        return replaced;
    }
    from.parent->children.erase(std::string(fileNameOf(path)));
    to.parent->children.emplace(fileNameOf(target), from.node);
    from.parent->status.modified = to.parent->status.modified = clock_();
    return 0;
}

Outcome MemoryVolume::read(int32_t handle, std::span<uint8_t> target, int64_t position) {
    const OpenFile* file = handles_.find(handle);
    if (!file) {
        return fault::badHandle;
    }
    if (file->listing) {
        return readAt(*file->listing, target, position);
    }
    return file->node->isDirectory() ? fault::isDirectory : readAt(file->node->contents, target, position);
}

Outcome MemoryVolume::write(int32_t handle, std::span<const uint8_t> source, int64_t position) {
    const OpenFile* file = handles_.find(handle);
    if (!file) {
        return fault::badHandle;
    }
    Node& node = *file->node;
    const int64_t end = std::min(position, maximumFileBytes + 1) + static_cast<int64_t>(source.size());
    if (const Outcome grown = node.resize(std::max(end, node.status.size)); grown < 0) {
        return grown;
    }
    std::copy(source.begin(), source.end(), node.contents.begin() + static_cast<ptrdiff_t>(position));
    return static_cast<Outcome>(source.size());
}

Outcome MemoryVolume::resize(int32_t handle, int64_t size) {
    const OpenFile* file = handles_.find(handle);
    return file ? file->node->resize(size) : fault::badHandle;
}

Outcome MemoryVolume::describe(int32_t handle, FileStatus& result) {
    const OpenFile* file = handles_.find(handle);
    if (!file) {
        return fault::badHandle;
    }
    result = file->node->status;
    return 0;
}

Outcome MemoryVolume::close(int32_t handle) { return handles_.remove(handle); }

Outcome MemoryVolume::makeDirectories(std::string_view path) {
    const Place place = find(path);
    if (place.node) {
        return place.node->isDirectory() ? 0 : fault::notDirectory;
    }
    const Outcome parent = makeDirectories(parentOf(path));
    return parent < 0 ? parent : change(path, Change::MakeDirectory, permissionBits, 0);
}

std::vector<MemoryVolume::File> MemoryVolume::files() const {
    std::vector<File> files;
    std::vector<std::pair<std::string, const Node*>> folders{{"", root_.get()}};
    while (!folders.empty()) {
        const auto [folderPath, folder] = std::move(folders.back());
        folders.pop_back();
        for (const auto& [name, child] : folder->children) {
            std::string path = concat(folderPath, "/", name);
            if (path.size() > maximumPathBytes) {
                continue;
            }
            if (child->isDirectory()) {
                folders.emplace_back(std::move(path), child.get());
            } else {
                files.push_back({std::move(path), child->contents});
            }
        }
    }
    return files;
}

} // namespace rebrew
