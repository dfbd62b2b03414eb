// Marks the old generation, with the nursery empty, and slides what is alive towards the first region.
// A new address follows from the mark bits alone, so one pass both updates and moves the objects.
#include <algorithm>
#include <bit>

#include "heap/tracing.h"

namespace rebrew {
namespace {

u64 wordBit(u32 address) { return u64{1} << ((address / 8) % 64); }

// The live objects that start in one card.
template <class Visit>
void forEachLiveObject(const Region& region, u32 card, Visit visit) {
    const u32 cardStart = region.start + (card << cards::shift);
    for (u64 words = region.liveWords[card]; words != 0;) {
        const u32 word = std::countr_zero(words);
        auto* object = pointerAt<Object>(cardStart + (word * 8));
        const u32 bytes = object->byteSize();
        visit(object, bytes);
        const u32 next = word + (bytes / 8);
        words = next < 64 ? words & (~u64{0} << next) : 0;
    }
}

class Relocator final : public RootVisitor {
public:
    explicit Relocator(const OldSpace& old) : old_(old) {}

    void visit(u32& slot) override {
        if (const Region* region = old_.regionOf(slot)) {
            const u32 card = Region::cardOf(slot);
            slot = region->destination[card] + (std::popcount(region->liveWords[card] & (wordBit(slot) - 1)) * 8);
        }
    }

private:
    const OldSpace& old_;
};

} // namespace

class FullCollector final : public RootVisitor {
public:
    FullCollector(Heap& heap, bool clearSoftReferences)
        : heap_(heap), old_(heap.old_), weakEdges_(heap, *this, clearSoftReferences) {}

    void collect(RootSet& roots) {
        roots.visitRoots(RootSet::Walk::Mark, *this);
        visitHeapRoots(heap_, *this);
        drain();
        weakEdges_.settle(heap_.oldFinalizable);
        roots.dropUnreached(*this);

        planDestinations();
        Relocator relocator(old_);
        roots.visitRoots(RootSet::Walk::Update, relocator);
        visitHeapRoots(heap_, relocator);
        for (Object*& object : heap_.oldFinalizable) {
            relocator.RootVisitor::visit(object);
        }
        compact(relocator);
        old_.sweep();
    }

    void visit(u32& slot) override { keep(slot); }
    [[nodiscard]] bool reached(const Object* object) const override { return isKept(addressOf(object)); }

    void keep(u32 address) {
        if (isKept(address)) {
            return;
        }
        if (Region* region = old_.regionOf(address)) {
            region->liveWords[Region::cardOf(address)] |= wordBit(address);
        } else {
            LargeBlock::of(address)->marked = true;
        }
        unscanned_.push_back(address);
    }

    [[nodiscard]] bool isKept(u32 address) const {
        if (const Region* region = old_.regionOf(address)) {
            return (region->liveWords[Region::cardOf(address)] & wordBit(address)) != 0;
        }
        return address == 0 || LargeBlock::of(address)->marked;
    }

    void drain() {
        while (!unscanned_.empty()) {
            const u32 address = unscanned_.back();
            unscanned_.pop_back();
            auto* object = pointerAt<Object>(address);
            if (Region* region = old_.regionOf(address)) {
                const u32 words = object->byteSize() / 8;
                const u64 first = wordBit(address);
                region->liveWords[Region::cardOf(address)] |= (words < 64 ? first << words : 0) - first;
            }
            keep(addressOf(object->shape->anchor));
            forEachSlot(object, [this](u32 slot) { keep(slot); });
            if (isReference(*object->shape)) [[unlikely]] {
                weakEdges_.discover(object);
            }
        }
    }

private:
    // The objects that start in one card stay together, in one region.
    void planDestinations() {
        auto target = old_.regions.begin();
        u32 used = 0;
        for (const auto& region : old_.regions) {
            for (u32 card = 0; card < Region::cardCount; card++) {
                const u64 words = region->liveWords[card];
                u32 bytes = std::popcount(words) * 8;
                if (words >> 63 != 0) {
                    bytes = 0;
                    forEachLiveObject(*region, card, [&](Object* /*object*/, u32 size) { bytes += size; });
                }
                if (used + bytes > Region::capacity) {
                    ++target;
                    used = 0;
                }
                region->destination[card] = (*target)->start + used;
                used += bytes;
            }
        }
    }

    void compact(Relocator& relocator) {
        const auto update = [&](Object* object) {
            forEachSlot(object, [&](u32& slot) { relocator.visit(slot); });
            if (isReference(*object->shape)) {
                relocator.visit(object->at<u32>(heap_.referentOffset));
            }
        };
        for (const auto& region : old_.regions) {
            region->top = region->start;
            for (u32 card = 0; card < Region::cardCount; card++) {
                forEachLiveObject(*region, card, [&](Object* object, u32 bytes) {
                    update(object);
                    auto* moved = pointerAt<Object>(old_.regionOf(region->destination[card])->place(bytes));
                    if (moved != object) {
                        // Ascending, so the two may overlap.
                        for (u32 offset = 0; offset < bytes; offset += 8) {
                            moved->at<volatile u64>(offset) = object->at<u64>(offset);
                        }
                    }
                });
            }
        }
        for (LargeBlock* block : old_.largeBlocks) {
            if (block->marked) {
                update(block->object());
            }
        }
    }

    Heap& heap_;
    OldSpace& old_;
    WeakEdges<FullCollector> weakEdges_;
    std::vector<u32> unscanned_;
};

void Heap::collectFully(RootSet& roots, bool clearSoftReferences) {
    constexpr u64 leastGrowth = u64{8} << 20;
    collections++;
    fullCollections++;
    collectYoung(roots, true);
    FullCollector(*this, clearSoftReferences).collect(roots);
    externalBytes_ = 0;
    fullCollectionAt_ = old_.usedBytes() + std::max(leastGrowth, old_.usedBytes() * 3 / 4);
    reopenEden();
}

} // namespace rebrew
