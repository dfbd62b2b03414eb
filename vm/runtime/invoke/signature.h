// runtime/invoke/ owns what lies behind runtime/dynamic_linking.h: member names, and the classes that
// the VM writes for the call sites that javac emits, so that these need no method handles.
#pragma once

#include "runtime/thread.h"

namespace rebrew {

// A method descriptor with its classes loaded.
struct Signature {
    std::vector<Class*> parameters;
    Class* result = nullptr;

    [[nodiscard]] std::string descriptor() const;
    [[nodiscard]] u32 parameterSlots() const;
};

// These two load with the loader of `from`, and check that it may use each class (JVMS 5.4.3.5).
Result<Class*> resolveDescriptor(Thread& thread, Class* from, std::string_view fieldDescriptor);
Result<Signature> resolveSignature(Thread& thread, Class* from, std::string_view methodDescriptor);

// How a variable of this class holds its value: arrays too are references.
inline BasicType valueTypeOf(const Class* type) { return type->isPrimitive() ? type->basicType : BasicType::Reference; }

} // namespace rebrew
