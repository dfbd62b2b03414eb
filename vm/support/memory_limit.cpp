#include "support/memory_limit.h"

#include <algorithm>

#ifdef __EMSCRIPTEN__
#include <unistd.h>

#include <cstdlib>

#include "support/low_memory.h"
#endif

namespace rebrew {

// Half of it holds what one young collection may promote.
constexpr u64 largestReserve = u64{48} << 20;

#ifdef __EMSCRIPTEN__

namespace {

u64 usableBytes = lowMemoryEnd;
u64 reserveBytes = largestReserve;

// Free memory may lie in pieces too small for a region of the heap, so the only sure way to know is to take it.
bool canAllocate(u64 bytes, u64 reserve) {
    constexpr u64 pieceBytes = 1 << 20;
    // Volatile, or the compiler drops an allocation that is only freed.
    void* volatile block = bytes < lowMemoryEnd ? std::malloc(bytes + 1) : nullptr;
    const bool succeeded = block != nullptr && (reserve < pieceBytes || canAllocate(pieceBytes, reserve - pieceBytes));
    std::free(block);
    return succeeded;
}

} // namespace

void limitMemory(u64 bytes) {
    // Memory grows by at least a twentieth at a time.
    usableBytes = bytes - (bytes / 20);
    reserveBytes = std::min(largestReserve, bytes / 4);
}

u64 heapReserveBytes() { return reserveBytes / 2; }

bool hasMemoryFor(u64 bytes, MemoryUse use) {
    const u64 reserve = use == MemoryUse::Heap ? heapReserveBytes() : reserveBytes;
    return addressOf(sbrk(0)) + bytes + reserve <= usableBytes || canAllocate(bytes, reserve);
}

#else

void limitMemory(u64 /*bytes*/) {}

u64 heapReserveBytes() { return largestReserve / 2; }

bool hasMemoryFor(u64 /*bytes*/, MemoryUse /*use*/) { return true; }

#endif

} // namespace rebrew
