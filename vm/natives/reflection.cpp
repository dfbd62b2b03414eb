#include "natives/reflection.h"

#include "classfile/descriptor.h"
#include "runtime/linking.h"

namespace rebrew {
namespace {

constexpr std::string_view fieldName = "java/lang/reflect/Field";
constexpr std::string_view methodName = "java/lang/reflect/Method";
constexpr std::string_view constructorName = "java/lang/reflect/Constructor";

constexpr u16 fieldModifiers = 0x50DF;
constexpr u16 methodModifiers = 0x1DFF;

// Field, Method and Constructor each declare these for themselves. `slot` is the member's index in its class.
struct MemberLayout {
    constexpr explicit MemberLayout(std::string_view name)
        : type(name), holder(name, "clazz"), slot(name, "slot"), modifiers(name, "modifiers"),
          signature(name, "signature"), annotations(name, "annotations") {}

    JavaClass type;
    JavaField<Ref<>> holder;
    JavaField<jint> slot;
    JavaField<jint> modifiers;
    JavaField<Ref<>> signature;
    JavaField<Ref<>> annotations;

    Object* allocate(const Member& member, const Attributes& attributes, std::ptrdiff_t index, u16 modifierMask) {
        Object* object = allocateObject(type);
        holder(object) = member.holder->mirror();
        slot(object) = static_cast<jint>(index);
        modifiers(object) = member.accessFlags & modifierMask;
        signature(object) = genericSignature(*member.holder, attributes);
        annotations(object) = attributeBytes(*member.holder, attributes, annotationsAttribute);
        return object;
    }
};

struct ExecutableLayout : MemberLayout {
    constexpr explicit ExecutableLayout(std::string_view name)
        : MemberLayout(name), parameterTypes(name, "parameterTypes"), exceptionTypes(name, "exceptionTypes"),
          parameterAnnotations(name, "parameterAnnotations") {}

    JavaField<Ref<>> parameterTypes;
    JavaField<Ref<>> exceptionTypes;
    JavaField<Ref<>> parameterAnnotations;
};

constinit MemberLayout fieldLayout{fieldName};
constinit JavaField<Ref<>> nameOfField{fieldName, "name"};
constinit JavaField<Ref<>> typeOfField{fieldName, "type"};
constinit JavaField<jboolean> trustedFinal{fieldName, "trustedFinal"};

constinit ExecutableLayout constructorLayout{constructorName};
constinit ExecutableLayout methodLayout{methodName};
constinit JavaField<Ref<>> nameOfMethod{methodName, "name"};
constinit JavaField<Ref<>> returnType{methodName, "returnType"};
constinit JavaField<Ref<>> annotationDefault{methodName, "annotationDefault"};

Result<std::vector<Class*>> loadParameterTypes(Thread& thread, const Method& method) {
    std::vector<Class*> types;
    for (const std::string_view parameter : Parameters(method.descriptor)) {
        types.push_back(TRY(loadClassOfDescriptor(thread, *method.holder->loader, parameter)));
    }
    return types;
}

Result<std::vector<Class*>> loadExceptionTypes(Thread& thread, const Method& method) {
    const Class& holder = *method.holder;
    AttributeReader reader(holder, method.info->attributes, "Exceptions");
    std::vector<Class*> types(reader.next16());
    for (Class*& type : types) {
        type = TRY(loadClass(thread, *holder.loader, holder.pool().text(reader.next16())));
    }
    return types;
}

} // namespace

ByteArray* attributeBytes(const Class& type, const Attributes& attributes, std::string_view name) {
    const std::optional<Bytes> bytes = attributes.find(type.pool(), name);
    return bytes ? allocateByteArray(*bytes) : nullptr;
}

String* genericSignature(const Class& type, const Attributes& attributes) {
    const u16 index = AttributeReader(type, attributes, "Signature").next16();
    return type.pool().tag(index) == ConstantTag::Utf8 ? newString(type.pool().utf8(index)) : nullptr;
}

ObjectArray* mirrorsOf(std::span<Class* const> classes) {
    return allocateObjectArray(vm.classClass, classes, [](Class* type) { return type->mirror(); });
}

Result<Object*> reflectField(Thread& thread, Field& field) {
    Class* holder = field.holder;
    Class* type = TRY(loadClassOfDescriptor(thread, *holder->loader, field.descriptor));
    TRY(initialize(thread, fieldLayout.type));
    Object* object =
        fieldLayout.allocate(field, field.info->attributes, &field - holder->fields.data(), fieldModifiers);
    nameOfField(object) = internString(field.name);
    typeOfField(object) = type->mirror();
    trustedFinal(object) = isTrustedFinal(field);
    return object;
}

Result<Object*> reflectMethod(Thread& thread, Method& method) {
    Class* holder = method.holder;
    ExecutableLayout& layout = method.isConstructor() ? constructorLayout : methodLayout;
    const std::vector<Class*> parameters = TRY(loadParameterTypes(thread, method));
    Class* result = TRY(loadClassOfDescriptor(thread, *holder->loader, returnDescriptor(method.descriptor)));
    const std::vector<Class*> exceptions = TRY(loadExceptionTypes(thread, method));
    TRY(initialize(thread, layout.type));

    const Attributes& attributes = method.info->attributes;
    Object* object = layout.allocate(method, attributes, &method - holder->methods.data(), methodModifiers);
    layout.parameterTypes(object) = mirrorsOf(parameters);
    layout.exceptionTypes(object) = mirrorsOf(exceptions);
    layout.parameterAnnotations(object) = attributeBytes(*holder, attributes, "RuntimeVisibleParameterAnnotations");
    if (!method.isConstructor()) {
        nameOfMethod(object) = internString(method.name);
        returnType(object) = result->mirror();
        annotationDefault(object) = attributeBytes(*holder, attributes, "AnnotationDefault");
    }
    return object;
}

Field& fieldOfReflected(Object* field) {
    return Class::ofMirror(fieldLayout.holder(field))->fields[fieldLayout.slot(field)];
}

Method& methodOfReflected(Object* executable) {
    ExecutableLayout& layout = executable->type() == methodLayout.type.get() ? methodLayout : constructorLayout;
    return Class::ofMirror(layout.holder(executable))->methods[layout.slot(executable)];
}

bool isRecordClass(const Class& type) {
    constexpr u16 firstVersionWithRecords = 60;
    return type.is(access::Final) && type.super != nullptr && type.super->name == "java/lang/Record" &&
           type.file->majorVersion >= firstVersionWithRecords && !AttributeReader(type, "Record").rest().empty();
}

bool isTrustedFinal(const Field& field) {
    return field.is(access::Final) && (field.isStatic() || field.holder->hidden || isRecordClass(*field.holder));
}

} // namespace rebrew
