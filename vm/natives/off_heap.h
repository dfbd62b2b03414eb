// Memory outside the heap that Java objects own.
#pragma once

#include <map>

#include "runtime/thread.h"

namespace rebrew {

// For memory that a native library is about to take, and that only the collection of its owner gives back.
Result<> reserveNativeMemory(Thread& thread, size_t bytes);

// Blocks from Unsafe.allocateMemory. Those of all owners together may total as much as the heap's limit.
class OffHeap {
public:
    // Like `realloc`: a new block where `address` is 0, and 0 when there is no room. New bytes are zeros.
    jlong reallocate(jlong address, u64 bytes);
    // Does nothing unless a block starts there.
    void free(jlong address);

    [[nodiscard]] bool startsBlock(jlong address) const { return sizes_.contains(address); }
    // Whether one block holds the whole range.
    [[nodiscard]] bool holds(jlong address, u64 bytes) const;

private:
    std::map<jlong, u64> sizes_;
    static inline u64 usedBytes_ = 0;
};

} // namespace rebrew
