#pragma once

#include "support/types.h"

namespace rebrew {

// Objects and classes lie below this address, so that 32 bits name them in a native build too.
constexpr size_t lowMemoryEnd = size_t{1} << 31;

// Uninitialised memory below `lowMemoryEnd`, or null when there is none left.
void* allocateLow(size_t bytes, size_t alignment);
void freeLow(void* memory, size_t bytes, size_t alignment);

inline u32 addressOf(const void* pointer) { return static_cast<u32>(reinterpret_cast<std::uintptr_t>(pointer)); }

template <class T>
T* pointerAt(u32 address) {
    return reinterpret_cast<T*>(static_cast<std::uintptr_t>(address)); // NOLINT(performance-no-int-to-ptr)
}

// A pointer into low memory, in 32 bits.
template <class T>
class Compact {
public:
    Compact() = default;
    Compact(T* pointer) : address_(addressOf(pointer)) {}

    [[nodiscard]] T* get() const { return pointerAt<T>(address_); }
    operator T*() const { return get(); }
    T* operator->() const { return get(); }

private:
    u32 address_;
};

} // namespace rebrew
