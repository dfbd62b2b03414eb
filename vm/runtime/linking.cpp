#include "runtime/linking.h"

#include <algorithm>

#include "runtime/compiler.h"
#include "runtime/constraints.h"
#include "runtime/inspector.h"
#include "runtime/verification.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

bool isVisibleFrom(const Method& method, const Class& type) {
    return method.is(access::Public | access::Protected) || method.holder->package == type.package;
}

// JVMS 5.4.5: a method overrides an entry if it can see any method that has held it.
bool overridesEntry(const Class& type, u32 index) {
    for (Class* ancestor = type.super; ancestor != nullptr && index < ancestor->vtableLength;
         ancestor = ancestor->super) {
        if (isVisibleFrom(*ancestor->vtable()[index], type)) {
            return true;
        }
    }
    return false;
}

void fillVtable(Class& type) {
    const u32 inherited = type.super != nullptr ? type.super->vtableLength : 0;
    Method** vtable = type.vtable();
    if (inherited != 0) {
        std::copy_n(type.super->vtable(), inherited, vtable);
    }
    type.vtableLength = inherited;
    if (type.isInterface()) {
        return;
    }
    for (Method& method : type.methods) {
        if (method.is(access::Static | access::Private) || method.name[0] == '<') {
            continue;
        }
        for (u32 index = 0; index < inherited; index++) {
            Method& entry = *vtable[index];
            if (entry.name != method.name || entry.descriptor != method.descriptor || !overridesEntry(type, index)) {
                continue;
            }
            entry.overridden = true;
            vtable[index] = &method;
            // A method that is not visible to just the same classes as the one it overrides needs an entry of its own
            // too.
            const bool isOpen = method.is(access::Public | access::Protected);
            const bool asVisible = entry.is(access::Public | access::Protected)
                                       ? isOpen
                                       : !isOpen && entry.holder->package == type.package;
            if (asVisible && entry.vtableIndex == index) {
                method.vtableIndex = index;
            }
        }
        if (method.is(access::Final) || type.is(access::Final)) {
            method.vtableIndex = Method::notVirtual;
        } else if (method.vtableIndex == Method::notVirtual) {
            method.vtableIndex = type.vtableLength++;
            vtable[method.vtableIndex] = &method;
        }
    }
}

// The supertypes are linked, and the class is verified.
void finishLinking(Class* type) {
    fillVtable(*type);
    type->state = Class::State::Linked;
    reportClass(*type, Inspector::Stage::Linked);
    if (type->super != nullptr) {
        type->super->subtypes.push_back(type);
    }
    for (Class* interface : type->interfaces) {
        interface->subtypes.push_back(type);
    }
    if (vm.compiler != nullptr && vm.compiler->classLinked(*type) && execution.compiledDepth != 0) {
        execution.signal = Signal::Unwind;
    }
}

} // namespace

void linkPrivilegedClass(Class* type) {
    if (type == nullptr || type->state != Class::State::Loaded) {
        return;
    }
    linkPrivilegedClass(type->super);
    std::ranges::for_each(type->interfaces, linkPrivilegedClass);
    finishLinking(type);
}

Result<> linkClass(Thread& thread, Class* type) {
    if (type == nullptr || type->state != Class::State::Loaded) {
        return {};
    }
    TRY(linkClass(thread, type->super));
    for (Class* interface : type->interfaces) {
        TRY(linkClass(thread, interface));
    }
    TRY(verifyClass(thread, type));
    TRY(constrainOverrides(thread, type));
    finishLinking(type);
    return execution.signal == Signal::Unwind ? Abrupt{} : Result<>{};
}

} // namespace rebrew
