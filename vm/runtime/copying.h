// Bulk copies between objects, with the write barrier.
#pragma once

#include "heap/object.h"

namespace rebrew {

// System.arraycopy. Where that would throw, this copies nothing and gives false.
bool tryCopyElements(ArrayBase* source, jint from, ArrayBase* target, jint to, jint count);

// Makes a new object of the original's class and size its clone.
void copyContents(Object* copy, Object* original);

} // namespace rebrew
