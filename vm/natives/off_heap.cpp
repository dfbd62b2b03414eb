#include "natives/off_heap.h"

#include <cstdlib>

#include "runtime/exceptions.h"
#include "runtime/unsafe_offsets.h"
#include "runtime/vm.h"
#include "support/memory_limit.h"

namespace rebrew {
namespace {

// What the allocator and the map spend on each block.
constexpr u64 overheadBytes = 64;

} // namespace

Result<> reserveNativeMemory(Thread& thread, size_t bytes) {
    if (!hasMemoryFor(bytes)) {
        return thread.raise(errors::OutOfMemory, "the VM's memory limit leaves no room");
    }
    heap.noteExternal(bytes);
    return {};
}

jlong OffHeap::reallocate(jlong address, u64 bytes) {
    const auto old = sizes_.find(address);
    const u64 oldBytes = old != sizes_.end() ? old->second : 0;
    if (bytes >= lowMemoryEnd || usedBytes_ - oldBytes + bytes > heap.limitBytes() ||
        !hasMemoryFor(bytes + overheadBytes)) {
        return 0;
    }
    void* memory = std::calloc(bytes, 1);
    if (memory == nullptr) {
        return 0;
    }
    if (oldBytes != 0) {
        std::memcpy(memory, unsafeAddress(nullptr, address), std::min(bytes, oldBytes));
        free(address);
    }
    execution.charge(bytes);
    const auto start = static_cast<jlong>(reinterpret_cast<std::uintptr_t>(memory));
    sizes_.emplace(start, bytes);
    usedBytes_ += bytes + overheadBytes;
    return start;
}

void OffHeap::free(jlong address) {
    const auto block = sizes_.find(address);
    if (block != sizes_.end()) {
        usedBytes_ -= block->second + overheadBytes;
        sizes_.erase(block);
        std::free(unsafeAddress(nullptr, address));
    }
}

bool OffHeap::holds(jlong address, u64 bytes) const {
    auto block = sizes_.upper_bound(address);
    if (block == sizes_.begin()) {
        return false;
    }
    --block;
    const auto start = static_cast<u64>(address - block->first);
    return start <= block->second && bytes <= block->second - start;
}

} // namespace rebrew
