#include "support/low_memory.h"

#include <cstdlib>

#ifndef __EMSCRIPTEN__
#include <map>
#include <sys/mman.h>
#include <vector>

#include "support/result.h"
#endif

namespace rebrew {

#ifdef __EMSCRIPTEN__

void* allocateLow(size_t bytes, size_t alignment) {
    void* memory = nullptr;
    return posix_memalign(&memory, alignment, bytes) == 0 ? memory : nullptr;
}

void freeLow(void* memory, size_t /*bytes*/, size_t /*alignment*/) { std::free(memory); }

#else

namespace {

// A native build serves tests only, so one reserved range with a free list for each size will do.
// The range ends below AddressSanitizer's shadow memory.
constexpr size_t rangeStart = 0x10000000;
constexpr size_t rangeEnd = 0x7F000000;

struct LowRange {
    size_t next = rangeStart;
    std::map<std::pair<size_t, size_t>, std::vector<void*>> freed;
};

LowRange& lowRange() {
    static LowRange* const range = [] {
        const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
        if (mmap(pointerAt<void>(rangeStart), rangeEnd - rangeStart, PROT_READ | PROT_WRITE, flags, -1, 0) ==
            MAP_FAILED) {
            fatal("cannot reserve low memory");
        }
        return new LowRange;
    }();
    return *range;
}

} // namespace

void* allocateLow(size_t bytes, size_t alignment) {
    LowRange& range = lowRange();
    std::vector<void*>& freed = range.freed[{bytes, alignment}];
    if (!freed.empty()) {
        void* memory = freed.back();
        freed.pop_back();
        return memory;
    }
    const size_t start = alignUp(range.next, alignment);
    if (start + bytes > rangeEnd) {
        return nullptr;
    }
    range.next = start + bytes;
    return pointerAt<void>(static_cast<u32>(start));
}

void freeLow(void* memory, size_t bytes, size_t alignment) { lowRange().freed[{bytes, alignment}].push_back(memory); }

#endif

} // namespace rebrew
