// What Unsafe's pair of a base object and an offset means.
#pragma once

#include "runtime/class.h"

namespace rebrew {

// A static field's base is its class's mirror, which only keeps the class loaded. Its offset is the
// field's fixed address with this bit set.
constexpr jlong staticOffsetTag = jlong{1} << 62;

inline jlong unsafeOffsetOf(const Field& field) {
    return field.isStatic() ? staticOffsetTag | field.offset : jlong{field.offset};
}

// With a null base, the offset is an address.
inline u8* unsafeAddress(const Object* base, jlong offset) {
    if ((offset & staticOffsetTag) != 0) {
        return pointerAt<u8>(static_cast<u32>(offset));
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<u8*>(reinterpret_cast<std::uintptr_t>(base) + static_cast<std::uintptr_t>(offset));
}

// T is a primitive, or Object* for a reference.
template <class T>
T loadUnsafely(u8* address) {
    if constexpr (std::is_pointer_v<T>) {
        return reinterpret_cast<Ref<>*>(address)->get();
    } else if constexpr (std::is_same_v<T, jboolean>) {
        return *address != 0;
    } else {
        return loadUnaligned<T>(address);
    }
}

template <class T>
void storeUnsafely(u8* address, T value) {
    if constexpr (std::is_pointer_v<T>) {
        *reinterpret_cast<Ref<>*>(address) = value;
    } else {
        storeUnaligned(address, value);
    }
}

} // namespace rebrew
