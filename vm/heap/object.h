#pragma once

#include <span>

#include "support/low_memory.h"

namespace rebrew {

struct Class;
struct Object;

// Under stress, memory that a collection has freed is filled with this.
constexpr u8 poisonByte = 0xDB;

// One byte for every 512 of low memory, set when a reference is stored there.
namespace cards {
constexpr u32 shift = 9;
constexpr u32 bytes = 1 << shift;
extern u8 table[lowMemoryEnd >> shift];

inline void mark(const void* slot) { table[addressOf(slot) >> shift] = 1; }
inline void markRange(const void* first, u32 byteCount) {
    const u32 start = addressOf(first) >> shift;
    std::memset(&table[start], 1, ((addressOf(first) + byteCount + bytes - 1) >> shift) - start);
}
} // namespace cards

// A reference inside an object, or a root. Storing to it runs the write barrier.
template <class T = Object>
class Ref {
public:
    Ref(const Ref&) = delete;
    Ref& operator=(T* object) {
        pointer_ = object;
        cards::mark(this);
        return *this;
    }
    Ref& operator=(const Ref& other) { return *this = other.get(); } // NOLINT(*-self-assignment, *-assign-operator*)

    [[nodiscard]] T* get() const { return pointer_; }
    operator T*() const { return pointer_; }
    T* operator->() const { return pointer_; }

private:
    Compact<T> pointer_;
};

// What the collector must know of a class. It is the first part of every Class.
struct Shape {
    enum class Form : u8 { Instance, SoftReference, WeakReference, PhantomReference, PrimitiveArray, ReferenceArray };

    // With the header, in whole multiples of 8. Unused for arrays.
    u32 instanceBytes = 0;
    Form form = Form::Instance;
    u8 elementShift = 0;
    bool finalizable = false;
    // Ascending. A Reference's referent is not among them.
    std::span<const u32> referenceOffsets;
    // A pinned object that every instance keeps alive, and that keeps the class loaded. Null if it stays for good.
    Object* anchor = nullptr;

    [[nodiscard]] bool isArray() const { return form >= Form::PrimitiveArray; }
};

struct Object {
    Compact<Shape> shape;
    // The identity hash or the lock: see runtime/monitors.h. Zero in a new object.
    u32 word;

    [[nodiscard]] Class* type() const { return reinterpret_cast<Class*>(shape.get()); }
    template <class T>
    T& at(u32 offset) {
        return *reinterpret_cast<T*>(reinterpret_cast<u8*>(this) + offset);
    }
    [[nodiscard]] u32 byteSize() const;
};

// Elements start at the same offset as on HotSpot, so that views of a byte[] are aligned alike.
struct alignas(8) ArrayBase : Object {
    jint length;

    static constexpr u32 dataOffset = 16;
    static constexpr u64 bytesFor(u32 length, u32 elementShift) {
        return alignUp<u64>(dataOffset + (u64{length} << elementShift), 8);
    }

    u8* bytes() { return &at<u8>(dataOffset); }
    [[nodiscard]] bool holds(jint start, jint count) const { return (start | count) >= 0 && count <= length - start; }
};

template <class T>
struct Array : ArrayBase {
    T* data() { return reinterpret_cast<T*>(bytes()); }
    std::span<T> elements() { return {data(), static_cast<size_t>(length)}; }
    T& operator[](jint index) { return data()[index]; }
};

using BooleanArray = Array<jboolean>;
using ByteArray = Array<jbyte>;
using CharArray = Array<jchar>;
using ShortArray = Array<jshort>;
using IntArray = Array<jint>;
using LongArray = Array<jlong>;
using FloatArray = Array<jfloat>;
using DoubleArray = Array<jdouble>;
using ObjectArray = Array<Ref<>>;

inline u32 Object::byteSize() const {
    if (!shape->isArray()) {
        return shape->instanceBytes;
    }
    return static_cast<u32>(ArrayBase::bytesFor(static_cast<const ArrayBase*>(this)->length, shape->elementShift));
}

} // namespace rebrew
