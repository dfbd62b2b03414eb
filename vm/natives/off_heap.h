// The memory of Unsafe.allocateMemory, and so of direct buffers. It may total as much as the heap's limit.
#pragma once

#include <map>

#include "support/types.h"

namespace rebrew {

class OffHeap {
public:
    // Like `realloc`: a new block where `address` is 0, and 0 when there is no room. New bytes are zeros.
    jlong reallocate(jlong address, u64 bytes);
    // Does nothing unless a block starts there.
    void free(jlong address);

    [[nodiscard]] bool startsBlock(jlong address) const { return sizes_.contains(address); }
    // The start of the block that holds the whole range, or 0.
    [[nodiscard]] jlong blockHolding(jlong address, u64 bytes) const;

private:
    std::map<jlong, u64> sizes_;
    u64 usedBytes_ = 0;
};

extern OffHeap offHeap;

} // namespace rebrew
