// Nearly every VarHandle site only ever meets one handle. For that one, the code calls the handle's
// implementation directly, or Unsafe where it is a field's. Any other, and any argument that
// would be refused, takes the JDK's way.
#include "classfile/descriptor.h"
#include "runtime/boxing.h"
#include "runtime/invoke/class_writer.h"
#include "runtime/invoke/shortcuts.h"
#include "runtime/java_members.h"
#include "runtime/loading.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

constexpr std::string_view handleName = "java/lang/invoke/VarHandle";
constinit JavaField<Ref<>> formOfHandle{handleName, "vform"};
constinit JavaField<jboolean> isExact{handleName, "exact"};
constinit JavaField<Ref<>> implementationClass{"java/lang/invoke/VarForm", "implClass"};
constinit JavaClass unsafeClass{"jdk/internal/misc/Unsafe"};

// Each access mode that a handle supports is a static method of that name, whose first parameter is the handle.
Method* findImplementation(Object* handle, std::string_view mode) {
    for (Class* type = Class::ofMirror(implementationClass(formOfHandle(handle))); type != nullptr;
         type = type->super) {
        for (Method& method : type->methods) {
            if (method.isStatic() && method.name == mode) {
                return &method;
            }
        }
    }
    return nullptr;
}

Field* findHandleField(Object* handle, std::string_view name, std::string_view descriptor) {
    Field* field = nullptr;
    for (Class* type = handle->type(); type != nullptr && field == nullptr; type = type->super) {
        field = type->findField(name, descriptor);
    }
    return field;
}

// Null where the handle has no such field.
Class* classInHandle(Object* handle, std::string_view name) {
    const Field* field = findHandleField(handle, name, "Ljava/lang/Class;");
    return field != nullptr ? Class::ofMirror(handle->at<Ref<>>(field->offset)) : nullptr;
}

// With no other thread running, the orderings differ only in what the compiler may move.
std::string unsafeNameOf(std::string_view mode, Class* variableType) {
    std::string type = variableType->isPrimitive() ? variableType->name : "reference";
    type[0] = static_cast<char>(type[0] - 'a' + 'A');
    for (const std::string_view update : {"compareAndSet", "compareAndExchange", "getAndSet", "getAndAdd",
                                          "getAndBitwiseOr", "getAndBitwiseAnd", "getAndBitwiseXor"}) {
        if (mode.starts_with(update)) {
            return concat(update, type);
        }
    }
    if (mode.starts_with("weak")) {
        return concat("compareAndSet", type);
    }
    return concat(mode.starts_with("get") ? "get" : "put", type, mode == "get" || mode == "set" ? "" : "Volatile");
}

bool passes(Class* from, Class* to) {
    if (from->isPrimitive() != to->isPrimitive()) {
        return false;
    }
    return !from->isPrimitive() || TypedValue{from->basicType}.widenedTo(to->basicType).has_value();
}

class VariableAccess {
public:
    VariableAccess(Class* caller, Method& mode, const Signature& site, Object* handle)
        : mode_(mode), site_(site), handle_(handle), writer_(caller, "VarHandle") {}

    Result<Method*> write(Thread& thread, Method& implementation) {
        erased_ = TRY(resolveSignature(thread, implementation.holder, implementation.descriptor));
        erased_.parameters.erase(erased_.parameters.begin());
        if (!std::equal(site_.parameters.begin(), site_.parameters.end(), erased_.parameters.begin(),
                        erased_.parameters.end(), passes) ||
            !resultFits() || (isExact(handle_) && !isExactViewOfBytes())) {
            return nullptr;
        }
        Signature own = site_;
        own.parameters.insert(own.parameters.begin(), mode_.holder);
        own.parameters.push_back(mode_.holder);
        const auto firstHandle = static_cast<u32>(own.parameters.size() - 1);

        writer_.beginMethod(access::Static, mode_.name, own.descriptor(), (own.parameterSlots() * 2) + 4);
        writer_.load(0);
        writer_.load(firstHandle);
        writer_.branch(Opcode::if_acmpne, otherwise_);
        Class* result = erased_.result;
        if (Class* receiverType = classInHandle(handle_, "receiverType"); receiverType != nullptr) {
            result = writeFieldAccess(receiverType);
        } else {
            writer_.load(firstHandle);
            loadArguments(0);
            writer_.invoke(implementation);
        }
        writeReturn(result);

        writer_.place(otherwise_);
        for (u32 variable = 0; variable < firstHandle; variable++) {
            writer_.load(variable);
        }
        writer_.invokePolymorphic(mode_, site_.descriptor());
        writer_.returnValue(site_.result);
        return writer_.define(thread);
    }

private:
    // Only the modes that are declared to give an Object adapt their result.
    [[nodiscard]] bool resultFits() const {
        if (!mode_.descriptor.ends_with(';')) {
            return site_.result == erased_.result;
        }
        return valueTypeOf(site_.result) == BasicType::Void || passes(erased_.result, site_.result);
    }

    // Of the handles that allow no conversions, the JDK's digests and ciphers use these.
    [[nodiscard]] bool isExactViewOfBytes() const {
        return handle_->type()->name.ends_with("$ArrayHandle") && site_.parameters[0]->name == "[B" &&
               site_.result == erased_.result &&
               std::equal(site_.parameters.begin() + 1, site_.parameters.end(), erased_.parameters.begin() + 1);
    }

    void loadArguments(u32 first) {
        for (u32 index = first; index < site_.parameters.size(); index++) {
            writer_.load(index + 1);
            if (site_.parameters[index]->isPrimitive()) {
                writer_.convert(site_.parameters[index], erased_.parameters[index]);
            }
        }
    }

    void requireInstance(u32 index, Class* type, bool allowsNull) {
        ClassWriter::Label done;
        const bool isKnown = !type->isInterface() && site_.parameters[index]->isSubtypeOf(type);
        if (!isKnown || !allowsNull) {
            writer_.load(index + 1);
            writer_.branch(Opcode::ifnull, allowsNull ? done : otherwise_);
        }
        if (!isKnown) {
            writer_.load(index + 1);
            writer_.emit(Opcode::instanceof, writer_.constantFor(type));
            writer_.branch(Opcode::ifeq, otherwise_);
        }
        writer_.place(done);
    }

    // Gives the class of the result.
    Class* writeFieldAccess(Class* receiverType) {
        Class* referenceType = classInHandle(handle_, "fieldType");
        requireInstance(0, receiverType, false);
        for (u32 index = 1; index < site_.parameters.size() && referenceType != nullptr; index++) {
            requireInstance(index, referenceType, true);
        }
        writer_.emit(Opcode::getstatic,
                     writer_.constantFor(*unsafeClass->findField("theUnsafe", unsafeClass->descriptor())));
        writer_.load(1);
        writer_.push(handle_->at<jlong>(findHandleField(handle_, "fieldOffset", "J")->offset));
        loadArguments(1);

        Signature unsafe = erased_;
        Class* variableType = unsafe.parameters.size() > 1 ? unsafe.parameters.back() : unsafe.result;
        unsafe.parameters.insert(unsafe.parameters.begin() + 1, vm.classOf(BasicType::Long));
        writer_.invoke(unsafeClass->name, unsafeNameOf(mode_.name, variableType), unsafe.descriptor());
        return erased_.result->isPrimitive() ? erased_.result : referenceType;
    }

    // A failed cast has the message of Class.cast, as in the JDK.
    void writeReturn(Class* result) {
        if (site_.result->isPrimitive()) {
            writer_.convert(result, site_.result);
        } else if (!result->isSubtypeOf(site_.result)) {
            ClassWriter::Label fits;
            writer_.emit(Opcode::dup);
            writer_.emit(Opcode::instanceof, writer_.constantFor(site_.result));
            writer_.branch(Opcode::ifne, fits);
            writer_.emit(Opcode::ldc_w, writer_.constantFor(site_.result));
            writer_.emit(Opcode::swap);
            writer_.invoke("java/lang/Class", "cast", "(Ljava/lang/Object;)Ljava/lang/Object;");
            writer_.place(fits);
        }
        writer_.returnValue(site_.result);
    }

    Method& mode_;
    const Signature& site_;
    // The implementation's, without the handle.
    Signature erased_;
    Object* handle_;
    ClassWriter writer_;
    ClassWriter::Label otherwise_;
};

// The site keeps its first handle, which must not keep another loader's classes from being unloaded.
bool refersOnlyToOwnClasses(Object* handle, const Class* caller) {
    for (const Class* type = handle->type(); type != nullptr; type = type->super) {
        for (const Field& field : type->fields) {
            if (field.isStatic() || field.type != BasicType::Reference) {
                continue;
            }
            Object* value = handle->at<Ref<>>(field.offset);
            if (isInstance(value, vm.classClass)) {
                const ClassGroup* group = Class::ofMirror(value)->group;
                if (group != caller->group && group != &vm.bootLoader().group) {
                    return false;
                }
            }
        }
    }
    return true;
}

} // namespace

Result<Method*> writeVariableAccess(Thread& thread, Class* caller, Method& mode, const Signature& signature,
                                    Object* firstHandle) {
    Method* implementation = findImplementation(firstHandle, mode.name);
    if (implementation == nullptr || !refersOnlyToOwnClasses(firstHandle, caller)) {
        return nullptr;
    }
    return VariableAccess(caller, mode, signature, firstHandle).write(thread, *implementation);
}

} // namespace rebrew
