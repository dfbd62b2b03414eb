// The limit on all of a VM's memory. The host enforces it, and an allocation that fails there ends the VM. So whatever
// a program can make grow asks here first, and raises a Java error while some memory is still in reserve.
#pragma once

#include "support/types.h"

namespace rebrew {

// The heap may go further into the reserve than the rest, so that a program can still handle the error.
enum class MemoryUse : u8 { Heap, Other };

void limitMemory(u64 bytes);
// The most that the heap can count on after a check.
u64 heapReserveBytes();
bool hasMemoryFor(u64 bytes, MemoryUse use = MemoryUse::Other);

} // namespace rebrew
