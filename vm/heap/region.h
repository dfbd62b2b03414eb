#pragma once

#include <bit>
#include <utility>

#include "heap/object.h"

namespace rebrew {

// An aligned block of old objects.
struct Region {
    static constexpr u32 shift = 18;
    static constexpr u32 alignment = 1 << shift;
    // Leaves room for the allocator's header, so that regions can lie side by side.
    static constexpr u32 capacity = alignment - 16;
    static constexpr u32 cardCount = alignment >> cards::shift;

    [[nodiscard]] static u32 cardOf(u32 address) { return (address & (alignment - 1)) >> cards::shift; }
    [[nodiscard]] static u64 wordBit(u32 address) { return u64{1} << ((address / 8) % 64); }

    // A bit for each word of eight bytes, so 64 for a card.
    struct Words {
        u64 ofCard[cardCount] = {};

        [[nodiscard]] bool has(u32 address) const { return (ofCard[cardOf(address)] & wordBit(address)) != 0; }

        void add(u32 address, u32 bytes) {
            u64* words = &ofCard[cardOf(address)];
            u64 first = wordBit(address);
            u32 end = ((address / 8) % 64) + (bytes / 8);
            for (; end >= 64; end -= 64) {
                *words++ |= 0 - std::exchange(first, 1);
            }
            *words |= (u64{1} << end) - first;
        }
    };

    u32 start = 0;
    // For each card whose first word is occupied, the object that covers it, in words from `start`.
    u16 covering[cardCount] = {};
    // The rest holds nothing that may be read.
    Words occupied;
    // Only for a collection of the old generation.
    Words marked;
    // Only for compaction: for each card, where the first object that starts in it goes.
    u32* destinations = nullptr;

    [[nodiscard]] u32 end() const { return start + capacity; }

    [[nodiscard]] u32 addressOfWord(u32 card, u32 word) const { return start + (card << cards::shift) + (word * 8); }

    void cover(u32 address, u32 bytes) {
        const u32 offset = address - start;
        for (u32 card = (offset + cards::bytes - 1) >> cards::shift; card << cards::shift < offset + bytes; card++) {
            covering[card] = static_cast<u16>(offset / 8);
        }
    }

    // The first occupied word from `address` on, or the region's end.
    [[nodiscard]] u32 findOccupied(u32 address) const {
        u64 wanted = 0 - wordBit(address);
        for (u32 card = cardOf(address); card < cardCount; card++) {
            if (const u64 words = occupied.ofCard[card] & std::exchange(wanted, ~u64{0})) {
                return addressOfWord(card, std::countr_zero(words));
            }
        }
        return end();
    }

    // The first place from `address` on with so many free bytes, or the region's end.
    [[nodiscard]] u32 findFree(u32 address, u32 bytes) const;

    // Calls visit(object, bytes) for the objects that have the given occupied words of a card. The first may start in
    // an earlier card, but only if `reachesBack`.
    template <bool reachesBack, class Visit>
    void forEachObject(u32 card, u64 words, Visit visit) const {
        const u32 cardStart = addressOfWord(card, 0);
        while (words != 0) {
            const u32 word = std::countr_zero(words);
            const u32 address = reachesBack && word == 0 ? start + (covering[card] * 8) : cardStart + (word * 8);
            auto* object = pointerAt<Object>(address);
            const u32 bytes = object->byteSize();
            visit(object, bytes);
            const u32 next = (address + bytes - cardStart) / 8;
            words = next < 64 ? words & (~u64{0} << next) : 0;
        }
    }
};

} // namespace rebrew
