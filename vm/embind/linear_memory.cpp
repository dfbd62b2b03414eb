#include "embind/linear_memory.h"

#include <emscripten/heap.h>
#include <emscripten/stack.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "support/low_memory.h"
#include "support/result.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the linker names it.
extern "C" char __heap_base;

namespace rebrew {
namespace {

// The allocator, dlmalloc, cannot list its free blocks, so this walks its chunks. They lie end to end, and the second
// word of each is its size and flags.
template <class Visit>
void forEachFreeChunk(Visit visit) {
    constexpr u32 inUse = 2;
    constexpr u32 flags = 7;
    const u32 end = memoryInUse();
    for (u32 chunk = addressOf(&__heap_base); chunk + 8 < end;) {
        const u32 head = *pointerAt<u32>(chunk + 4);
        const u32 size = head & ~flags;
        if (size == 0 || size > end - chunk) {
            fatal("the allocator's chunks do not lie as expected");
        }
        if ((head & inUse) == 0) {
            visit(chunk, size);
        }
        chunk += size;
    }
}

// A free chunk goes on with links that do not compress, so the many small ones are taken for good.
void zeroFreeBlocks() {
    constexpr u32 leastKept = 512;
    constexpr u32 headBytes = 4;
    constexpr u32 linkBytes = 32;
    u32 counts[leastKept] = {};
    forEachFreeChunk([&](u32 /*chunk*/, u32 size) { counts[size < leastKept ? size : 0]++; });
    for (u32 size = 16; size < leastKept; size += 8) {
        for (u32 count = counts[size]; count > 0; count--) {
            [[maybe_unused]] void* volatile taken = std::calloc(1, size - headBytes);
        }
    }
    forEachFreeChunk([&](u32 chunk, u32 size) {
        std::memset(pointerAt<void>(chunk + linkBytes), 0, size - std::min(size, linkBytes));
    });
}

} // namespace

size_t memoryInUse() { return addressOf(sbrk(0)); }

bool growMemory(size_t bytes) { return bytes <= emscripten_get_heap_size() || emscripten_resize_heap(bytes) != 0; }

void zeroUnusedMemory() {
    zeroFreeBlocks();
    constexpr size_t roomForThisCall = 256;
    const size_t bottom = emscripten_stack_get_end();
    std::memset(pointerAt<void>(bottom), 0, emscripten_stack_get_current() - roomForThisCall - bottom);
}

} // namespace rebrew
