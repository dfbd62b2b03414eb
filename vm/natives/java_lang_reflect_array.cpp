#include "classfile/descriptor.h"
#include "natives/native.h"
#include "runtime/boxing.h"

namespace rebrew {
namespace {

constexpr std::string_view typeMismatch = "argument type mismatch";

Result<ArrayBase*> requireArray(Thread& thread, Object* object) {
    TRY(requireNonNull(thread, object));
    if (!object->shape->isArray()) {
        return thread.raise(errors::IllegalArgument, "Argument is not an array");
    }
    return static_cast<ArrayBase*>(object);
}

BasicType elementTypeOf(const Object* array) { return array->type()->basicType; }

Result<void*> elementOf(Thread& thread, ArrayBase* array, jint index) {
    if (!array->holds(index, 1)) {
        return thread.raise(errors::ArrayIndexOutOfBounds);
    }
    return array->bytes() + (static_cast<size_t>(index) << array->shape->elementShift);
}

Result<TypedValue> widen(Thread& thread, TypedValue value, BasicType target) {
    const std::optional<TypedValue> widened = value.widenedTo(target);
    if (!widened) {
        return thread.raise(errors::IllegalArgument, typeMismatch);
    }
    return *widened;
}

Result<ArrayBase*> requirePrimitiveArray(Thread& thread, Object* object) {
    ArrayBase* array = TRY(requireArray(thread, object));
    if (elementTypeOf(array) == BasicType::Reference) {
        return thread.raise(errors::IllegalArgument, "Argument is not an array of primitive type");
    }
    return array;
}

Result<TypedValue> load(Thread& thread, Object* object, jint index, BasicType wanted) {
    ArrayBase* array = TRY(requirePrimitiveArray(thread, object));
    return widen(thread, TypedValue::load(elementTypeOf(array), TRY(elementOf(thread, array, index))), wanted);
}

Result<> store(Thread& thread, Object* object, jint index, TypedValue value) {
    ArrayBase* array = TRY(requirePrimitiveArray(thread, object));
    void* element = TRY(elementOf(thread, array, index));
    TRY(widen(thread, value, elementTypeOf(array))).store(element);
    return {};
}

Result<jint> getLength(Thread& thread, Object* object) { return TRY(requireArray(thread, object))->length; }

Result<Object*> get(Thread& thread, Object* object, jint index) {
    void* element = TRY(elementOf(thread, TRY(requireArray(thread, object)), index));
    if (elementTypeOf(object) == BasicType::Reference) {
        return static_cast<Ref<>*>(element)->get();
    }
    return box(thread, TypedValue::load(elementTypeOf(object), element));
}

Result<> set(Thread& thread, Object* object, jint index, Object* value) {
    ArrayBase* array = TRY(requireArray(thread, object));
    if (elementTypeOf(array) != BasicType::Reference) {
        return value != nullptr ? store(thread, array, index, unbox(value)) : thread.raise(errors::IllegalArgument);
    }
    void* element = TRY(elementOf(thread, array, index));
    if (value != nullptr && !isInstance(value, array->type()->component)) {
        return thread.raise(errors::IllegalArgument, "array element type mismatch");
    }
    *static_cast<Ref<>*>(element) = value;
    return {};
}

template <class T>
Result<T> getPrimitive(Thread& thread, Object* object, jint index) {
    return TRY(load(thread, object, index, basicTypeFor<T>())).template as<T>();
}

template <class T>
Result<> setPrimitive(Thread& thread, Object* object, jint index, T value) {
    return store(thread, object, index, TypedValue::load(basicTypeFor<T>(), &value));
}

Result<Class*> arrayClassFor(Thread& thread, Class* component, std::span<const jint> lengths) {
    TRY(requireNonNull(thread, component));
    if (lengths.empty() || lengths.size() > maxArrayDimensions) {
        return thread.raise(errors::IllegalArgument);
    }
    for (const jint length : lengths) {
        if (length < 0) {
            return thread.raise(errors::NegativeArraySize, concat(length));
        }
    }
    const size_t dimensions = component->name.find_first_not_of('[') + lengths.size();
    if (component == vm.classOf(BasicType::Void) || dimensions > maxArrayDimensions) {
        return thread.raise(errors::IllegalArgument);
    }
    Class* type = component;
    for (size_t count = 0; count < lengths.size(); count++) {
        type = arrayClassOf(type);
    }
    return type;
}

Result<ArrayBase*> newInstance(Thread& thread, Class* component, jint length) {
    return newArray(thread, TRY(arrayClassFor(thread, component, {&length, 1})), length);
}

Result<ArrayBase*> newMultiInstance(Thread& thread, Class* component, IntArray* lengths) {
    TRY(requireNonNull(thread, lengths));
    return newMultiArray(thread, TRY(arrayClassFor(thread, component, lengths->elements())), lengths->elements());
}

const NativeClass natives{"java/lang/reflect/Array",
                          {
                              native<getLength>("getLength"),
                              native<get>("get"),
                              native<set>("set"),
                              native<getPrimitive<jboolean>>("getBoolean"),
                              native<setPrimitive<jboolean>>("setBoolean"),
                              native<getPrimitive<jbyte>>("getByte"),
                              native<setPrimitive<jbyte>>("setByte"),
                              native<getPrimitive<jchar>>("getChar"),
                              native<setPrimitive<jchar>>("setChar"),
                              native<getPrimitive<jshort>>("getShort"),
                              native<setPrimitive<jshort>>("setShort"),
                              native<getPrimitive<jint>>("getInt"),
                              native<setPrimitive<jint>>("setInt"),
                              native<getPrimitive<jlong>>("getLong"),
                              native<setPrimitive<jlong>>("setLong"),
                              native<getPrimitive<jfloat>>("getFloat"),
                              native<setPrimitive<jfloat>>("setFloat"),
                              native<getPrimitive<jdouble>>("getDouble"),
                              native<setPrimitive<jdouble>>("setDouble"),
                              native<newInstance>("newArray"),
                              native<newMultiInstance>("multiNewArray"),
                          }};

} // namespace
} // namespace rebrew
