#pragma once

#include "support/types.h"

namespace rebrew {

// What a method handle does: JVMS table 5.4.3.5-A.
enum class ReferenceKind : u8 {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface,
};

} // namespace rebrew
