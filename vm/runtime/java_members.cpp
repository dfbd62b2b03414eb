#include "runtime/java_members.h"

#include "runtime/linking.h"
#include "runtime/loading.h"

namespace rebrew {

Class* JavaClass::find() {
    class_ = bootClass(name_);
    linkPrivilegedClass(class_);
    return class_;
}

u32 JavaFieldBase::find(u32 size) {
    for (const Field& field : bootClass(className_)->fields) {
        if (field.name == name_ && 1U << shiftOf(field.type) == size) {
            offset_ = field.offset;
            return offset_;
        }
    }
    fatal("the class library lacks the field ", concat(className_, '.', name_));
}

Method* JavaMethod::find() {
    for (Method& method : JavaClass(className_)->methods) {
        if (method.name == name_ && (descriptor_.empty() || method.descriptor == descriptor_)) {
            method_ = &method;
            return method_;
        }
    }
    fatal("the class library lacks the method ", concat(className_, '.', name_, descriptor_));
}

} // namespace rebrew
