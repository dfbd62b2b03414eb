// The fields, methods, parameters and record components that reflection lists.
#include "classfile/descriptor.h"
#include "natives/reflection.h"
#include "runtime/linking.h"

namespace rebrew {
namespace {

constinit JavaClass fieldClass{"java/lang/reflect/Field"};
constinit JavaClass methodClass{"java/lang/reflect/Method"};
constinit JavaClass constructorClass{"java/lang/reflect/Constructor"};

constexpr std::string_view componentName = "java/lang/reflect/RecordComponent";
constinit JavaClass componentClass{componentName};
constinit JavaField<Ref<>> componentHolder{componentName, "clazz"};
constinit JavaField<Ref<>> nameOfComponent{componentName, "name"};
constinit JavaField<Ref<>> componentType{componentName, "type"};
constinit JavaField<Ref<>> componentAccessor{componentName, "accessor"};
constinit JavaField<Ref<>> componentSignature{componentName, "signature"};
constinit JavaField<Ref<>> componentAnnotations{componentName, "annotations"};
constinit JavaField<Ref<>> componentTypeAnnotations{componentName, "typeAnnotations"};

constexpr std::string_view parameterName = "java/lang/reflect/Parameter";
constinit JavaClass parameterClass{parameterName};
constinit JavaField<Ref<>> nameOfParameter{parameterName, "name"};
constinit JavaField<jint> parameterModifiers{parameterName, "modifiers"};
constinit JavaField<Ref<>> parameterExecutable{parameterName, "executable"};
constinit JavaField<jint> parameterIndex{parameterName, "index"};

ObjectArray* arrayOf(Class* component, const std::vector<Object*>& objects) {
    return allocateObjectArray(component, objects, [](Object* object) { return object; });
}

bool isListed(const Member& member, bool publicOnly) {
    return !member.isInjected() && (!publicOnly || member.is(access::Public));
}

Result<> linkIfDeclared(Thread& thread, Class* type) {
    return type->file != nullptr ? linkClass(thread, type) : Result<>{};
}

Result<ObjectArray*> getDeclaredFields(Thread& thread, Class* self, jboolean publicOnly) {
    TRY(linkIfDeclared(thread, self));
    std::vector<Object*> fields;
    for (Field& field : self->fields) {
        if (isListed(field, publicOnly)) {
            fields.push_back(TRY(reflectField(thread, field)));
        }
    }
    return arrayOf(fieldClass, fields);
}

template <bool constructors>
Result<ObjectArray*> getDeclaredExecutables(Thread& thread, Class* self, jboolean publicOnly) {
    TRY(linkIfDeclared(thread, self));
    std::vector<Method*> listed;
    for (Method& method : self->methods) {
        if (isListed(method, publicOnly) && (constructors ? method.isConstructor() : method.name[0] != '<')) {
            listed.push_back(&method);
        }
    }
    // Each call to a class loader starts this native again, so those come before the allocations.
    for (const Method* method : listed) {
        for (const std::string_view parameter : Parameters(method->descriptor)) {
            TRY(loadClassOfDescriptor(thread, *self->loader, parameter));
        }
        TRY(loadClassOfDescriptor(thread, *self->loader, returnDescriptor(method->descriptor)));
    }
    std::vector<Object*> executables;
    executables.reserve(listed.size());
    for (Method* method : listed) {
        executables.push_back(TRY(reflectMethod(thread, *method)));
    }
    return arrayOf(constructors ? constructorClass : methodClass, executables);
}

Result<Object*> readRecordComponent(Thread& thread, Class* record, AttributeReader& reader) {
    const ConstantPool& pool = record->pool();
    const std::string_view name = pool.utf8(reader.next16());
    const std::string_view descriptor = pool.utf8(reader.next16());
    Class* type = TRY(loadClassOfDescriptor(thread, *record->loader, descriptor));
    Method* accessor = record->findMethod(name, concat("()", descriptor));

    Object* component = allocateObject(componentClass);
    componentHolder(component) = record->mirror();
    nameOfComponent(component) = internString(name);
    componentType(component) = type->mirror();
    if (accessor != nullptr) {
        componentAccessor(component) = TRY(reflectMethod(thread, *accessor));
    }
    for (u16 left = reader.next16(); left > 0; left--) {
        const std::string_view attribute = pool.utf8(reader.next16());
        const Bytes body = reader.take(reader.next32());
        if (attribute == "Signature") {
            componentSignature(component) = internString(pool.utf8(loadBig16(body.data())));
        } else if (attribute == annotationsAttribute) {
            componentAnnotations(component) = allocateByteArray(body);
        } else if (attribute == typeAnnotationsAttribute) {
            componentTypeAnnotations(component) = allocateByteArray(body);
        }
    }
    return component;
}

Result<ObjectArray*> getRecordComponents(Thread& thread, Class* self) {
    if (!isRecordClass(*self)) {
        return nullptr;
    }
    TRY(initialize(thread, componentClass));
    AttributeReader reader(*self, "Record");
    std::vector<Object*> components(reader.next16());
    for (Object*& component : components) {
        component = TRY(readRecordComponent(thread, self, reader));
    }
    return arrayOf(componentClass, components);
}

// The names in MethodParameters are checked only here (JVMS 4.8).
Result<ObjectArray*> getParameters(Thread& thread, Object* self) {
    const Method& method = methodOfReflected(self);
    const ConstantPool& pool = method.holder->pool();
    AttributeReader reader(*method.holder, method.info->attributes, "MethodParameters");
    if (reader.rest().empty()) {
        return nullptr;
    }
    TRY(initialize(thread, parameterClass));
    ObjectArray& parameters = *allocateObjectArray(parameterClass, reader.next8());
    for (jint index = 0; index < parameters.length; index++) {
        const u16 nameIndex = reader.next16();
        if (nameIndex != 0 && pool.tag(nameIndex) != ConstantTag::Utf8) {
            return thread.raise(errors::IllegalArgument, nameIndex < pool.size() ? "Wrong type at constant pool index"
                                                                                 : "Constant pool index out of bounds");
        }
        Object* parameter = allocateObject(parameterClass);
        nameOfParameter(parameter) = nameIndex != 0 ? newString(pool.utf8(nameIndex)) : nullptr;
        parameterModifiers(parameter) = reader.next16();
        parameterExecutable(parameter) = self;
        parameterIndex(parameter) = index;
        parameters[index] = parameter;
    }
    return &parameters;
}

template <auto memberOf>
ByteArray* getTypeAnnotationBytes(Object* self) {
    const auto& member = memberOf(self);
    return attributeBytes(*member.holder, member.info->attributes, typeAnnotationsAttribute);
}

// On HotSpot, asking this initialises the class.
Result<jboolean> hasStaticInitializer(Thread& thread, Class* type) {
    TRY(initialize(thread, type));
    return type->findMethod("<clinit>", "()V") != nullptr;
}

void initNative() {}

const NativeClass classNatives{"java/lang/Class",
                               {
                                   native<getDeclaredFields>("getDeclaredFields0"),
                                   native<getDeclaredExecutables<false>>("getDeclaredMethods0"),
                                   native<getDeclaredExecutables<true>>("getDeclaredConstructors0"),
                                   native<getRecordComponents>("getRecordComponents0"),
                               }};
const NativeClass executableNatives{"java/lang/reflect/Executable",
                                    {
                                        native<getParameters>("getParameters0"),
                                        native<getTypeAnnotationBytes<methodOfReflected>>("getTypeAnnotationBytes0"),
                                    }};
const NativeClass fieldNatives{"java/lang/reflect/Field",
                               {native<getTypeAnnotationBytes<fieldOfReflected>>("getTypeAnnotationBytes0")}};
const NativeClass serializationNatives{
    "java/io/ObjectStreamClass",
    {native<hasStaticInitializer>("hasStaticInitializer"), native<initNative>("initNative")}};

} // namespace
} // namespace rebrew
