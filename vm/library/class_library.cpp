#include "library/class_library.h"

#include <zlib.h>

#include <utility>

#include "library/library_index.h"
#include "library/packed_file.h"

namespace rebrew {

// A chunk's content is, for each of its files, a u32 size and the bytes. `files` is empty until it has been fetched.
struct ClassLibrary::Chunk {
    std::vector<std::uint8_t> content;
    std::vector<std::span<const std::uint8_t>> files;
    // Its last download failed, and is to be tried once more.
    bool hasFailed = false;

    bool load(std::span<const std::uint8_t> file, const LibraryIndex::Chunk& expected) {
        if (crc32_z(0, file.data(), file.size()) != expected.checksum) {
            return false;
        }
        content = unpack(file).value_or(std::vector<std::uint8_t>{});
        FieldReader reader(content);
        files.resize(expected.fileCount);
        for (auto& bytes : files) {
            bytes = reader.bytes(reader.number<std::uint32_t>());
        }
        if (!reader.readExactly()) {
            *this = {};
        }
        return !files.empty();
    }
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
    chunks_ = std::vector<Chunk>();
    closedIndex_ = std::move(*std::exchange(index_, nullptr)).takeBytes();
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
    while (chunks_[chunk].files.empty()) {
        const LibraryIndex::Chunk& expected = index_->chunks()[chunk];
        const Download download = source_.fetch(expected.fileName, waiting);
        if (download.state == Download::State::Pending) {
            return {.state = LibraryEntry::State::Pending, .module = module};
        }
        const bool wasRetry = chunks_[chunk].hasFailed;
        const bool isSound = chunks_[chunk].load(download.bytes, expected);
        chunks_[chunk].hasFailed = !isSound && !wasRetry;
        if (!isSound && wasRetry) {
            return {.state = LibraryEntry::State::Damaged,
                    .module = module,
                    .reason = complaint(expected.fileName, download)};
        }
    }
    return {.state = LibraryEntry::State::Found, .module = module, .bytes = chunks_[chunk].files[position]};
}

} // namespace rebrew
