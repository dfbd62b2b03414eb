#include "library/library_index.h"

#include <algorithm>
#include <utility>

#include "library/packed_file.h"

namespace rebrew {

std::span<const std::string_view> LibraryIndex::Folder::names() const {
    constexpr std::uint8_t classMark = 1;
    if (knownNames.empty()) {
        std::vector<std::size_t> starts;
        std::string name;
        auto ending = endings.begin();
        for (const std::size_t shared : sharedLengths) {
            const auto mark = std::find_if(ending, endings.end(), [](std::uint8_t byte) { return byte <= classMark; });
            name.resize(std::min(shared, name.size()));
            name.append(ending, mark);
            ending = mark;
            if (ending != endings.end() && *ending++ == classMark) {
                name += ".class";
            }
            starts.push_back(joinedNames.size());
            joinedNames += name;
        }
        starts.push_back(joinedNames.size());
        for (std::size_t index = 0; index < files.size(); index++) {
            knownNames.emplace_back(joinedNames.data() + starts[index], starts[index + 1] - starts[index]);
        }
    }
    return knownNames;
}

const LibraryIndex::File* LibraryIndex::Folder::find(std::string_view name) const {
    const std::span<const std::string_view> all = names();
    const auto found = std::ranges::lower_bound(all, name);
    return found != all.end() && *found == name ? &files[found - all.begin()] : nullptr;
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
    std::vector<std::pair<std::size_t, std::size_t>> countsAndSizes;
    std::size_t fileCount = 0;
    for (Folder& folder : folders_) {
        folder.path = reader.text();
        const auto module = reader.number<std::uint16_t>();
        folder.isPackage = reader.number<std::uint8_t>() != 0;
        const auto count = reader.number<std::uint16_t>();
        countsAndSizes.emplace_back(count, reader.number<std::uint32_t>());
        fileCount += count;
        if (module >= modules_.size() || fileCount > bytes_.size()) {
            return false;
        }
        folder.module = modules_[module];
    }
    files_.resize(fileCount);
    for (File& file : files_) {
        file.chunk = reader.number<std::uint16_t>();
        if (file.chunk >= chunks_.size()) {
            return false;
        }
        file.position = static_cast<std::uint16_t>(chunks_[file.chunk].fileCount++);
    }
    FieldReader sharedLengths(reader.bytes(fileCount));
    for (std::size_t index = 0, firstFile = 0; index < folders_.size(); index++) {
        const auto [count, size] = countsAndSizes[index];
        folders_[index].files = std::span(files_).subspan(firstFile, count);
        folders_[index].sharedLengths = sharedLengths.bytes(count);
        folders_[index].endings = reader.bytes(size);
        firstFile += count;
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
        names.assign(folder->names().begin(), folder->names().end());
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
