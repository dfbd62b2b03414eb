#pragma once

#include "runtime/loading.h"
#include "runtime/vm.h"

namespace rebrew {

// The `allocate` functions always succeed, so they are for objects that are small, or no larger
// than data that the VM already holds. The class must be linked.
inline Object* allocateObject(Class* type) { return heap.allocate(type, type->instanceBytes); }
ArrayBase* allocateArray(Class* arrayClass, jint length);

// For a length that the program chose. It may throw, or collect and run the native again.
Result<ArrayBase*> newArray(Thread& thread, Class* arrayClass, jint length);
Result<ArrayBase*> newMultiArray(Thread& thread, Class* arrayClass, std::span<const jint> lengths);
// Completes when the heap's limit has room for `bytes`.
Result<> reserveHeap(u64 bytes);

// What `new` and `newarray` do when eden has no room: these would rather collect than overflow.
Result<Object*> newObjectSlowly(Class* type);
Result<ArrayBase*> newArraySlowly(Thread& thread, Class* arrayClass, jint length);

template <class T>
constexpr BasicType basicTypeFor() {
    using std::is_same_v;
    return is_same_v<T, jboolean>  ? BasicType::Boolean
           : is_same_v<T, jbyte>   ? BasicType::Byte
           : is_same_v<T, jchar>   ? BasicType::Char
           : is_same_v<T, jshort>  ? BasicType::Short
           : is_same_v<T, jint>    ? BasicType::Int
           : is_same_v<T, jlong>   ? BasicType::Long
           : is_same_v<T, jfloat>  ? BasicType::Float
           : is_same_v<T, jdouble> ? BasicType::Double
           : is_same_v<T, void>    ? BasicType::Void
                                   : BasicType::Reference;
}

template <class T>
Array<T>* allocateArray(jint length) {
    return static_cast<Array<T>*>(allocateArray(arrayClassOf(vm.classOf(basicTypeFor<T>())), length));
}

template <class T>
Result<Array<T>*> newArray(Thread& thread, jint length) {
    return static_cast<Array<T>*>(TRY(newArray(thread, arrayClassOf(vm.classOf(basicTypeFor<T>())), length)));
}

inline ObjectArray* allocateObjectArray(Class* component, size_t length) {
    return static_cast<ObjectArray*>(allocateArray(arrayClassOf(component), static_cast<jint>(length)));
}

ByteArray* allocateByteArray(Bytes bytes);

// An array of `component`, with what `convert` gives for each item.
template <class Items, class Convert>
ObjectArray* allocateObjectArray(Class* component, const Items& items, Convert convert) {
    ObjectArray* array = allocateObjectArray(component, items.size());
    jint index = 0;
    for (const auto& item : items) {
        (*array)[index++] = convert(item);
    }
    return array;
}

} // namespace rebrew
