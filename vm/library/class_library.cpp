#include "library/class_library.h"

#include <utility>

#include "library/chunk.h"
#include "library/library_index.h"
#include "library/packed_file.h"

namespace rebrew {

struct ClassLibrary::Slot : Chunk {
    // Its last download failed, and is to be tried once more.
    bool hasFailed = false;
};

namespace {

using Download = LibrarySource::Download;

struct SplitPath {
    std::string_view folder;
    std::string_view name;
};

SplitPath split(std::string_view path) {
    const auto slash = path.rfind('/');
    if (slash == std::string_view::npos || slash == 0) {
        return {{}, path};
    }
    return {path.substr(0, slash), path.substr(slash + 1)};
}

// Why a file's download cannot be used.
std::string complaint(std::string_view fileName, const Download& download) {
    const std::string subject = "the class library's file " + std::string(fileName);
    if (download.state == Download::State::Ready) {
        return subject + " is damaged, cut short or from another build (" + std::to_string(download.bytes.size()) +
               " bytes arrived)";
    }
    return subject + " could not be fetched: " + download.failure;
}

} // namespace

ClassLibrary::ClassLibrary(LibrarySource& source) : source_(source) {}

ClassLibrary::~ClassLibrary() = default;

std::string ClassLibrary::open() {
    Download download{};
    if (closedIndex_.empty()) {
        download = source_.fetch(indexFileName, Waiting::Block);
        closedIndex_ = unpack(download.bytes).value_or(std::vector<std::uint8_t>{});
    }
    auto index = std::make_unique<LibraryIndex>();
    if (!index->parse(std::exchange(closedIndex_, {}))) {
        return complaint(indexFileName, download);
    }
    chunks_.resize(index->chunks().size());
    index_ = std::move(index);
    return {};
}

void ClassLibrary::close() {
    chunks_ = std::vector<Slot>();
    closedIndex_ = std::move(*std::exchange(index_, nullptr)).takeBytes();
}

ClassLibrary::File ClassLibrary::repack(std::string_view group) {
    const std::string prefix = std::string(group) + '-';
    for (std::uint32_t chunk = 0; chunk < chunks_.size(); chunk++) {
        if (index_->chunks()[chunk].fileName.starts_with(prefix) &&
            read({}, chunk, 0, Waiting::Block).state == LibraryEntry::State::Found) {
            File file{.bytes = chunks_[chunk].repack()};
            const std::uint32_t checksum = checksumOf(file.bytes);
            file.name = "repacked-" + prefix + std::to_string(checksum) + ".bin";
            replacements_[chunk] = {file.name, checksum};
            return file;
        }
    }
    return {};
}

LibraryEntry ClassLibrary::findClass(std::string_view internalName, Waiting waiting) {
    const auto [package, name] = split(internalName);
    const auto* folder = index_->findPackage(package);
    const auto* file = folder ? folder->find(std::string(name) + ".class") : nullptr;
    return file ? read(folder->module, file->chunk, file->position, waiting) : LibraryEntry{};
}

LibraryEntry ClassLibrary::findResource(std::string_view module, std::string_view path, Waiting waiting) {
    const auto [folderPath, name] = split(path);
    const auto* folder = index_->findFolder(module, folderPath);
    const auto* file = folder ? folder->find(name) : nullptr;
    return file ? read(folder->module, file->chunk, file->position, waiting) : LibraryEntry{};
}

bool ClassLibrary::contains(std::string_view module, std::string_view path) const {
    const auto [folderPath, name] = split(path);
    const auto* folder = index_->findFolder(module, folderPath);
    return folder && folder->find(name);
}

std::string_view ClassLibrary::moduleOf(std::string_view package) const {
    const auto* folder = index_->findPackage(package);
    return folder ? folder->module : std::string_view{};
}

std::span<const std::string_view> ClassLibrary::modules() const { return index_->modules(); }

std::vector<std::string> ClassLibrary::list(std::string_view module, std::string_view folder) const {
    return index_->list(module, folder);
}

LibraryEntry ClassLibrary::read(std::string_view module, std::uint32_t chunk, std::uint32_t position, Waiting waiting) {
    while (!chunks_[chunk].isLoaded()) {
        LibraryIndex::Chunk expected = index_->chunks()[chunk];
        if (const auto replacement = replacements_.find(chunk); replacement != replacements_.end()) {
            expected.fileName = replacement->second.fileName;
            expected.checksum = replacement->second.checksum;
        }
        const Download download = source_.fetch(expected.fileName, waiting);
        if (download.state == Download::State::Pending) {
            return {.state = LibraryEntry::State::Pending, .module = module};
        }
        const bool wasRetry = chunks_[chunk].hasFailed;
        const bool isSound = chunks_[chunk].load(download.bytes, expected.checksum, expected.fileCount);
        chunks_[chunk].hasFailed = !isSound && !wasRetry;
        if (!isSound && wasRetry) {
            return {.state = LibraryEntry::State::Damaged,
                    .module = module,
                    .reason = complaint(expected.fileName, download)};
        }
    }
    if (const auto bytes = chunks_[chunk].file(position)) {
        return {.state = LibraryEntry::State::Found, .module = module, .bytes = *bytes};
    }
    return {.state = LibraryEntry::State::Damaged,
            .module = module,
            .reason = "the class library's file " + std::string(index_->chunks()[chunk].fileName) + " is damaged"};
}

} // namespace rebrew
