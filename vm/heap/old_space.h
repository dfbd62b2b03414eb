#pragma once

#include <array>
#include <memory>
#include <vector>

#include "heap/region.h"

namespace rebrew {

// An object that never moves. It follows this header, and shares no card with another.
struct alignas(8) LargeBlock {
    u32 bytes;
    bool marked;

    Object* object() { return reinterpret_cast<Object*>(this + 1); }
    static LargeBlock* of(u32 address) { return pointerAt<LargeBlock>(address) - 1; }
};

// New objects fill the gaps that the last sweep left in the regions, and then new regions.
class OldSpace {
public:
    static constexpr u32 largestRegionObject = 32 * 1024;

    std::vector<std::unique_ptr<Region>> regions;
    std::vector<LargeBlock*> largeBlocks;

    // The address of uninitialised memory, or 0 when the host has no more.
    u32 allocate(u32 bytes) {
        if (bytes > largestRegionObject) {
            return allocateLarge(bytes);
        }
        Cursor& cursor = cursors_[(bytes > 64 ? 1 : 0) + (bytes > 512 ? 1 : 0) + (bytes > 4096 ? 1 : 0)];
        if (bytes > cursor.end - cursor.top && !findGap(cursor, bytes) && !addRegion(cursor)) [[unlikely]] {
            return 0;
        }
        cursor.region->cover(cursor.top, bytes);
        usedBytes_ += bytes;
        return std::exchange(cursor.top, cursor.top + bytes);
    }
    u32 allocateLarge(u32 bytes);
    // Brings the regions' bits up to date with what has been allocated.
    void recordAllocations();

    // Null for a large object.
    [[nodiscard]] Region* regionOf(u32 address) const { return regionTable_[address >> Region::shift]; }

    // Until the sweep, whatever is allocated is marked.
    void startMarking();
    // With the nursery empty: frees what is not marked, and cleans every card. To `poison` is to overwrite it too.
    void sweep(bool poison);
    // Frees the empty regions, and starts again at the first gap.
    void reopen();
    // For a snapshot.
    void zeroFreeWords();

    [[nodiscard]] u64 usedBytes() const { return usedBytes_; }
    [[nodiscard]] u64 largeBytes() const { return largeBytes_; }
    [[nodiscard]] u64 committedBytes() const { return (u64{Region::alignment} * regions.size()) + largeBytes_; }
    // As much of the free memory as has had to be added again since the sweep, because no gap would do.
    [[nodiscard]] u64 wastedBytes() const { return wastedBytes_; }

private:
    // Goes through the regions once after each sweep.
    struct Cursor {
        // The gap that it is filling. The objects from `recorded` to `top` are not yet in the region's bits.
        Region* region = nullptr;
        u32 recorded = 0;
        u32 top = 0;
        u32 end = 0;
        size_t regionIndex = 0;

        void enter(Region& gapRegion, u32 start, u32 gapEnd) {
            region = &gapRegion;
            recorded = top = start;
            end = gapEnd;
        }
    };

    void record(Cursor& cursor) const;
    bool findGap(Cursor& cursor, u32 bytes);
    bool addRegion(Cursor& cursor);
    void fillFreeWords(u8 value);

    Region* regionTable_[lowMemoryEnd >> Region::shift] = {};
    // One for each class of sizes, so that a big object does not take the small ones past the gaps that suit them.
    std::array<Cursor, 4> cursors_;
    size_t sweptRegions_ = 0;
    bool isMarking_ = false;
    u64 usedBytes_ = 0;
    u64 largeBytes_ = 0;
    u64 wastedBytes_ = 0;
};

} // namespace rebrew
