// Copies what is alive out of eden and the occupied survivor space. An object goes to the other
// survivor space the first time, if it fits, and to the old generation the second.
#include <algorithm>

#include "heap/marker.h"
#include "support/result.h"

namespace rebrew {

class YoungCollector final : public RootVisitor {
public:
    YoungCollector(Heap& heap, bool tenureAll)
        : heap_(heap), marker_(heap.marker_.get()), weakEdges_(heap, *this, false), eden_(heap.edenStart()),
          edenBytes_(heap.edenBytes_), from_(heap.survivorsAreLow_ ? heap.nursery_ : eden_),
          fromBytes_(edenBytes_ + heap.survivorSpaceBytes()),
          to_(heap.survivorsAreLow_ ? eden_ + edenBytes_ : heap.nursery_), toTop_(to_),
          toBytes_(tenureAll ? 0 : heap.survivorSpaceBytes()) {}

    void collect(RootSet& roots) {
        heap_.old_.recordAllocations();
        // Cards come first: scanning one cleans it, which would lose the marks that `drain` makes.
        scanCards();
        roots.visitRoots(RootSet::Walk::Young, *this);
        visitHeapRoots(heap_, *this);
        drain();
        weakEdges_.settle(heap_.youngFinalizable);
        for (Object* object : std::exchange(heap_.youngFinalizable, {})) {
            RootVisitor::visit(object);
            heap_.registerFinalizable(object);
        }
        heap_.old_.recordAllocations();
        if (heap_.stressInterval_ != 0) {
            std::memset(pointerAt<void>(eden_), poisonByte, heap_.top - eden_);
        }
        heap_.survivorsAreLow_ = !heap_.survivorsAreLow_;
        heap_.survivorBytes_ = toTop_ - to_;
        heap_.top = eden_;
    }

    void visit(u32& slot) override {
        if (isCondemned(slot)) {
            slot = evacuate(slot);
        }
    }

    // For a slot in the heap, which is remembered for as long as it points into the nursery.
    void keep(u32& slot) {
        if (isCondemned(slot)) {
            slot = evacuate(slot);
        } else if (marker_ != nullptr) [[unlikely]] {
            marker_->keep(slot);
        }
        if (slot - to_ < toBytes_) {
            cards::mark(&slot);
        }
    }

    [[nodiscard]] bool isKept(u32 address) const {
        return !isCondemned(address) || (*pointerAt<u32>(address) & forwarded) != 0;
    }

    void drain() {
        while (!unscanned_.empty()) {
            Object* object = unscanned_.back();
            unscanned_.pop_back();
            forEachSlot(object, [this](u32& slot) { keep(slot); });
            if (isReference(*object->shape)) [[unlikely]] {
                weakEdges_.discover(object);
            }
        }
    }

private:
    // Set in the first word of an object that has moved; the rest is where to.
    static constexpr u32 forwarded = 1;

    [[nodiscard]] bool isCondemned(u32 address) const { return address - from_ < fromBytes_; }

    u32 evacuate(u32 address) {
        u32& first = *pointerAt<u32>(address);
        if ((first & forwarded) != 0) {
            return first - forwarded;
        }
        auto* object = pointerAt<Object>(address);
        const Shape& shape = *object->shape;
        const u32 bytes = object->byteSize();
        u32 copy = toTop_;
        if (address - eden_ < edenBytes_ && toTop_ - to_ + bytes <= toBytes_ &&
            bytes <= OldSpace::largestRegionObject) {
            toTop_ += bytes;
        } else {
            copy = heap_.old_.allocate(bytes);
            if (copy == 0) {
                fatal("the host has no memory left for the Java heap");
            }
        }
        copyObject(pointerAt<Object>(copy), object, bytes);
        first = copy + forwarded;
        if (marker_ != nullptr) [[unlikely]] {
            marker_->keep(addressOf(shape.anchor));
        }
        if (shape.form == Shape::Form::ReferenceArray || !shape.referenceOffsets.empty()) {
            unscanned_.push_back(pointerAt<Object>(copy));
        }
        return copy;
    }

    // Moves up to 16 bytes at a time, and so that the last move ends with the object.
    static void copyObject(Object* to, Object* from, u32 bytes) {
        using Pair [[gnu::vector_size(16), gnu::aligned(8)]] = u64;
        constexpr u32 worthACall = 256;
        if (bytes > worthACall) {
            std::memcpy(to, from, bytes);
        } else if (bytes < sizeof(Pair)) {
            to->at<u64>(0) = from->at<u64>(0);
        } else {
            // Volatile, or the compiler makes it `memory.copy`, which is slow for a few bytes.
            const auto move = [&](u32 offset) {
                *reinterpret_cast<volatile Pair*>(&to->at<u8>(offset)) =
                    *reinterpret_cast<Pair*>(&from->at<u8>(offset));
            };
            const u32 last = bytes - sizeof(Pair);
            for (u32 offset = 0; offset < last; offset += sizeof(Pair)) {
                move(offset);
            }
            move(last);
        }
    }

    void scanCards() {
        OldSpace& old = heap_.old_;
        // By index, since promotion adds to both lists.
        for (size_t index = 0, count = old.regions.size(); index < count; index++) {
            const Region& region = *old.regions[index];
            forEachDirtyCard(region.start, region.end(), [&](u32 card) {
                const u32 number = Region::cardOf(card);
                region.forEachObject<true>(number, region.occupied.ofCard[number],
                                           [&](Object* object, u32 /*bytes*/) { scanWithinCard(object, card); });
            });
        }
        for (size_t index = 0, count = old.largeBlocks.size(); index < count; index++) {
            LargeBlock* block = old.largeBlocks[index];
            if (block->object()->shape->form != Shape::Form::PrimitiveArray) {
                const u32 start = addressOf(block);
                forEachDirtyCard(start, start + block->bytes, [&](u32 card) { scanWithinCard(block->object(), card); });
            }
        }
    }

    template <class Scan>
    static void forEachDirtyCard(u32 start, u32 end, Scan scan) {
        const u32 last = (end + cards::bytes - 1) >> cards::shift;
        for (u32 card = start >> cards::shift; card < last; card++) {
            while (card + 8 < last && loadUnaligned<u64>(&cards::table[card]) == 0) {
                card += 8;
            }
            if (std::exchange(cards::table[card], 0) != 0) {
                scan(card << cards::shift);
            }
        }
    }

    void scanWithinCard(Object* object, u32 card) {
        const Shape& shape = *object->shape;
        if (shape.form == Shape::Form::ReferenceArray) {
            const u32 first = addressOf(object) + ArrayBase::dataOffset;
            const u32 end = std::min<u32>(first + (static_cast<ArrayBase*>(object)->length * 4), card + cards::bytes);
            for (u32 slot = std::max(first, card); slot < end; slot += 4) {
                keep(*pointerAt<u32>(slot));
            }
            return;
        }
        const auto isInCard = [&](const u32& slot) { return addressOf(&slot) - card < cards::bytes; };
        forEachSlot(object, [&](u32& slot) {
            if (isInCard(slot)) {
                keep(slot);
            }
        });
        if (!isReference(shape)) {
            return;
        }
        if (u32& referent = object->at<u32>(heap_.referentOffset);
            isInCard(referent) && heap_.isYoung(pointerAt<Object>(referent))) {
            keep(referent);
        } else if (marker_ != nullptr) {
            marker_->rediscover(object);
        }
    }

    Heap& heap_;
    Marker* const marker_;
    WeakEdges<YoungCollector> weakEdges_;
    const u32 eden_;
    const u32 edenBytes_;
    const u32 from_;
    const u32 fromBytes_;
    const u32 to_;
    u32 toTop_;
    const u32 toBytes_;
    std::vector<Object*> unscanned_;
};

void Heap::collectYoung(RootSet& roots, bool tenureAll) { YoungCollector(*this, tenureAll).collect(roots); }

} // namespace rebrew
