// Bulk copies between objects, with the write barrier.
#pragma once

#include "heap/object.h"

namespace rebrew {

// As memmove, whose `memory.copy` leaves the engine's code and so costs more than a short copy does.
void moveBytes(u8* to, const u8* from, u32 bytes);

// System.arraycopy. Where that would throw, this copies nothing and gives false.
bool tryCopyElements(ArrayBase* source, jint from, ArrayBase* target, jint to, jint count);

// Makes a new object of the original's class and size its clone.
void copyContents(Object* copy, Object* original);

} // namespace rebrew
