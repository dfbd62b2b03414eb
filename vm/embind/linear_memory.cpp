#include "embind/linear_memory.h"

#include <emscripten/heap.h>
#include <emscripten/stack.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "support/low_memory.h"

namespace rebrew {
namespace {

// The allocator cannot list its free blocks, so this takes them all, the largest first, and gives them back.
void zeroFreeBlocks() {
    struct Taken {
        Taken* next;
    };
    const size_t end = memoryInUse();
    Taken* taken = nullptr;
    for (size_t size = size_t{1} << 18; size >= sizeof(Taken); size -= size > 64 ? size / 4 : 4) {
        for (;;) {
            // Volatile, or the compiler drops writes to a block that is about to be freed.
            void* volatile block = std::malloc(size);
            std::memset(block, 0, size);
            if (addressOf(block) >= end) {
                std::free(block);
                break;
            }
            taken = new (block) Taken{taken};
        }
    }
    while (taken != nullptr) {
        std::free(std::exchange(taken, std::exchange(taken->next, nullptr)));
    }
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
