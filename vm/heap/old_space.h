#pragma once

#include <memory>
#include <vector>

#include "heap/object.h"

namespace rebrew {

// An aligned block of old objects, laid end to end.
struct Region {
    static constexpr u32 shift = 18;
    static constexpr u32 alignment = 1 << shift;
    // Leaves room for the allocator's header, so that regions can lie side by side.
    static constexpr u32 capacity = alignment - 16;
    static constexpr u32 cardCount = alignment >> cards::shift;

    u32 start = 0;
    u32 top = 0;
    // For each card, the object that covers its first byte, in words from `start`.
    u16 covering[cardCount] = {};
    // In a full collection: a bit for each word of a live object, within the card where it starts,
    u64 liveWords[cardCount] = {};
    // and where the first of those objects goes.
    u32 destination[cardCount] = {};

    [[nodiscard]] static u32 cardOf(u32 address) { return (address & (alignment - 1)) >> cards::shift; }
    [[nodiscard]] bool hasRoomFor(u32 bytes) const { return bytes <= start + capacity - top; }

    u32 place(u32 bytes) {
        const u32 offset = top - start;
        for (u32 card = (offset + cards::bytes - 1) >> cards::shift; card << cards::shift < offset + bytes; card++) {
            covering[card] = static_cast<u16>(offset / 8);
        }
        top += bytes;
        return start + offset;
    }
};

// An object that never moves. It follows this header, and shares no card with another.
struct alignas(8) LargeBlock {
    u32 bytes;
    bool marked;

    Object* object() { return reinterpret_cast<Object*>(this + 1); }
    static LargeBlock* of(u32 address) { return pointerAt<LargeBlock>(address) - 1; }
};

class OldSpace {
public:
    static constexpr u32 largestRegionObject = 32 * 1024;

    std::vector<std::unique_ptr<Region>> regions;
    std::vector<LargeBlock*> largeBlocks;

    // The address of uninitialised memory with clean cards, or 0 when the host has no more.
    u32 allocate(u32 bytes) {
        if (bytes > largestRegionObject) {
            return allocateLarge(bytes);
        }
        if ((regions.empty() || !regions.back()->hasRoomFor(bytes)) && !addRegion()) {
            return 0;
        }
        usedBytes_ += bytes;
        return regions.back()->place(bytes);
    }
    u32 allocateLarge(u32 bytes);

    // Null for a large object.
    [[nodiscard]] Region* regionOf(u32 address) const { return regionTable_[address >> Region::shift]; }

    // After compaction: frees the empty regions and the unmarked large objects, and cleans every card.
    void sweep();

    [[nodiscard]] u64 usedBytes() const { return usedBytes_; }
    [[nodiscard]] u64 committedBytes() const { return (u64{Region::alignment} * regions.size()) + largeBytes_; }

private:
    bool addRegion();

    Region* regionTable_[lowMemoryEnd >> Region::shift] = {};
    u64 usedBytes_ = 0;
    u64 largeBytes_ = 0;
};

} // namespace rebrew
