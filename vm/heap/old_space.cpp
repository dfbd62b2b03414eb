#include "heap/old_space.h"

#include <algorithm>

namespace rebrew {
namespace {

// With the allocator's header this is exactly the alignment. Any less, and the next region would start one further on.
constexpr u32 regionRequest = Region::alignment - 8;
static_assert(regionRequest >= Region::capacity);

void cleanCards(u32 start, u32 bytes) {
    std::memset(&cards::table[start >> cards::shift], 0, (bytes + cards::bytes - 1) >> cards::shift);
}

} // namespace

void OldSpace::record(Cursor& cursor) const {
    if (cursor.recorded != cursor.top) {
        cursor.region->occupied.add(cursor.recorded, cursor.top - cursor.recorded);
        if (isMarking_) {
            cursor.region->marked.add(cursor.recorded, cursor.top - cursor.recorded);
        }
        cursor.recorded = cursor.top;
    }
}

void OldSpace::recordAllocations() {
    for (Cursor& cursor : cursors_) {
        record(cursor);
    }
}

bool OldSpace::findGap(Cursor& cursor, u32 bytes) {
    record(cursor);
    for (; cursor.regionIndex < sweptRegions_; cursor.regionIndex++) {
        Region& region = *regions[cursor.regionIndex];
        for (u32 from = cursor.region == &region ? cursor.end : region.start;;) {
            const u32 start = region.findFree(from, bytes);
            if (start == region.end()) {
                break;
            }
            from = region.findOccupied(start);
            const auto isInUse = [&](const Cursor& other) { return other.recorded < from && start < other.end; };
            if (std::ranges::none_of(cursors_, isInUse)) {
                cursor.enter(region, start, from);
                return true;
            }
        }
    }
    return false;
}

bool OldSpace::addRegion(Cursor& cursor) {
    const u32 start = addressOf(allocateLow(regionRequest, Region::alignment));
    if (start == 0) {
        return false;
    }
    wastedBytes_ = std::min(committedBytes() - usedBytes_, wastedBytes_ + Region::alignment);
    cleanCards(start, Region::capacity);
    Region& region = *regions.emplace_back(std::make_unique<Region>());
    region.start = start;
    regionTable_[start >> Region::shift] = &region;
    cursor.enter(region, start, region.end());
    return true;
}

u32 OldSpace::allocateLarge(u32 bytes) {
    const u32 blockBytes = bytes + sizeof(LargeBlock);
    auto* block = static_cast<LargeBlock*>(allocateLow(blockBytes, cards::bytes));
    if (block == nullptr) {
        return 0;
    }
    *block = {.bytes = blockBytes, .marked = isMarking_};
    cleanCards(addressOf(block), blockBytes);
    largeBlocks.push_back(block);
    usedBytes_ += blockBytes;
    largeBytes_ += blockBytes;
    return addressOf(block->object());
}

void OldSpace::startMarking() {
    recordAllocations();
    isMarking_ = true;
    for (const auto& region : regions) {
        region->marked = {};
    }
    for (LargeBlock* block : largeBlocks) {
        block->marked = false;
    }
}

void OldSpace::sweep(bool poison) {
    recordAllocations();
    isMarking_ = false;
    std::erase_if(largeBlocks, [this](LargeBlock* block) {
        if (!block->marked) {
            largeBytes_ -= block->bytes;
            freeLow(block, block->bytes, cards::bytes);
            return true;
        }
        cleanCards(addressOf(block), block->bytes);
        return false;
    });
    usedBytes_ = largeBytes_;
    for (const auto& region : regions) {
        region->occupied = region->marked;
        u32 count = 0;
        for (const u64 words : region->occupied.ofCard) {
            count += std::popcount(words);
        }
        usedBytes_ += u64{count} * 8;
        cleanCards(region->start, Region::capacity);
    }
    if (poison) {
        fillFreeWords(poisonByte);
    }
    reopen();
}

void OldSpace::reopen() {
    std::erase_if(regions, [this](const std::unique_ptr<Region>& region) {
        const bool isEmpty = region->findOccupied(region->start) == region->end();
        if (isEmpty) {
            regionTable_[region->start >> Region::shift] = nullptr;
            freeLow(pointerAt<void>(region->start), regionRequest, Region::alignment);
        }
        return isEmpty;
    });
    cursors_ = {};
    sweptRegions_ = regions.size();
    wastedBytes_ = 0;
}

void OldSpace::zeroFreeWords() {
    fillFreeWords(0);
    for (const auto& region : regions) {
        region->marked = {};
    }
}

void OldSpace::fillFreeWords(u8 value) {
    for (const auto& region : regions) {
        for (u32 start = region->findFree(region->start, 8); start != region->end();) {
            const u32 end = region->findOccupied(start);
            std::memset(pointerAt<void>(start), value, end - start);
            start = region->findFree(end, 8);
        }
    }
}

} // namespace rebrew
