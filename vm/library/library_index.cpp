#include "library/library_index.h"

#include <algorithm>

#include "library/packed_file.h"

namespace rebrew {

const LibraryIndex::File* LibraryIndex::Folder::find(std::string_view name) const {
    const auto file = std::ranges::lower_bound(files, name, {}, &File::name);
    return file != files.end() && file->name == name ? &*file : nullptr;
}

bool LibraryIndex::parse(std::vector<std::uint8_t> bytes) {
    bytes_ = std::move(bytes);
    FieldReader reader(bytes_);

    modules_.resize(reader.number<std::uint16_t>());
    for (std::string_view& module : modules_) {
        module = reader.text();
    }
    chunks_.resize(reader.number<std::uint16_t>());
    for (Chunk& chunk : chunks_) {
        chunk = {reader.text(), reader.number<std::uint32_t>(), 0};
    }
    folders_.resize(reader.number<std::uint16_t>());
    for (Folder& folder : folders_) {
        folder.path = reader.text();
        const auto module = reader.number<std::uint16_t>();
        folder.isPackage = reader.number<std::uint8_t>() != 0;
        folder.files.resize(reader.number<std::uint16_t>());
        if (module >= modules_.size()) {
            return false;
        }
        folder.module = modules_[module];
        for (File& file : folder.files) {
            file.name = reader.text();
            file.chunk = reader.number<std::uint16_t>();
            if (reader.failed() || file.chunk >= chunks_.size()) {
                return false;
            }
            file.position = static_cast<std::uint16_t>(chunks_[file.chunk].fileCount++);
        }
    }
    return reader.readExactly();
}

std::span<const LibraryIndex::Folder> LibraryIndex::foldersFrom(std::string_view path) const {
    return {std::ranges::lower_bound(folders_, path, {}, &Folder::path), folders_.end()};
}

const LibraryIndex::Folder* LibraryIndex::findPackage(std::string_view path) const {
    for (const Folder& folder : foldersFrom(path)) {
        if (folder.path != path) {
            break;
        }
        if (folder.isPackage) {
            return &folder;
        }
    }
    return nullptr;
}

const LibraryIndex::Folder* LibraryIndex::findFolder(std::string_view module, std::string_view path) const {
    for (const Folder& folder : foldersFrom(path)) {
        if (folder.path != path) {
            break;
        }
        if (folder.module == module) {
            return &folder;
        }
    }
    return nullptr;
}

std::vector<std::string> LibraryIndex::list(std::string_view module, std::string_view path) const {
    std::vector<std::string> names;
    if (const Folder* folder = findFolder(module, path)) {
        for (const File& file : folder->files) {
            names.emplace_back(file.name);
        }
    }
    // The index has only folders that hold files, so the ones between are found in the longer paths.
    const std::string prefix = path.empty() ? "" : std::string(path) + '/';
    for (const Folder& folder : foldersFrom(prefix)) {
        if (!folder.path.starts_with(prefix)) {
            break;
        }
        const std::string_view below = folder.path.substr(prefix.size());
        if (folder.module == module && !below.empty()) {
            names.push_back(std::string(below.substr(0, below.find('/'))) + '/');
        }
    }
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
}

} // namespace rebrew
