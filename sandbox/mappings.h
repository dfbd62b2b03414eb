#pragma once

#include <cstdlib>
#include <memory>
#include <vector>

#include "sandbox/open_file.h"

namespace rebrew {

// FileChannel.map without virtual memory. A mapping is a copy of part of a file. Reads and writes through descriptors
// are kept in step with it, and the file gets its changes when it is forced or unmapped and when the program ends.
// Two mappings of the same bytes do not see each other's changes.
class Mappings {
public:
    static constexpr size_t pageBytes = 4096;

    // FileChannelImpl's numbers.
    enum class Mode : int32_t { ReadOnly, ReadWrite, Private };

    explicit Mappings(int64_t maximumBytes) : maximumBytes_(maximumBytes) {}

    // Gives the address, or a fault.
    int64_t map(std::shared_ptr<OpenFile> file, Mode mode, int64_t position, int64_t size);
    // Both take any address inside the mapping.
    Outcome force(int64_t address);
    Outcome unmap(int64_t address);
    void forceAll();

    void overlayOnRead(const OpenFile& file, std::span<uint8_t> bytes, int64_t position);
    void updateOnWrite(const OpenFile& file, std::span<const uint8_t> bytes, int64_t position);

private:
    struct Mapping {
        std::shared_ptr<OpenFile> file;
        int64_t identity;
        Mode mode;
        int64_t position;
        size_t size;
        std::unique_ptr<uint8_t, decltype(&std::free)> memory;
    };

    static Outcome writeBack(const Mapping& mapping);
    std::vector<Mapping>::iterator find(int64_t address);
    template <class Visit>
    void forEachOverlap(const OpenFile& file, int64_t position, size_t size, Visit visit);

    int64_t maximumBytes_;
    int64_t mappedBytes_ = 0;
    std::vector<Mapping> mappings_;
};

} // namespace rebrew
