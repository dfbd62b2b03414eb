#include "heap/region.h"

#include <algorithm>

namespace rebrew {
namespace {

// Leaves the bits at which `count` ones in a row begin.
u64 startsOfRuns(u64 bits, u32 count) {
    for (u32 length = 1; length < count && bits != 0;) {
        const u32 step = std::min(length, count - length);
        bits &= bits >> step;
        length += step;
    }
    return bits;
}

} // namespace

u32 Region::findFree(u32 address, u32 bytes) const {
    const auto ifInside = [&](u32 found) { return found + bytes <= end() ? found : end(); };
    u64 passed = wordBit(address) - 1;
    // The start of the free words that reach into this card.
    u32 run = addressOfWord(cardOf(address), 0);
    for (u32 card = cardOf(address); card < cardCount; card++) {
        const u64 taken = occupied.ofCard[card] | std::exchange(passed, 0);
        if (addressOfWord(card, std::countr_zero(taken)) - run >= bytes) {
            return ifInside(run);
        }
        if (taken != 0) {
            if (const u64 starts = startsOfRuns(~taken, bytes / 8)) {
                return ifInside(addressOfWord(card, std::countr_zero(starts)));
            }
            run = addressOfWord(card, std::bit_width(taken));
        }
    }
    return end();
}

} // namespace rebrew
