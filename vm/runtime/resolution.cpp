#include "runtime/resolution.h"

#include "classfile/descriptor.h"
#include "runtime/access.h"
#include "runtime/constraints.h"
#include "runtime/exceptions.h"
#include "runtime/hierarchy.h"
#include "runtime/linking.h"
#include "runtime/loading.h"
#include "runtime/vm.h"

namespace rebrew {

SelectionCache selectionCache;

namespace {

Method* findInSuperclasses(Class* type, NameAndType member) {
    for (; type != nullptr; type = type->super) {
        if (Method* method = type->findMethod(member.name, member.descriptor)) {
            return method;
        }
    }
    return nullptr;
}

Method* findSignaturePolymorphic(Class* type, std::string_view name) {
    if (!type->name.starts_with("java/lang/invoke/")) {
        return nullptr;
    }
    for (; type != nullptr; type = type->super) {
        for (Method& method : type->methods) {
            if (method.name == name && isSignaturePolymorphic(method)) {
                return &method;
            }
        }
    }
    return nullptr;
}

// JVMS 5.4.3.3.
std::vector<Method*> maximallySpecificMethods(Class* type, NameAndType member) {
    std::vector<Method*> found;
    for (Class* interface : type->allInterfaces) {
        Method* method = interface->findMethod(member.name, member.descriptor);
        if (method != nullptr && !method->is(access::Private | access::Static)) {
            found.push_back(method);
        }
    }
    const std::vector<Method*> all = found;
    for (Method* specific : all) {
        std::erase_if(
            found, [&](Method* method) { return method != specific && specific->holder->isSubtypeOf(method->holder); });
    }
    return found;
}

std::vector<Method*> defaultMethods(Class* type, NameAndType member) {
    std::vector<Method*> found = maximallySpecificMethods(type, member);
    std::erase_if(found, [](const Method* method) { return method->is(access::Abstract); });
    return found;
}

// What a class offers for an interface's method, before default methods are considered.
Method* findInstanceMethod(Class* type, NameAndType member) {
    for (; type != nullptr; type = type->super) {
        Method* method = type->findMethod(member.name, member.descriptor);
        if (method != nullptr && !method->is(access::Private | access::Static)) {
            return method;
        }
    }
    return nullptr;
}

Abrupt raiseNoImplementation(Thread& thread, Class* receiver, Method* resolved) {
    const std::vector<Method*> defaults = defaultMethods(receiver, {resolved->name, resolved->descriptor});
    if (defaults.size() > 1 && findInstanceMethod(receiver, {resolved->name, resolved->descriptor}) == nullptr) {
        std::string message = "Conflicting default methods:";
        for (const Method* method : defaults) {
            message += concat(' ', method->holder->name, '.', method->name);
        }
        return thread.raise(errors::IncompatibleClassChange, message);
    }
    return thread.raise(errors::AbstractMethod,
                        concat("Receiver class ", receiver->externalName(),
                               " does not define or inherit an implementation of the resolved method '",
                               resolved->is(access::Abstract) ? "abstract " : "",
                               sourceTypeName(returnDescriptor(resolved->descriptor)), ' ', resolved->name, '(',
                               sourceParameterList(resolved->descriptor), ")' of ", kindOfClass(resolved->holder), ' ',
                               resolved->holder->externalName(), '.'));
}

// Whether the thread has come here for an instruction of that kind.
bool isAt(const Thread& thread, Op op) {
    const Method* method = thread.top->method;
    return method != nullptr && method->code->origins[method->code->indexOf(thread.top->pc)].op == op;
}

Abrupt raiseWrongKindOfClass(Thread& thread, const Class* named, NameAndType member) {
    if (isAt(thread, Op::InvokeStatic) || isAt(thread, Op::InvokeSpecial)) {
        return thread.raise(errors::IncompatibleClassChange,
                            concat("Method '", describeMethod(named->externalName(), member.name, member.descriptor),
                                   "' must be ", named->isInterface() ? "Interface" : "", "Methodref constant"));
    }
    return thread.raise(errors::IncompatibleClassChange,
                        named->isInterface()
                            ? concat("Found interface ", named->externalName(), ", but class was expected")
                            : concat("Found class ", named->externalName(), ", but interface was expected"));
}

// Resolves a constant once. A LinkageError is its answer from then on.
template <class T, class Resolve>
Result<T*> resolveOnce(Thread& thread, Class* from, u32 index, Resolve resolve) {
    if (from->resolved[index] == nullptr) {
        TRY(checkEarlierFailure(thread, from, index));
        Result<T*> result = resolve();
        if (!result.completed()) {
            return rememberFailure(thread, from, index);
        }
        from->resolved[index] = result.take();
    }
    return static_cast<T*>(from->resolved[index]);
}

} // namespace

Abrupt rememberFailure(Thread& thread, Class* from, u32 key) {
    if (isPending(thread, errors::Linkage) && !from->failures.contains(key)) {
        from->failures[key] = from->group->newRoot(thread.exception);
    }
    return {};
}

Result<> checkEarlierFailure(Thread& thread, Class* from, u32 key) {
    const auto found = from->failures.find(key);
    if (found == from->failures.end()) {
        return {};
    }
    Object* error = *found->second;
    return thread.raise(newThrowable(thread, error->type(), messageOf(error), causeOf(error)));
}

Result<Class*> resolveClass(Thread& thread, Class* from, u32 index) {
    return resolveOnce<Class>(thread, from, index, [&]() -> Result<Class*> {
        const std::string_view name = from->pool().text(index);
        if (name == from->file->name) {
            return from;
        }
        Class* type = TRY(loadClass(thread, *from->loader, name));
        TRY(checkPackageAccess(thread, *from->loader, from->protectionDomain(), type));
        TRY(checkClassAccess(thread, from, type));
        return type;
    });
}

Ref<>* resolveString(Class* from, u32 index) {
    void*& root = from->resolved[index];
    if (root == nullptr) {
        root = from->group->newRoot(internString(from->pool().text(index)));
    }
    return static_cast<Ref<>*>(root);
}

// JVMS 5.4.3.2. An interface lists its own in the order of that search, and each once however many paths lead to it.
Field* lookUpField(Class* type, NameAndType member) {
    for (; type != nullptr; type = type->super) {
        if (Field* field = type->findField(member.name, member.descriptor)) {
            return field;
        }
        for (Class* direct : type->interfaces) {
            if (Field* field = direct->findField(member.name, member.descriptor)) {
                return field;
            }
            for (Class* indirect : direct->allInterfaces) {
                if (Field* field = indirect->findField(member.name, member.descriptor)) {
                    return field;
                }
            }
        }
    }
    return nullptr;
}

Result<Field*> resolveField(Thread& thread, Class* from, Class* named, NameAndType member) {
    Field* field = lookUpField(named, member);
    if (field == nullptr) {
        return thread.raise(errors::NoSuchField, member.name);
    }
    if (from != nullptr && !TRY(canAccessMember(thread, from, named, *field))) {
        return thread.raise(errors::IllegalAccess,
                            concat("class ", from->externalName(), " tried to access ",
                                   field->is(access::Protected) ? "protected " : "",
                                   field->is(access::Private) ? "private " : "", "field ",
                                   field->holder->externalName(), '.', field->name, " (",
                                   describeOrigins(from, field->holder), ")", describeNestFaults(from, *field)));
    }
    if (from != nullptr) {
        TRY(constrainUse(thread, from, *field));
    }
    return field;
}

Result<Field*> resolveField(Thread& thread, Class* from, u32 index) {
    return resolveOnce<Field>(thread, from, index, [&]() -> Result<Field*> {
        const MemberReference member = from->pool().member(index);
        return resolveField(thread, from, TRY(resolveClass(thread, from, member.classIndex)),
                            {member.name, member.descriptor});
    });
}

bool isSignaturePolymorphic(const Method& method) {
    return method.is(access::Native) && method.is(access::Varargs) &&
           method.descriptor.starts_with("([Ljava/lang/Object;)") &&
           (method.holder->name == "java/lang/invoke/MethodHandle" ||
            method.holder->name == "java/lang/invoke/VarHandle");
}

Method* lookUpMethod(Class* type, NameAndType member) {
    Method* method = findInSuperclasses(type, member);
    if (method == nullptr) {
        method = findSignaturePolymorphic(type, member.name);
    }
    const bool offeredByObject = method != nullptr && method->is(access::Public) && !method->isStatic();
    if (method != nullptr && (!type->isInterface() || method->holder == type || offeredByObject)) {
        return method;
    }
    const std::vector<Method*> defaults = defaultMethods(type, member);
    if (defaults.size() == 1) {
        return defaults.front();
    }
    const std::vector<Method*> candidates = maximallySpecificMethods(type, member);
    return candidates.empty() ? nullptr : candidates.front();
}

Result<Method*> resolveMethod(Thread& thread, Class* from, Class* named, NameAndType member) {
    Method* method = lookUpMethod(named, member);
    if (method == nullptr || (method->isConstructor() && method->holder != named)) {
        return thread.raise(errors::NoSuchMethod,
                            concat('\'', describeMethod(named->externalName(), member.name, member.descriptor), '\''));
    }
    if (from != nullptr && !TRY(canAccessMember(thread, from, named, *method))) {
        return thread.raise(errors::IllegalAccess,
                            concat("class ", from->externalName(), " tried to access ",
                                   method->is(access::Abstract) ? "abstract " : "",
                                   method->is(access::Protected) ? "protected " : "",
                                   method->is(access::Private) ? "private " : "", "method '", method->describe(), "' (",
                                   describeOrigins(from, method->holder), ")", describeNestFaults(from, *method)));
    }
    if (from != nullptr) {
        TRY(constrainUse(thread, from, *method));
    }
    return method;
}

Result<Method*> resolveMethod(Thread& thread, Class* from, u32 index) {
    return resolveOnce<Method>(thread, from, index, [&]() -> Result<Method*> {
        const MemberReference member = from->pool().member(index);
        Class* named = TRY(resolveClass(thread, from, member.classIndex));
        if (named->isInterface() != (from->pool().tag(index) == ConstantTag::InterfaceMethodref)) {
            return raiseWrongKindOfClass(thread, named, {member.name, member.descriptor});
        }
        return resolveMethod(thread, from, named, {member.name, member.descriptor});
    });
}

Method* findImplementation(Class* receiver, NameAndType member) {
    if (Method* found = findInstanceMethod(receiver, member)) {
        return found;
    }
    const std::vector<Method*> defaults = defaultMethods(receiver, member);
    return defaults.size() == 1 ? defaults.front() : nullptr;
}

Method* trySelectMethod(Class* receiver, Method* resolved) {
    if (!resolved->holder->isInterface() || resolved->is(access::Private)) {
        Method* selected =
            resolved->vtableIndex == Method::notVirtual ? resolved : receiver->vtable()[resolved->vtableIndex];
        return selected->is(access::Abstract) ? nullptr : selected;
    }
    Method*& selected = receiver->selections[resolved];
    if (selected == nullptr) {
        Method* found = findImplementation(receiver, {resolved->name, resolved->descriptor});
        selected = found != nullptr && found->is(access::Public) && !found->is(access::Abstract) ? found : nullptr;
    }
    return selected;
}

Result<Method*> selectMethod(Thread& thread, Class* receiver, Method* resolved) {
    SelectionCache::Entry& entry = selectionCache.entries[SelectionCache::indexOf(receiver, resolved)];
    if (entry.receiver == receiver && entry.resolved == resolved) {
        return entry.selected;
    }
    if (Method* selected = trySelectMethod(receiver, resolved)) {
        entry = {receiver, resolved, selected};
        return selected;
    }
    Method* found = findInstanceMethod(receiver, {resolved->name, resolved->descriptor});
    if (resolved->holder->isInterface() && found != nullptr && !found->is(access::Public)) {
        // Only invokeinterface insists on a public method.
        if (!isAt(thread, Op::InvokeVirtual)) {
            return thread.raise(
                errors::IllegalAccess,
                concat('\'', describeMethod(receiver->externalName(), found->name, found->descriptor), '\''));
        }
        if (!found->is(access::Abstract)) {
            return found;
        }
    }
    return raiseNoImplementation(thread, receiver, resolved);
}

// JVMS 6.5, invokespecial.
Result<Method*> selectSpecialMethod(Thread& thread, Class* from, Class* named, Method* resolved) {
    Method* selected = resolved;
    if (!resolved->isConstructor() && !resolved->is(access::Private)) {
        const NameAndType member{resolved->name, resolved->descriptor};
        Class* start = !named->isInterface() && named != from && from->isSubtypeOf(named) ? from->super : named;
        selected = lookUpMethod(start, member);
        if (selected == nullptr || selected->isStatic()) {
            selected = resolved;
        }
        if (selected->holder->isInterface() && selected->holder != start && defaultMethods(start, member).size() > 1) {
            return raiseNoImplementation(thread, start, resolved);
        }
    }
    if (selected->is(access::Abstract)) {
        return thread.raise(errors::AbstractMethod, concat('\'', selected->describe(), '\''));
    }
    TRY(constrainUse(thread, from, *selected));
    return selected;
}

} // namespace rebrew
