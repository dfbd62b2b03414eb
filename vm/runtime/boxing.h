// Values whose type is known only at run time, as reflection and linking meet them.
#pragma once

#include <optional>

#include "runtime/thread.h"

namespace rebrew {

// A Java value in the form that it has in frame slots.
struct TypedValue {
    BasicType type = BasicType::Void;
    u64 bits = 0;

    template <class T>
    [[nodiscard]] T as() const {
        return loadUnaligned<T>(&bits);
    }

    // From and to a field or an array element, of a primitive type.
    static TypedValue load(BasicType type, const void* address);
    void store(void* address) const;

    // The identity or a widening primitive conversion (JLS 5.1.2), where there is one.
    [[nodiscard]] std::optional<TypedValue> widenedTo(BasicType target) const;
};

// java.lang.Integer for Int, and so on.
Class* boxClassOf(BasicType primitive);
// Void unless the class is one of those.
BasicType primitiveOfBox(const Class* type);

// A new instance, never a cached one.
Result<Object*> box(Thread& thread, TypedValue value);
// Of type Void unless the object is a box.
TypedValue unbox(Object* object);

} // namespace rebrew
