// Resolving symbolic references (JVMS 5.4.3), and selecting the method that a call runs (JVMS 5.4.6).
#pragma once

#include "runtime/thread.h"

namespace rebrew {

// Each of these takes a constant of `from`, checks access, and remembers its answer.
Result<Class*> resolveClass(Thread& thread, Class* from, u32 index);
Result<Field*> resolveField(Thread& thread, Class* from, u32 index);
// For a signature-polymorphic method, its one declaration.
Result<Method*> resolveMethod(Thread& thread, Class* from, u32 index);
// A root with the interned string.
Ref<>* resolveString(Class* from, u32 index);

// The same by name. A null `from` checks no access.
Result<Field*> resolveField(Thread& thread, Class* from, Class* named, NameAndType member);
Result<Method*> resolveMethod(Thread& thread, Class* from, Class* named, NameAndType member);

// The searches alone, which give null when they find nothing.
Field* lookUpField(Class* type, NameAndType member);
Method* lookUpMethod(Class* type, NameAndType member);

bool isSignaturePolymorphic(const Method& method);

// What invokevirtual or invokeinterface runs on an instance of `receiver`, a subtype of the method's class.
Result<Method*> selectMethod(Thread& thread, Class* receiver, Method* resolved);
// The same, with null in place of an error.
Method* trySelectMethod(Class* receiver, Method* resolved);
// What an instance of `receiver` offers for an interface's method, be it abstract or not public; or null.
Method* findImplementation(Class* receiver, NameAndType member);
// What invokespecial in `from` runs, when it names `named`.
Result<Method*> selectSpecialMethod(Thread& thread, Class* from, Class* named, Method* resolved);

// A direct-mapped cache before `selectMethod`, for calls that meet many classes. Compiled code reads it too.
struct SelectionCache {
    struct alignas(16) Entry {
        Class* receiver;
        Method* resolved;
        Method* selected;
    };
    static constexpr u32 size = 4096;

    Entry entries[size];

    static u32 indexOf(const Class* receiver, const Method* resolved) {
        return ((addressOf(receiver) >> 4) ^ (addressOf(resolved) >> 2)) % size;
    }
};
extern SelectionCache selectionCache;

// If a LinkageError is pending, keeps it as the answer for this key of Class::failures (JVMS 5.4.3).
Abrupt rememberFailure(Thread& thread, Class* from, u32 key);
// Throws a copy of the error kept for the key, if there is one.
Result<> checkEarlierFailure(Thread& thread, Class* from, u32 key);

} // namespace rebrew
