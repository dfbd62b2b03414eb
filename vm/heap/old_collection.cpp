// When the old generation is marked, how fast, and whether it is then compacted.
#include <algorithm>

#include "heap/marker.h"

namespace rebrew {
namespace {

// Two milliseconds or so.
constexpr u64 stepBytes = u64{2} << 20;
// Marking is this much faster than the old generation grows.
constexpr u64 markedPerNewByte = 4;
// This much marking can wait for pauses of its own, while eden fills again.
constexpr u64 largestDebt = 4 * stepBytes;
constexpr u64 leastGrowthBetweenCollections = u64{8} << 20;

// Gaps serve as well as compaction, without its pause, until they no longer stop the heap from growing.
bool isWorthCompacting(const OldSpace& old, u64 liveBytes, bool hasGrown) {
    const u64 toMove = old.usedBytes() - old.largeBytes();
    const bool isSparse = old.committedBytes() - old.largeBytes() > toMove * 4;
    const bool isTooBig = hasGrown && old.committedBytes() > (liveBytes * 9 / 4) + leastGrowthBetweenCollections;
    return toMove <= stepBytes || isSparse || isTooBig;
}

} // namespace

void Heap::advanceOldCollection(RootSet& roots) {
    const u64 growth = oldPressure() - std::min(oldPressure(), marker_ != nullptr ? pressureAtLastStep_ : oldWorkAt_);
    markingDebt_ += std::max(stepBytes, growth * markedPerNewByte);
    u64 budget = stepBytes / 4;
    if (stressInterval_ != 0) {
        // Many steps, so that the program can change much between them.
        budget = old_.usedBytes() / 8 + 1;
        markingDebt_ = 0;
    } else if (markingDebt_ > largestDebt) {
        budget += std::exchange(markingDebt_, largestDebt) - largestDebt;
    }
    if (marker_ == nullptr) {
        marker_ = std::make_unique<Marker>(*this, roots, false);
    }
    if (const i64 rest = marker_->advance(static_cast<i64>(budget)); rest > 0) {
        collectYoung(roots, true);
        marker_->visitRoots(roots);
        if (marker_->advance(rest) > 0) {
            endOldCollection(roots, false);
            return;
        }
    }
    pressureAtLastStep_ = oldPressure();
    oldWorkAt_ = pressureAtLastStep_ + (largestDebt / markedPerNewByte);
}

bool Heap::tryMarkingStep(u64 bytes) {
    if (markingDebt_ == 0 || collectionWanted || bytes > largestYoungBytes() || top + bytes > collectionAt_) {
        return false;
    }
    const u64 budget = std::min(markingDebt_, stepBytes);
    markingDebt_ = marker_->advance(static_cast<i64>(budget)) > 0 ? 0 : markingDebt_ - budget;
    openEdenUntilNextStep(bytes);
    return true;
}

void Heap::openEdenUntilNextStep(u64 bytes) {
    const u64 steps = (markingDebt_ + stepBytes - 1) / stepBytes;
    const u64 room = collectionAt_ - top;
    edenEnd_ = top + static_cast<u32>(std::min(room, bytes + (room / (steps + 1))));
    end = stressInterval_ != 0 ? top : edenEnd_;
}

void Heap::collectFully(RootSet& roots, bool clearSoftReferences) {
    collections++;
    // What has been marked so far may have died since.
    marker_.reset();
    collectYoung(roots, true);
    marker_ = std::make_unique<Marker>(*this, roots, clearSoftReferences);
    marker_->drain();
    endOldCollection(roots, true);
    reopenEden();
}

void Heap::endOldCollection(RootSet& roots, bool mustCompact) {
    marker_->giveUpUnmarked(roots);
    const u64 live = std::exchange(marker_, nullptr)->foundBytes();
    const bool hasGrown = old_.wastedBytes() != 0;
    old_.sweep(stressInterval_ != 0);
    if (mustCompact || (stressInterval_ == 0 && isWorthCompacting(old_, live, hasGrown))) {
        compactOld(roots);
    }
    fullCollections++;
    externalBytes_ = markingDebt_ = 0;
    // The next marking is to end at nearly twice what is alive, and before the nursery has to shrink.
    const u64 end = std::min(live * 15 / 8, limitBytes_ - std::min<u64>(limitBytes_, nurseryBytes()));
    const u64 start = end - std::min(end, live / markedPerNewByte);
    oldWorkAt_ = std::max(start, old_.usedBytes() + std::max(leastGrowthBetweenCollections, live / 8));
}

} // namespace rebrew
