// Allocation's slow paths, and the choice of when to collect what.
#include "heap/heap.h"

#include <algorithm>

#include "heap/marker.h"
#include "support/memory_limit.h"
#include "support/result.h"

namespace rebrew {

u8 cards::table[lowMemoryEnd >> cards::shift];

namespace {

constexpr u32 smallestEden = 1 << 20;
constexpr u32 largestEden = 16 << 20;
constexpr u64 firstOldCollectionAt = u64{16} << 20;
// A few milliseconds of copying.
constexpr u64 copiedPerPause = u64{2} << 20;
// A heap with less room than this would do nothing but collect.
constexpr u64 leastRoom = u64{64} << 10;

} // namespace

Heap::Heap() = default;
Heap::~Heap() = default;

void Heap::open(u64 limitBytes, u32 stressInterval) {
    limitBytes_ = std::min<u64>(limitBytes, lowMemoryEnd * 3 / 4);
    stressInterval_ = stressInterval;
    oldWorkAt_ = firstOldCollectionAt;
    resizeEden(smallestEden);
    reopenEden();
}

void Heap::close() {
    freeLow(pointerAt<void>(nursery_), nurseryBytes(), cards::bytes);
    nursery_ = edenBytes_ = edenEnd_ = collectionAt_ = top = end = 0;
    collections = 0;
    std::ranges::fill(cards::table, 0);
    old_.zeroFreeWords();
}

Object* Heap::tryAllocate(Shape* shape, u64 bytes) {
    if (collectionWanted || (stressInterval_ != 0 && stressCount_++ == stressInterval_)) {
        return nullptr;
    }
    if (bytes <= largestYoungBytes()) {
        return bytes <= edenEnd_ - top ? allocate(shape, static_cast<u32>(bytes)) : nullptr;
    }
    const bool fits = admits(bytes) && hasMemoryFor(bytes, MemoryUse::Heap);
    const u32 address = fits ? old_.allocate(static_cast<u32>(bytes)) : 0;
    return address != 0 ? allocateOld(address, shape, static_cast<u32>(bytes)) : nullptr;
}

Object* Heap::allocate(Shape* shape, u32 bytes) {
    if (bytes <= largestYoungBytes()) {
        if (bytes <= edenStart() + edenBytes_ - top) {
            top += bytes;
            end = std::max(end, top);
            edenEnd_ = std::max(edenEnd_, top);
            return format(top - bytes, shape, bytes);
        }
        collectionWanted = true;
    }
    return allocateOld(old_.allocate(bytes), shape, bytes);
}

Object* Heap::allocatePinned(Shape* shape, u32 bytes) { return allocateOld(old_.allocateLarge(bytes), shape, bytes); }

Object* Heap::allocateOld(u32 address, Shape* shape, u32 bytes) {
    if (address == 0) {
        fatal("the host has no memory left for the Java heap");
    }
    if (marker_ != nullptr) {
        marker_->keep(addressOf(shape->anchor));
    }
    collectionWanted |= oldGenerationIsDue();
    return format(address, shape, bytes);
}

void Heap::registerFinalizable(Object* object) {
    (isYoung(object) ? youngFinalizable : oldFinalizable).push_back(object);
}

void Heap::noteExternal(size_t bytes) {
    externalBytes_ += bytes;
    collectionWanted |= oldGenerationIsDue();
}

bool Heap::collectFor(u64 bytes, RootSet& roots, double nowMillis) {
    constexpr u32 stressFullEvery = 32;
    const u32 edenBytes = edenBytesAfter(nowMillis - std::exchange(lastCollectionMillis_, nowMillis));
    collections++;
    const u64 allocated = top - edenStart();
    const u64 oldBefore = old_.usedBytes();
    collectYoung(roots, edenBytes != edenBytes_);
    const u64 copied = old_.usedBytes() - oldBefore + survivorBytes_;
    if (edenBytes != edenBytes_) {
        resizeEden(edenBytes);
    }
    const u32 fullCollectionsBefore = fullCollections;
    const u32 stressPhase = stressInterval_ != 0 ? collections % stressFullEvery : 1;
    if (marker_ != nullptr || oldGenerationIsDue() || stressPhase == stressFullEvery / 4) {
        advanceOldCollection(roots);
    }
    reopenEden();
    // While much survives, less of eden is used, so that pauses stay short.
    const u64 allowance = std::max<u64>({allocated * copiedPerPause / (copied + 1), smallestEden, bytes + leastRoom});
    // That gives objects less time to die, so it is tried without whenever little has turned out to be alive.
    if (fullCollections == fullCollectionsBefore || old_.usedBytes() > edenBytes_) {
        collectionAt_ = top + static_cast<u32>(std::min<u64>(allowance, edenEnd_ - top));
    }
    openEdenUntilNextStep(bytes);
    const u64 needed = bytes + leastRoom;
    const auto fits = [&] { return admits(needed) && hasMemoryFor(needed, MemoryUse::Heap); };
    if (!fits() || stressPhase == 0) {
        collectFully(roots, false);
    }
    if (!fits()) {
        defersWeakness = false;
        collectFully(roots, true);
    }
    if (!fits()) {
        return false;
    }
    if (bytes <= largestYoungBytes()) {
        return true;
    }
    // The limit allows it, but the host may not.
    void* trial = allocateLow(bytes + sizeof(LargeBlock), cards::bytes);
    if (trial != nullptr) {
        freeLow(trial, bytes + sizeof(LargeBlock), cards::bytes);
    }
    return trial != nullptr;
}

// Eden grows while it fills quickly, and shrinks again when the program calms down.
u32 Heap::edenBytesAfter(double intervalMillis) const {
    constexpr double busyMillis = 40;
    constexpr double calmMillis = 2000;
    const bool filled = top - edenStart() > edenBytes_ / 2;
    const bool mayDouble = u64{edenBytes_} * 3 <= heapReserveBytes() && hasMemoryFor(u64{edenBytes_} * 3);
    if (filled && mayDouble && intervalMillis < busyMillis &&
        edenBytes_ < std::min<u64>(largestEden, limitBytes_ / 8)) {
        return edenBytes_ * 2;
    }
    return intervalMillis > calmMillis && edenBytes_ > smallestEden ? edenBytes_ / 2 : edenBytes_;
}

// The nursery must be empty.
void Heap::resizeEden(u32 bytes) {
    if (nursery_ != 0) {
        freeLow(pointerAt<void>(nursery_), nurseryBytes(), cards::bytes);
    }
    for (edenBytes_ = bytes; edenBytes_ >= smallestEden; edenBytes_ /= 2) {
        nursery_ = addressOf(allocateLow(nurseryBytes(), cards::bytes));
        if (nursery_ != 0) {
            top = edenStart();
            return;
        }
    }
    fatal("the host has no memory left for the Java heap");
}

void Heap::reopenEden() {
    const u64 room = admits(leastRoom) ? limitBytes_ - usedBytes() : 0;
    edenEnd_ = top + static_cast<u32>(std::min<u64>(edenBytes_, room));
    collectionAt_ = edenEnd_;
    end = stressInterval_ != 0 ? top : edenEnd_;
    stressCount_ = 0;
    collectionWanted = false;
}

} // namespace rebrew
