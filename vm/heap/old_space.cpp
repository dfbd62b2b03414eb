#include "heap/old_space.h"

namespace rebrew {
namespace {

// With the allocator's header this is exactly the alignment. Any less, and the next region would start one further on.
constexpr u32 regionRequest = Region::alignment - 8;
static_assert(regionRequest >= Region::capacity);

void cleanCards(u32 start, u32 bytes) {
    std::memset(&cards::table[start >> cards::shift], 0, (bytes + cards::bytes - 1) >> cards::shift);
}

} // namespace

bool OldSpace::addRegion() {
    const u32 start = addressOf(allocateLow(regionRequest, Region::alignment));
    if (start == 0) {
        return false;
    }
    cleanCards(start, Region::capacity);
    Region& region = *regions.emplace_back(std::make_unique<Region>());
    region.start = start;
    region.top = start;
    regionTable_[start >> Region::shift] = &region;
    return true;
}

u32 OldSpace::allocateLarge(u32 bytes) {
    const u32 blockBytes = bytes + sizeof(LargeBlock);
    auto* block = static_cast<LargeBlock*>(allocateLow(blockBytes, cards::bytes));
    if (block == nullptr) {
        return 0;
    }
    *block = {.bytes = blockBytes, .marked = false};
    cleanCards(addressOf(block), blockBytes);
    largeBlocks.push_back(block);
    usedBytes_ += blockBytes;
    largeBytes_ += blockBytes;
    return addressOf(block->object());
}

void OldSpace::sweep() {
    std::erase_if(largeBlocks, [this](LargeBlock* block) {
        if (!block->marked) {
            largeBytes_ -= block->bytes;
            freeLow(block, block->bytes, cards::bytes);
            return true;
        }
        block->marked = false;
        cleanCards(addressOf(block), block->bytes);
        return false;
    });
    usedBytes_ = largeBytes_;
    std::erase_if(regions, [this](const std::unique_ptr<Region>& region) {
        if (region->top == region->start) {
            regionTable_[region->start >> Region::shift] = nullptr;
            freeLow(pointerAt<void>(region->start), regionRequest, Region::alignment);
            return true;
        }
        usedBytes_ += region->top - region->start;
        std::memset(region->liveWords, 0, sizeof region->liveWords);
        cleanCards(region->start, Region::capacity);
        return false;
    });
}

} // namespace rebrew
