// The C++ functions that compiled code calls. None runs Java, throws or walks the stack: one that cannot do its
// job changes nothing and gives false or null, and the code exits so that the interpreter does it.
#pragma once

#include "jit/wasm.h"
#include "runtime/allocation.h"

namespace rebrew::jit {

struct Helper {
    Signature signature;
    const void* function;

    // A Wasm function pointer is an index in the VM's own table.
    [[nodiscard]] u32 tableIndex() const { return addressOf(function); }
};

template <class Returned, class... Parameters>
Helper describeHelper(Returned (*function)(Parameters...)) {
    return {{valueTypeOf(kindOf(basicTypeFor<Parameters>()))..., valueTypeOf(kindOf(basicTypeFor<Returned>()))},
            reinterpret_cast<const void*>(function)};
}

template <auto function>
const Helper& helperOf() {
    static const Helper helper = describeHelper(function);
    return helper;
}

namespace helpers {

// Counts bulk work towards the end of the slice.
void chargeBytes(u64 bytes);

bool isSubtype(Class* type, Class* other);
Method* selectForInterface(Class* receiver, Method* resolved);
// For InvokeMember.
Method* selectForMember(u32 referenceKind, Object* receiver, Object* memberName);

bool lock(Object* object);
bool unlock(Object* object);

Object* newArray(Class* arrayClass, jint length);
Object* newArrayOf(Object* componentMirror, jint length);
Object* newMatrix(Class* arrayClass, jint rows, jint columns);
Object* clone(Object* object);
bool copyArray(ArrayBase* source, jint from, ArrayBase* target, jint to, jint count);
void registerIfFinalizable(Object* object);

} // namespace helpers
} // namespace rebrew::jit
