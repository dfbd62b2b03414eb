// java.lang.invoke.MemberName: Java's reference to a Method or a Field.
#pragma once

#include "runtime/dynamic_linking.h"

namespace rebrew {

constexpr bool isFieldKind(ReferenceKind kind) { return kind <= ReferenceKind::PutStatic; }

// Resolves a method as the instruction for `kind` would. A null `from` checks no access.
Result<Method*> resolveHandleMethod(Thread& thread, Class* from, Class* named, ReferenceKind kind, NameAndType member);

// What a MethodHandle constant refers to. Exactly one of the two members is set.
struct HandleTarget {
    ReferenceKind kind;
    Class* named;
    Method* method = nullptr;
    Field* field = nullptr;
};
Result<HandleTarget> resolveHandleTarget(Thread& thread, Class* from, u32 index);

// The class that Java takes to declare the method: an interface's method belongs to the class that was asked for it.
Class* declaringClassOf(const Method& method, Class* named);

// The Method or Field of a resolved MemberName; otherwise null.
Member*& memberOf(Object* memberName);

// The site that java.lang.invoke.Linkage was asked to link under this key.
CallSite& callSiteOfKey(Class* from, u32 key);

} // namespace rebrew
