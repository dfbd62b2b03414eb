#include "runtime/invoke/signature.h"

#include "classfile/descriptor.h"
#include "runtime/access.h"
#include "runtime/loading.h"

namespace rebrew {

std::string Signature::descriptor() const {
    std::string text = "(";
    for (const Class* parameter : parameters) {
        text += parameter->descriptor();
    }
    return concat(text, ')', result->descriptor());
}

u32 Signature::parameterSlots() const {
    u32 slots = 0;
    for (const Class* parameter : parameters) {
        slots += slotsOf(kindOf(valueTypeOf(parameter)));
    }
    return slots;
}

Result<Class*> resolveDescriptor(Thread& thread, Class* from, std::string_view fieldDescriptor) {
    Class* type = TRY(loadClassOfDescriptor(thread, *from->loader, fieldDescriptor));
    if (!type->elementClass()->isPrimitive()) {
        TRY(checkPackageAccess(thread, *from->loader, from->protectionDomain(), type));
        TRY(checkClassAccess(thread, from, type->elementClass()));
    }
    return type;
}

Result<Signature> resolveSignature(Thread& thread, Class* from, std::string_view methodDescriptor) {
    Signature signature;
    for (const std::string_view parameter : Parameters(methodDescriptor)) {
        signature.parameters.push_back(TRY(resolveDescriptor(thread, from, parameter)));
    }
    signature.result = TRY(resolveDescriptor(thread, from, returnDescriptor(methodDescriptor)));
    return signature;
}

} // namespace rebrew
