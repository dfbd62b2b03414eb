// natives/ owns the class library's native methods, a file for each Java class or small package.
//
// A native is a function with the Java method's parameters, after an optional `Thread&` and, unless it
// is static, the receiver. References are pointers to Object or its kinds, a java.lang.Class is a
// `Class*`, and the result may be wrapped in Result:
//
//     Result<jint> length(Thread& thread, Object* self, String* name) { ... }
//     const NativeClass natives{"a/B", {native<length>("length")}};
//
// A binding for a method that has bytecode stands in for it. A native that ends abruptly without an
// exception runs again from its start, so it does all that can fail before it changes anything.
#pragma once

#include <array>

#include "runtime/allocation.h"
#include "runtime/exceptions.h"
#include "runtime/java_members.h"
#include "runtime/native_registry.h"

namespace rebrew {
namespace binding {

template <class T>
constexpr u32 slotCount = slotsOf(kindOf(basicTypeFor<T>()));

template <class T>
T read(const Slot* slot) {
    if constexpr (std::is_same_v<T, Class*>) {
        return Class::ofMirror(pointerAt<Object>(*slot));
    } else if constexpr (std::is_pointer_v<T>) {
        return pointerAt<std::remove_pointer_t<T>>(*slot);
    } else if constexpr (sizeof(T) < sizeof(Slot)) {
        return static_cast<T>(*slot);
    } else {
        return loadUnaligned<T>(slot);
    }
}

template <class T>
void write(Slot* slot, T value) {
    if constexpr (std::is_same_v<T, Class*>) {
        *slot = slotOf(value != nullptr ? value->mirror() : nullptr);
    } else if constexpr (std::is_pointer_v<T>) {
        *slot = slotOf(value);
    } else if constexpr (sizeof(T) < sizeof(Slot)) {
        *slot = slotOf(static_cast<jint>(value));
    } else {
        storeUnaligned(slot, value);
    }
}

template <class T>
struct Unwrapped : std::type_identity<T> {};
template <class T>
struct Unwrapped<Result<T>> : std::type_identity<T> {};

template <auto function, bool takesThread, class Returned, class... Parameters>
struct Adapter {
    using Value = Unwrapped<Returned>::type;

    static constexpr std::array<char, sizeof...(Parameters) + 1> shape = {descriptorOf(basicTypeFor<Parameters>())...,
                                                                          descriptorOf(basicTypeFor<Value>())};

    static constexpr u32 slotOfParameter(size_t index) {
        const std::array<u32, sizeof...(Parameters)> counts = {slotCount<Parameters>...};
        u32 slot = 0;
        for (size_t before = 0; before < index; before++) {
            slot += counts[before];
        }
        return slot;
    }

    template <size_t... indexes>
    static Returned invoke([[maybe_unused]] Thread& thread, [[maybe_unused]] Slot* slots,
                           std::index_sequence<indexes...> /*all*/) {
        if constexpr (takesThread) {
            return function(thread,
                            read<Parameters>(slots + std::integral_constant<u32, slotOfParameter(indexes)>{})...);
        } else {
            return function(read<Parameters>(slots + std::integral_constant<u32, slotOfParameter(indexes)>{})...);
        }
    }

    static bool call(Thread& thread, Slot* slots) {
        constexpr std::index_sequence_for<Parameters...> all;
        if constexpr (std::is_void_v<Returned>) {
            invoke(thread, slots, all);
        } else if constexpr (std::is_same_v<Returned, Value>) {
            write(slots, invoke(thread, slots, all));
        } else {
            Returned result = invoke(thread, slots, all);
            if (!result.completed()) {
                return false;
            }
            if constexpr (!std::is_void_v<Value>) {
                write(slots, result.take());
            }
        }
        return true;
    }
};

template <auto function, class Returned, class... Parameters>
Adapter<function, false, Returned, Parameters...> adapterOf(Returned (*)(Parameters...));
template <auto function, class Returned, class... Parameters>
Adapter<function, true, Returned, Parameters...> adapterOf(Returned (*)(Thread&, Parameters...));

} // namespace binding

template <auto function>
constexpr NativeBinding native(std::string_view name, std::string_view descriptor = {}) {
    using Adapter = decltype(binding::adapterOf<function>(+function));
    return {name, descriptor, {Adapter::shape.data(), Adapter::shape.size()}, Adapter::call};
}

} // namespace rebrew
