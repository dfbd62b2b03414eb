#include "sandbox/mappings.h"

#include <algorithm>
#include <cstring>

#include "support/memory_limit.h"
#include "support/types.h"

namespace rebrew {

int64_t Mappings::map(std::shared_ptr<OpenFile> file, Mode mode, int64_t position, int64_t size) {
    FileStatus status;
    if (!file || size <= 0 || position < 0 || file->volume.describe(file->handle, status) < 0) {
        return fault::invalid;
    }
    if (size > maximumBytes_ - mappedBytes_ || !hasMemoryFor(size)) {
        return fault::noSpace;
    }
    const auto length = static_cast<size_t>(size);
    auto* memory = static_cast<uint8_t*>(std::aligned_alloc(pageBytes, alignUp(length, pageBytes)));
    Mapping mapping{std::move(file), status.identity, mode, position, length, {memory, &std::free}};
    if (!memory) {
        return fault::noSpace;
    }
    const Outcome count = mapping.file->volume.read(mapping.file->handle, {memory, length}, position);
    if (count != size) {
        return count < 0 ? count : fault::inputOutput;
    }
    overlayOnRead(*mapping.file, {memory, length}, position);
    mappedBytes_ += static_cast<int64_t>(alignUp(length, pageBytes));
    mappings_.push_back(std::move(mapping));
    return static_cast<int64_t>(reinterpret_cast<uintptr_t>(memory));
}

std::vector<Mappings::Mapping>::iterator Mappings::find(int64_t address) {
    return std::find_if(mappings_.begin(), mappings_.end(), [&](const Mapping& mapping) {
        return static_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(mapping.memory.get()) < mapping.size;
    });
}

// A mapping never makes its file longer, so what was cut off meanwhile stays cut off.
Outcome Mappings::writeBack(const Mapping& mapping) {
    const OpenFile& file = *mapping.file;
    FileStatus status;
    if (mapping.mode != Mode::ReadWrite || file.volume.describe(file.handle, status) < 0) {
        return 0;
    }
    const int64_t size = std::min(static_cast<int64_t>(mapping.size), status.size - mapping.position);
    if (size <= 0) {
        return 0;
    }
    return std::min(
        0, file.volume.write(file.handle, {mapping.memory.get(), static_cast<size_t>(size)}, mapping.position));
}

Outcome Mappings::force(int64_t address) {
    const auto mapping = find(address);
    return mapping == mappings_.end() ? 0 : writeBack(*mapping);
}

Outcome Mappings::unmap(int64_t address) {
    const auto mapping = find(address);
    if (mapping == mappings_.end()) {
        return fault::invalid;
    }
    const Outcome written = writeBack(*mapping);
    mappedBytes_ -= static_cast<int64_t>(alignUp(mapping->size, pageBytes));
    mappings_.erase(mapping);
    return written;
}

void Mappings::forceAll() {
    for (const Mapping& mapping : mappings_) {
        writeBack(mapping);
    }
}

// Gives `visit` each mapping's mode, the mapped bytes that overlap the range, and their offset in the range.
template <class Visit>
void Mappings::forEachOverlap(const OpenFile& file, int64_t position, size_t size, Visit visit) {
    FileStatus status;
    if (mappings_.empty() || file.path.empty() || file.volume.describe(file.handle, status) < 0) {
        return;
    }
    for (const Mapping& mapping : mappings_) {
        const int64_t start = std::max(position, mapping.position);
        const int64_t end =
            std::min(position + static_cast<int64_t>(size), mapping.position + static_cast<int64_t>(mapping.size));
        if (&mapping.file->volume == &file.volume && mapping.identity == status.identity && start < end) {
            const std::span mapped(mapping.memory.get() + (start - mapping.position), static_cast<size_t>(end - start));
            visit(mapping.mode, mapped, static_cast<size_t>(start - position));
        }
    }
}

void Mappings::overlayOnRead(const OpenFile& file, std::span<uint8_t> bytes, int64_t position) {
    forEachOverlap(file, position, bytes.size(), [&](Mode mode, std::span<uint8_t> mapped, size_t offset) {
        if (mode == Mode::ReadWrite) {
            std::memmove(bytes.data() + offset, mapped.data(), mapped.size());
        }
    });
}

void Mappings::updateOnWrite(const OpenFile& file, std::span<const uint8_t> bytes, int64_t position) {
    forEachOverlap(file, position, bytes.size(), [&](Mode mode, std::span<uint8_t> mapped, size_t offset) {
        if (mode != Mode::Private) {
            std::memmove(mapped.data(), bytes.data() + offset, mapped.size());
        }
    });
}

} // namespace rebrew
