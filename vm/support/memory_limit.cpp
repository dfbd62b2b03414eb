#include "support/memory_limit.h"

#include <algorithm>

#ifdef __EMSCRIPTEN__
#include <malloc.h>
#include <unistd.h>

#include "support/low_memory.h"
#endif

namespace rebrew {

// Half of it holds what one young collection may promote.
constexpr u64 largestReserve = u64{48} << 20;

#ifdef __EMSCRIPTEN__

namespace {

u64 usableBytes = lowMemoryEnd;
u64 reserveBytes = largestReserve;
// What may be asked for before the allocator's free blocks are counted again, which takes a walk over all of them.
u64 creditBytes = 0;

} // namespace

void limitMemory(u64 bytes) {
    // Memory grows by at least a twentieth at a time.
    usableBytes = bytes - (bytes / 20);
    reserveBytes = std::min(largestReserve, bytes / 4);
    creditBytes = 0;
}

u64 heapReserveBytes() { return reserveBytes / 2; }

bool hasMemoryFor(u64 bytes, MemoryUse use) {
    const u64 wanted = bytes + (use == MemoryUse::Heap ? heapReserveBytes() : reserveBytes);
    const u64 untouched = usableBytes - std::min<u64>(usableBytes, addressOf(sbrk(0)));
    if (wanted <= untouched) {
        return true;
    }
    if (use == MemoryUse::Other && bytes < creditBytes) {
        creditBytes -= bytes;
        return true;
    }
    const u64 available = untouched + mallinfo().fordblks;
    creditBytes = available > bytes + reserveBytes ? std::min(available - bytes - reserveBytes, reserveBytes / 8) : 0;
    return wanted <= available;
}

#else

void limitMemory(u64 /*bytes*/) {}

u64 heapReserveBytes() { return largestReserve / 2; }

bool hasMemoryFor(u64 /*bytes*/, MemoryUse /*use*/) { return true; }

#endif

} // namespace rebrew
