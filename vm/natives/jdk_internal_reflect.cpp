// Reflective calls, and who is calling. A call takes three steps: the JDK's native checks it, the
// driver ReflectiveCall boxes its result or wraps its exception, and the driver's leaf makes it.
#include "classfile/descriptor.h"
#include "natives/reflection.h"
#include "runtime/access.h"
#include "runtime/boxing.h"
#include "runtime/invoke/shortcuts.h"
#include "runtime/linking.h"
#include "runtime/resolution.h"

namespace rebrew {
namespace {

constexpr std::string_view driverName = "jdk/internal/reflect/ReflectiveCall";
constinit JavaMethod invokeDriver{driverName, "invoke"};
constinit JavaMethod constructDriver{driverName, "construct"};
constinit JavaField<Ref<ObjectArray>> methodParameters{"java/lang/reflect/Method", "parameterTypes"};
constinit JavaField<Ref<ObjectArray>> constructorParameters{"java/lang/reflect/Constructor", "parameterTypes"};

class Arguments {
public:
    // Checks and unboxes what the caller passed for the parameters of a Method or Constructor.
    Result<> append(Thread& thread, Object* executable, const Method& method, ObjectArray* values) {
        ObjectArray& types = *(method.isConstructor() ? constructorParameters : methodParameters)(executable).get();
        if ((values != nullptr ? values->length : 0) != types.length) {
            return thread.raise(errors::IllegalArgument, "wrong number of arguments");
        }
        for (jint index = 0; index < types.length; index++) {
            TRY(append(thread, Class::ofMirror(types[index]), (*values)[index]));
        }
        return {};
    }

    void append(Slot slot) { slots_[count_++] = slot; }
    [[nodiscard]] std::span<const Slot> slots() const { return {slots_, count_}; }

private:
    Result<> append(Thread& thread, Class* type, Object* value) {
        constexpr std::string_view mismatch = "argument type mismatch";
        if (!type->isPrimitive()) {
            if (value != nullptr && !isInstance(value, type)) {
                return thread.raise(errors::IllegalArgument, mismatch);
            }
            append(slotOf(value));
            return {};
        }
        const std::optional<TypedValue> primitive = unbox(value).widenedTo(type->basicType);
        if (!primitive) {
            return value != nullptr ? thread.raise(errors::IllegalArgument, mismatch)
                                    : thread.raise(errors::IllegalArgument);
        }
        storeUnaligned(&slots_[count_], primitive->bits);
        count_ += slotsOf(kindOf(type->basicType));
        return {};
    }

    // One to spare, as every primitive is written as eight bytes.
    Slot slots_[maxArgumentSlots + 1];
    size_t count_ = 0;
};

Result<Object*> invoke(Thread& thread, Object* reflected, Object* receiver, ObjectArray* values) {
    const Method& method = methodOfReflected(reflected);
    TRY(initialize(thread, method.holder));
    if (!method.isStatic()) {
        TRY(requireNonNull(thread, receiver));
        if (!isInstance(receiver, method.holder)) {
            return thread.raise(errors::IllegalArgument, "object is not an instance of declaring class");
        }
    }
    Arguments arguments;
    TRY(arguments.append(thread, reflected, method, values));
    TRY(initialize(thread, invokeDriver.get()->holder));
    const jint resultType = returnDescriptor(method.descriptor)[0];
    return thread.tailCall(invokeDriver,
                           std::array{slotOf(reflected), slotOf(receiver), slotOf(values), slotOf(resultType)});
}

// Runs a constructor of `type` or, for serialization, of a superclass.
Result<Object*> instantiate(Thread& thread, Class* type, Object* reflected, ObjectArray* values) {
    TRY(initialize(thread, type));
    if (type->is(access::Abstract | access::Interface)) {
        return thread.raise("java/lang/InstantiationException", type->externalName());
    }
    Arguments arguments;
    TRY(arguments.append(thread, reflected, methodOfReflected(reflected), values));
    TRY(initialize(thread, constructDriver.get()->holder));
    Object* instance = TRY(newObjectSlowly(type));
    return thread.tailCall(constructDriver, std::array{slotOf(reflected), slotOf(instance), slotOf(values)});
}

Result<Object*> newInstance(Thread& thread, Object* reflected, ObjectArray* values) {
    return instantiate(thread, methodOfReflected(reflected).holder, reflected, values);
}

// The arguments are checked again, as another thread may have changed the array.
Result<> enter(Thread& thread, Object* reflected, Object* receiver, ObjectArray* values) {
    Method* method = &methodOfReflected(reflected);
    Arguments arguments;
    if (!method->isStatic()) {
        arguments.append(slotOf(receiver));
    }
    TRY(arguments.append(thread, reflected, *method, values));
    if (!method->is(access::Static | access::Private) && !method->isConstructor()) {
        method = TRY(selectMethod(thread, receiver->type(), method));
    }
    return thread.tailCall(method, arguments.slots());
}

template <class T>
Result<T> call(Thread& thread, Object* reflected, Object* receiver, ObjectArray* values) {
    (void)enter(thread, reflected, receiver, values);
    return Abrupt{};
}

Result<Class*> writeDirectCall(Thread& thread, Object* reflected, Class* resultType, ObjectArray* parameterTypes) {
    Method& method = methodOfReflected(reflected);
    if (method.is(access::Native) || method.hasHint(hint::CallerSensitive)) {
        return nullptr;
    }
    Signature signature{.result = resultType};
    for (Object* mirror : parameterTypes->elements()) {
        signature.parameters.push_back(Class::ofMirror(mirror));
    }
    return writeReflectiveCall(thread, method, signature);
}

Class* getCallerClass(Thread& thread) {
    Class* caller = nullptr;
    // This native's frame, and that of the caller-sensitive method.
    u32 framesToSkip = 2;
    walkStack(thread.top, [&](const Activation& activation) {
        if (framesToSkip > 0) {
            framesToSkip--;
        } else if (!isCallPlumbing(*activation.method)) {
            caller = activation.method->holder;
        }
        return caller == nullptr;
    });
    return caller;
}

jint getClassAccessFlags(Class* type) {
    return type->isPrimitive() ? access::Public | access::Abstract | access::Final : type->accessFlags;
}

Result<jboolean> areNestMates(Thread& thread, Class* first, Class* second) {
    if (first->file == nullptr || second->file == nullptr) {
        return first == second;
    }
    Class* host = TRY(nestHostOf(thread, first));
    return host == TRY(nestHostOf(thread, second));
}

// The JDK's own would parse the method's annotations, and make a proxy class for each.
jboolean isCallerSensitive(Object* method) { return methodOfReflected(method).hasHint(hint::CallerSensitive); }

const NativeClass methodNatives{"jdk/internal/reflect/NativeMethodAccessorImpl", {native<invoke>("invoke0")}};
const NativeClass constructorNatives{"jdk/internal/reflect/NativeConstructorAccessorImpl",
                                     {native<newInstance>("newInstance0")}};
const NativeClass directNatives{"jdk/internal/reflect/DirectCall", {native<writeDirectCall>("write")}};
const NativeClass driverNatives{driverName,
                                {
                                    native<instantiate>("instantiate"),
                                    native<call<void>>("callVoid"),
                                    native<call<jint>>("callInt"),
                                    native<call<jlong>>("callLong"),
                                    native<call<jfloat>>("callFloat"),
                                    native<call<jdouble>>("callDouble"),
                                    native<call<Object*>>("callObject"),
                                }};
const NativeClass reflectionNatives{"jdk/internal/reflect/Reflection",
                                    {
                                        native<getCallerClass>("getCallerClass"),
                                        native<getClassAccessFlags>("getClassAccessFlags"),
                                        native<areNestMates>("areNestMates"),
                                        native<isCallerSensitive>("isCallerSensitive"),
                                    }};

} // namespace
} // namespace rebrew
