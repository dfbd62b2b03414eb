// Right after a sweep, slides the old objects towards the first region.
// A new address follows from the mark bits alone, so one pass both updates and moves the objects.
#include "heap/tracing.h"

namespace rebrew {

class Compactor final : public RootVisitor {
public:
    explicit Compactor(Heap& heap)
        : heap_(heap), old_(heap.old_), destinations_(old_.regions.size() * Region::cardCount) {}

    void compact(RootSet& roots) {
        plan();
        roots.visitRoots(RootSet::Walk::Update, *this);
        visitHeapRoots(heap_, *this);
        for (Object*& object : heap_.oldFinalizable) {
            RootVisitor::visit(object);
        }
        for (LargeBlock* block : old_.largeBlocks) {
            update(block->object());
        }
        for (const auto& region : old_.regions) {
            region->occupied = {};
            for (u32 card = 0; card < Region::cardCount; card++) {
                move(*region, card);
            }
        }
        old_.reopen();
    }

    void visit(u32& slot) override {
        if (const Region* region = old_.regionOf(slot)) {
            const u32 card = Region::cardOf(slot);
            const u64 before = region->marked.ofCard[card] & (Region::wordBit(slot) - 1);
            slot = region->destinations[card] + (std::popcount(before) * 8);
        }
    }

private:
    // The objects that start in one card stay together, in one region. Only their words stay marked in that card.
    void plan() {
        auto target = old_.regions.begin();
        u32 used = 0;
        u32* destinations = destinations_.data();
        for (const auto& region : old_.regions) {
            region->destinations = std::exchange(destinations, destinations + Region::cardCount);
            u32 plannedEnd = 0;
            for (u32 card = 0; card < Region::cardCount; card++) {
                u64& words = region->marked.ofCard[card];
                if (const u32 cardStart = region->addressOfWord(card, 0); plannedEnd > cardStart) {
                    words &= plannedEnd - cardStart < cards::bytes ? 0 - Region::wordBit(plannedEnd) : 0;
                }
                u32 bytes = std::popcount(words) * 8;
                if (words >> 63 != 0) {
                    bytes = 0;
                    region->forEachObject<false>(card, words, [&](Object* object, u32 size) {
                        bytes += size;
                        plannedEnd = addressOf(object) + size;
                    });
                }
                if (used + bytes > Region::capacity) {
                    ++target;
                    used = 0;
                }
                region->destinations[card] = (*target)->start + used;
                used += bytes;
            }
        }
    }

    void update(Object* object) {
        forEachSlot(object, [this](u32& slot) { visit(slot); });
        if (isReference(*object->shape)) {
            visit(object->at<u32>(heap_.referentOffset));
        }
    }

    void move(const Region& region, u32 card) {
        const u32 first = region.destinations[card];
        Region& target = *old_.regionOf(first);
        u32 next = first;
        region.forEachObject<false>(card, region.marked.ofCard[card], [&](Object* object, u32 bytes) {
            update(object);
            target.cover(next, bytes);
            auto* moved = pointerAt<Object>(std::exchange(next, next + bytes));
            if (moved != object) {
                // Ascending, so the two may overlap.
                for (u32 offset = 0; offset < bytes; offset += 8) {
                    moved->at<volatile u64>(offset) = object->at<u64>(offset);
                }
            }
        });
        target.occupied.add(first, next - first);
    }

    Heap& heap_;
    OldSpace& old_;
    std::vector<u32> destinations_;
};

void Heap::compactOld(RootSet& roots) { Compactor(*this).compact(roots); }

} // namespace rebrew
