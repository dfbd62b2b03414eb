// What a class is, and how it is found. Its members and its nesting have files of their own.
#include "classfile/descriptor.h"
#include "natives/reflection.h"
#include "runtime/linking.h"

namespace rebrew {
namespace {

constinit JavaField<Ref<String>> cachedName{"java/lang/Class", "name"};
constinit JavaField<Ref<>> protectionDomain{"java/lang/Class", "vm$protectionDomain"};
constinit JavaField<Ref<ObjectArray>> signers{"java/lang/Class", "vm$signers"};
constinit JavaClass constantPoolClass{"jdk/internal/reflect/ConstantPool"};
constinit JavaField<Ref<>> constantPoolOwner{"jdk/internal/reflect/ConstantPool", "constantPoolOop"};
constinit JavaClass cloneable{"java/lang/Cloneable"};
constinit JavaClass serializable{"java/io/Serializable"};

// Where linking says NoClassDefFoundError of this very class, Class.forName passes on what the loader threw.
Abrupt reportNotFound(Thread& thread, std::string_view name) {
    if (!isPending(thread, errors::NoClassDefFound)) {
        return {};
    }
    String* message = messageOf(thread.exception);
    if (message == nullptr || toModifiedUtf8(message) != name) {
        return {};
    }
    Object* cause = causeOf(thread.exception);
    return cause != nullptr ? thread.raise(cause) : thread.raise(errors::ClassNotFound, name);
}

Result<Class*> forName(Thread& thread, String* binaryName, jboolean initializing, Object* loader, Object* /*caller*/) {
    constexpr size_t longestName = 0xFFFF;
    TRY(requireNonNull(thread, binaryName));
    const std::string given = toModifiedUtf8(binaryName);
    if (given.contains('/')) {
        return thread.raise(errors::ClassNotFound, given);
    }
    const std::string name = replaceAll(given, '.', '/');
    if (name.empty() || name.size() > longestName || !isLegalClassName(name, NameRules::Unqualified)) {
        return thread.raise(errors::ClassNotFound, name);
    }
    Result<Class*> loaded = loadClass(thread, Loader::of(loader), name);
    if (!loaded.completed()) {
        return reportNotFound(thread, name);
    }
    Class* type = loaded.take();
    if (initializing && !type->isArray()) {
        TRY(initialize(thread, type));
    }
    return type;
}

Result<Class*> getPrimitiveClass(Thread& thread, String* name) {
    TRY(requireNonNull(thread, name));
    const std::string text = toUtf8(name);
    for (Class* type : vm.basicClasses) {
        if (type != nullptr && type->isPrimitive() && type->name == text) {
            return type;
        }
    }
    return thread.raise(errors::ClassNotFound, text);
}

jboolean hasInstance(Class* self, Object* object) { return isInstance(object, self); }

Result<jboolean> isAssignableFrom(Thread& thread, Class* self, Class* other) {
    TRY(requireNonNull(thread, other));
    return self->isPrimitive() || other->isPrimitive() ? self == other : other->isSubtypeOf(self);
}

jboolean isInterface(Class* self) { return self->isInterface(); }
jboolean isArray(Class* self) { return self->isArray(); }
jboolean isPrimitive(Class* self) { return self->isPrimitive(); }
jboolean isHidden(Class* self) { return self->hidden && !self->isArray(); }
jboolean isRecord(Class* self) { return isRecordClass(*self); }

String* initClassName(Class* self) {
    String* name = internString(self->externalName());
    cachedName(self->mirror()) = name;
    return name;
}

Class* getSuperclass(Class* self) {
    if (self->isArray()) {
        return vm.objectClass;
    }
    return self->isInterface() ? nullptr : self->super;
}

ObjectArray* getInterfaces(Class* self) {
    return self->isArray() ? mirrorsOf(std::array{cloneable.get(), serializable.get()}) : mirrorsOf(self->interfaces);
}

ObjectArray* getSigners(Class* self) {
    ObjectArray* stored = signers(self->elementClass()->mirror());
    if (stored == nullptr) {
        return nullptr;
    }
    return allocateObjectArray(stored->type()->component, stored->elements(),
                               [](const Ref<>& signer) { return signer.get(); });
}

void setSigners(Class* self, ObjectArray* value) {
    if (self->file != nullptr) {
        signers(self->mirror()) = value;
    }
}

Object* getProtectionDomain(Class* self) { return protectionDomain(self->elementClass()->mirror()); }

String* getGenericSignature(Class* self) {
    return self->file != nullptr ? genericSignature(*self, self->file->attributes) : nullptr;
}

template <const std::string_view& attribute>
ByteArray* getAttribute(Class* self) {
    return self->file != nullptr ? attributeBytes(*self, self->file->attributes, attribute) : nullptr;
}

Result<Object*> getConstantPool(Thread& thread, Class* self) {
    if (self->file == nullptr) {
        return nullptr;
    }
    TRY(initialize(thread, constantPoolClass));
    Object* pool = allocateObject(constantPoolClass);
    constantPoolOwner(pool) = self->mirror();
    return pool;
}

jboolean desiredAssertionStatus(Class* type) {
    return vm.options.assertions && type->file != nullptr && !type->loader->isBootstrap();
}

const NativeClass natives{"java/lang/Class",
                          {
                              native<forName>("forName0"),
                              native<getPrimitiveClass>("getPrimitiveClass"),
                              native<hasInstance>("isInstance"),
                              native<isAssignableFrom>("isAssignableFrom"),
                              native<isInterface>("isInterface"),
                              native<isArray>("isArray"),
                              native<isPrimitive>("isPrimitive"),
                              native<isHidden>("isHidden"),
                              native<isRecord>("isRecord0"),
                              native<initClassName>("initClassName"),
                              native<getSuperclass>("getSuperclass"),
                              native<getInterfaces>("getInterfaces0"),
                              native<getSigners>("getSigners"),
                              native<setSigners>("setSigners"),
                              native<getProtectionDomain>("getProtectionDomain0"),
                              native<getGenericSignature>("getGenericSignature0"),
                              native<getAttribute<annotationsAttribute>>("getRawAnnotations"),
                              native<getAttribute<typeAnnotationsAttribute>>("getRawTypeAnnotations"),
                              native<getConstantPool>("getConstantPool"),
                              native<desiredAssertionStatus>("desiredAssertionStatus0"),
                          }};

} // namespace
} // namespace rebrew
