// How a class stands to others: InnerClasses, EnclosingMethod, nests and sealing (JVMS 4.7.6, 4.7.7, 4.7.28 to 4.7.31).
#include "natives/reflection.h"
#include "runtime/access.h"
#include "runtime/resolution.h"

namespace rebrew {
namespace {

struct InnerClass {
    u16 innerIndex = 0;
    u16 outerIndex = 0;
    u16 nameIndex = 0;
    u16 accessFlags = 0;
};

std::vector<InnerClass> innerClassesOf(const Class& type) {
    AttributeReader reader(type, "InnerClasses");
    std::vector<InnerClass> entries(reader.next16());
    for (InnerClass& entry : entries) {
        entry = {reader.next16(), reader.next16(), reader.next16(), reader.next16()};
    }
    return entries;
}

// Whether a constant of `from` has the name of `type`. It loads nothing.
bool names(const Class& from, u16 index, const Class& type) {
    if (&from == &type && index == from.file->thisClassIndex) {
        return true;
    }
    return from.pool().tag(index) == ConstantTag::Class && from.pool().text(index) == type.name;
}

// All zeros for a top-level class.
InnerClass ownEntryOf(const Class& type) {
    for (const InnerClass& entry : innerClassesOf(type)) {
        if (names(type, entry.innerIndex, type)) {
            return entry;
        }
    }
    return {};
}

Result<> requireMember(Thread& thread, Class* outer, Class* inner) {
    for (const InnerClass& entry : innerClassesOf(*outer)) {
        if (names(*outer, entry.outerIndex, *outer) && names(*outer, entry.innerIndex, *inner) &&
            TRY(resolveClass(thread, outer, entry.innerIndex)) == inner) {
            return {};
        }
    }
    return thread.raise(errors::IncompatibleClassChange, concat(outer->externalName(), " and ", inner->externalName(),
                                                                " disagree on InnerClasses attribute"));
}

// Null for a class that cannot be linked to.
Result<Class*> tryResolveClass(Thread& thread, Class* from, u16 index) {
    Result<Class*> type = resolveClass(thread, from, index);
    if (type.completed() || !isPending(thread, errors::Linkage)) {
        return type;
    }
    thread.exception = nullptr;
    return nullptr;
}

jint getModifiers(Class* self) {
    constexpr u16 visibility = access::Public | access::Protected | access::Private;
    Class* element = self->elementClass();
    u16 flags = access::Public;
    if (!element->isPrimitive()) {
        const InnerClass entry = ownEntryOf(*element);
        flags = entry.innerIndex != 0 ? entry.accessFlags : element->accessFlags;
    }
    if (self->file == nullptr) {
        return (flags & visibility) | access::Abstract | access::Final;
    }
    constexpr u16 undefined = access::Super | access::Module | access::Volatile | access::Transient | access::Native;
    return (flags & ~(undefined | access::Strict)) | (self->isInterface() ? access::Abstract : 0);
}

Result<Class*> getDeclaringClass(Thread& thread, Class* self) {
    const InnerClass entry = ownEntryOf(*self);
    if (entry.outerIndex == 0) {
        return nullptr;
    }
    Class* outer = TRY(resolveClass(thread, self, entry.outerIndex));
    TRY(requireMember(thread, outer, self));
    return outer;
}

String* getSimpleBinaryName(Class* self) {
    const InnerClass entry = ownEntryOf(*self);
    return entry.nameIndex != 0 ? internString(self->pool().utf8(entry.nameIndex)) : nullptr;
}

Result<ObjectArray*> getDeclaredClasses(Thread& thread, Class* self) {
    std::vector<Class*> members;
    for (const InnerClass& entry : innerClassesOf(*self)) {
        if (entry.innerIndex != 0 && names(*self, entry.outerIndex, *self)) {
            members.push_back(TRY(resolveClass(thread, self, entry.innerIndex)));
        }
    }
    return mirrorsOf(members);
}

// The class, and then the method's name and descriptor where there is a method.
Result<ObjectArray*> getEnclosingMethod(Thread& thread, Class* self) {
    AttributeReader reader(*self, "EnclosingMethod");
    const u16 classIndex = reader.next16();
    const u16 methodIndex = reader.next16();
    if (classIndex == 0 || self->pool().tag(classIndex) != ConstantTag::Class) {
        return nullptr;
    }
    Class* enclosing = TRY(resolveClass(thread, self, classIndex));
    ObjectArray& parts = *allocateObjectArray(vm.objectClass, 3);
    parts[0] = enclosing->mirror();
    if (self->pool().tag(methodIndex) == ConstantTag::NameAndType) {
        const NameAndType method = self->pool().nameAndType(methodIndex);
        parts[1] = newString(method.name);
        parts[2] = newString(method.descriptor);
    }
    return &parts;
}

Result<Class*> getNestHost(Thread& thread, Class* self) { return nestHostOf(thread, self); }

Result<ObjectArray*> getNestMembers(Thread& thread, Class* self) {
    Class* host = TRY(nestHostOf(thread, self));
    std::vector<Class*> members{host};
    for (const u16 index : host->file->nestMemberIndexes) {
        Class* member = TRY(tryResolveClass(thread, host, index));
        if (member != nullptr && member->file != nullptr && TRY(nestHostOf(thread, member)) == host) {
            members.push_back(member);
        }
    }
    return mirrorsOf(members);
}

Result<ObjectArray*> getPermittedSubclasses(Thread& thread, Class* self) {
    if (self->file == nullptr || !self->file->permittedSubclassIndexes) {
        return nullptr;
    }
    std::vector<Class*> permitted;
    for (const u16 index : *self->file->permittedSubclassIndexes) {
        Class* subclass = TRY(tryResolveClass(thread, self, index));
        if (subclass != nullptr && subclass->file != nullptr) {
            permitted.push_back(subclass);
        }
    }
    return mirrorsOf(permitted);
}

const NativeClass natives{"java/lang/Class",
                          {
                              native<getModifiers>("getModifiers"),
                              native<getDeclaringClass>("getDeclaringClass0"),
                              native<getSimpleBinaryName>("getSimpleBinaryName0"),
                              native<getDeclaredClasses>("getDeclaredClasses0"),
                              native<getEnclosingMethod>("getEnclosingMethod0"),
                              native<getNestHost>("getNestHost0"),
                              native<getNestMembers>("getNestMembers0"),
                              native<getPermittedSubclasses>("getPermittedSubclasses0"),
                          }};

} // namespace
} // namespace rebrew
