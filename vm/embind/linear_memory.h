#pragma once

#include <cstddef>

namespace rebrew {

// Everything that the VM holds lies below this address.
size_t memoryInUse();
// Grows linear memory to hold at least so much. False if the host has no more.
bool growMemory(size_t bytes);
// Zeroes the allocator's free blocks and the C stack, so that a copy of memory compresses well.
void zeroUnusedMemory();

} // namespace rebrew
