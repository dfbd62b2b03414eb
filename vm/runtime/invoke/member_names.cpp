#include "runtime/invoke/member_names.h"

#include "runtime/exceptions.h"
#include "runtime/java_members.h"
#include "runtime/linking.h"
#include "runtime/resolution.h"

namespace rebrew {
namespace {

constinit JavaField<Member*> target{"java/lang/invoke/MemberName", "vm$target"};
constinit JavaField<Ref<>> formOfHandle{"java/lang/invoke/MethodHandle", "form"};
constinit JavaField<Ref<>> entryOfForm{"java/lang/invoke/LambdaForm", "vmentry"};

Result<> requireCategory(Thread& thread, const Class* named, bool wantsInterface) {
    if (named->isInterface() == wantsInterface) {
        return {};
    }
    return thread.raise(errors::IncompatibleClassChange,
                        wantsInterface ? concat("Found class ", named->externalName(), ", but interface was expected")
                                       : concat("Found interface ", named->externalName(), ", but class was expected"));
}

} // namespace

Result<Method*> resolveHandleMethod(Thread& thread, Class* from, Class* named, ReferenceKind kind, NameAndType member) {
    if (!named->isArray()) {
        TRY(linkClass(thread, named));
    }
    if (kind == ReferenceKind::InvokeVirtual || kind == ReferenceKind::InvokeInterface) {
        TRY(requireCategory(thread, named, kind == ReferenceKind::InvokeInterface));
    }
    Method* method = TRY(resolveMethod(thread, from, named, member));
    if (method->name[0] == '<' && (method->holder != named || !method->isConstructor())) {
        return thread.raise(errors::NoSuchMethod,
                            concat(named->externalName(), ": method '",
                                   describeMethod(named->name, member.name, member.descriptor), "' not found"));
    }
    if (method->isStatic() != (kind == ReferenceKind::InvokeStatic)) {
        const std::string_view wanted = kind == ReferenceKind::InvokeVirtual ? "Expecting non-static method '"
                                        : method->isStatic()                 ? "Expected instance not static method '"
                                                                             : "Expected static method '";
        return thread.raise(errors::IncompatibleClassChange, concat(wanted, method->describe(), '\''));
    }
    if (kind == ReferenceKind::InvokeSpecial && !method->isConstructor()) {
        if (from != nullptr) {
            method = TRY(selectSpecialMethod(thread, from, named, method));
        }
        if (method->is(access::Abstract)) {
            return thread.raise(errors::AbstractMethod, concat('\'', method->describe(), '\''));
        }
    }
    return method;
}

Result<HandleTarget> resolveHandleTarget(Thread& thread, Class* from, u32 index) {
    const MethodHandleReference handle = from->pool().methodHandle(index);
    const MemberReference member = from->pool().member(handle.memberIndex);
    HandleTarget found{static_cast<ReferenceKind>(handle.kind), TRY(resolveClass(thread, from, member.classIndex))};
    if (isFieldKind(found.kind)) {
        found.field = TRY(resolveField(thread, from, found.named, {member.name, member.descriptor}));
    } else {
        TRY(requireCategory(thread, found.named,
                            from->pool().tag(handle.memberIndex) == ConstantTag::InterfaceMethodref));
        found.method =
            TRY(resolveHandleMethod(thread, from, found.named, found.kind, {member.name, member.descriptor}));
    }
    return found;
}

Class* declaringClassOf(const Method& method, Class* named) {
    return method.holder->isInterface() && !named->isInterface() ? named : method.holder;
}

Member*& memberOf(Object* memberName) { return target(memberName); }

Method* methodOfMemberName(Object* memberName) { return static_cast<Method*>(target(memberName)); }

Method* methodOfHandle(Object* methodHandle) { return methodOfMemberName(entryOfForm(formOfHandle(methodHandle))); }

} // namespace rebrew
