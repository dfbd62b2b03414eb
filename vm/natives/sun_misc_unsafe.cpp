// The Unsafe that programs can reach. It works on their own fields, on arrays and on memory that they
// allocated with it, and refuses the rest. Each check and its access are one step, so no thread comes between.
#include <algorithm>

#include "natives/off_heap.h"
#include "natives/reflection.h"
#include "runtime/unsafe_offsets.h"

namespace rebrew {
namespace {

OffHeap offHeap;

enum class Access : u8 { Read, Write };

Abrupt deny(Thread& thread, std::string_view action) {
    return thread.raise("java/lang/SecurityException",
                        concat("sun.misc.Unsafe may not ", action, "; no option allows this"));
}

bool liesInArray(const ArrayBase* array, jlong offset, u64 bytes) {
    const u64 size = static_cast<u64>(array->length) << array->shape->elementShift;
    const u64 start = static_cast<u64>(offset) - ArrayBase::dataOffset;
    return start <= size && bytes <= size - start;
}

// Bytes in which any pattern is harmless.
Result<u8*> locateBytes(Thread& thread, Object* base, jlong offset, jlong bytes) {
    if (bytes < 0) {
        return thread.raise(errors::IllegalArgument);
    }
    if (base == nullptr) {
        if (bytes != 0 && !offHeap.holds(offset, bytes)) {
            return deny(thread, "touch memory outside the blocks that it has allocated");
        }
    } else if (base->shape->form != Shape::Form::PrimitiveArray) {
        return deny(thread, concat("treat a ", base->type()->sourceName(), " as plain bytes"));
    } else if (!liesInArray(static_cast<ArrayBase*>(base), offset, bytes)) {
        return deny(thread, concat("go outside the bounds of a ", base->type()->sourceName()));
    }
    return unsafeAddress(base, offset);
}

// Libraries read its fields to learn how strings are stored. It has no contents to reveal or to change.
bool isEmptyString(Object* object) { return object == internString(""); }

Result<Field*> locateField(Thread& thread, Object* base, jlong offset, BasicType type, Access access) {
    const bool isStatic = (offset & staticOffsetTag) != 0 && base->type() == vm.classClass;
    for (Class* holder = isStatic ? Class::ofMirror(base) : base->type(); holder != nullptr; holder = holder->super) {
        for (Field& field : holder->fields) {
            if (unsafeOffsetOf(field) != offset || field.isStatic() != isStatic) {
                continue;
            }
            const auto refuse = [&](std::string_view action) {
                return deny(thread, concat(action, holder->externalName(), '.', field.name));
            };
            if (holder->privileged && !(access == Access::Read && isEmptyString(base))) {
                return refuse("touch the JDK's field ");
            }
            if (shiftOf(field.type) != shiftOf(type) ||
                (field.type != type && (field.type == BasicType::Reference || type == BasicType::Reference))) {
                return refuse(concat("use the type ", vm.classOf(type)->sourceName(), " for the field "));
            }
            if (access == Access::Write && isTrustedFinal(field) && (!isStatic || holder->isInitialized())) {
                return refuse("change the constant ");
            }
            return &field;
        }
    }
    return deny(thread,
                concat("touch offset ", offset, " of a ", base->type()->sourceName(), ", where no field starts"));
}

// For a write, `value` is what may be stored there.
Result<Ref<>*> locateReference(Thread& thread, Object* base, jlong offset, Access access, Object* value) {
    if (base == nullptr || base->shape->form == Shape::Form::PrimitiveArray) {
        return deny(thread, "treat plain bytes as a reference");
    }
    Class* declared = vm.objectClass;
    if (base->shape->isArray()) {
        if (offset % sizeof(Ref<>) != 0 || !liesInArray(static_cast<ArrayBase*>(base), offset, sizeof(Ref<>))) {
            return deny(thread, concat("go outside the elements of a ", base->type()->sourceName()));
        }
        declared = base->type()->component;
    } else {
        const Field& field = *TRY(locateField(thread, base, offset, BasicType::Reference, access));
        if (value != nullptr) {
            declared = TRY(loadClassOfDescriptor(thread, *field.holder->loader, field.descriptor));
        }
    }
    if (value != nullptr && !isInstance(value, declared)) {
        return deny(thread, concat("store a ", value->type()->sourceName(), " as a ", declared->sourceName()));
    }
    return reinterpret_cast<Ref<>*>(unsafeAddress(base, offset));
}

Result<u8*> locatePrimitive(Thread& thread, Object* base, jlong offset, BasicType type, Access access) {
    if (base == nullptr || base->shape->isArray()) {
        return locateBytes(thread, base, offset, jlong{1} << shiftOf(type));
    }
    TRY(locateField(thread, base, offset, type, access));
    return unsafeAddress(base, offset);
}

// A variable that has been checked.
template <class T>
struct Variable {
    u8* address = nullptr;

    static Result<Variable> locate(Thread& thread, Object* base, jlong offset, Access access,
                                   [[maybe_unused]] T value) {
        if constexpr (std::is_pointer_v<T>) {
            return Variable{reinterpret_cast<u8*>(TRY(locateReference(thread, base, offset, access, value)))};
        } else {
            return Variable{TRY(locatePrimitive(thread, base, offset, basicTypeFor<T>(), access))};
        }
    }

    [[nodiscard]] T load() const { return loadUnsafely<T>(address); }
    void store(T value) const { storeUnsafely(address, value); }
};

template <class T>
Result<T> get(Thread& thread, Object* /*self*/, Object* base, jlong offset) {
    return TRY(Variable<T>::locate(thread, base, offset, Access::Read, {})).load();
}

template <class T>
Result<T> getAndSet(Thread& thread, Object* /*self*/, Object* base, jlong offset, T value) {
    const Variable<T> variable = TRY(Variable<T>::locate(thread, base, offset, Access::Write, value));
    const T found = variable.load();
    variable.store(value);
    return found;
}

template <class T>
Result<> put(Thread& thread, Object* self, Object* base, jlong offset, T value) {
    TRY(getAndSet(thread, self, base, offset, value));
    return {};
}

template <class T>
Result<T> getAt(Thread& thread, Object* self, jlong address) {
    return get<T>(thread, self, nullptr, address);
}

template <class T>
Result<> putAt(Thread& thread, Object* self, jlong address, T value) {
    return put(thread, self, nullptr, address, value);
}

template <class T>
Result<jboolean> compareAndSwap(Thread& thread, Object* /*self*/, Object* base, jlong offset, T expected, T value) {
    const Variable<T> variable = TRY(Variable<T>::locate(thread, base, offset, Access::Write, value));
    const bool matches = variable.load() == expected;
    if (matches) {
        variable.store(value);
    }
    return matches;
}

template <class T>
Result<T> getAndAdd(Thread& thread, Object* /*self*/, Object* base, jlong offset, T delta) {
    const Variable<T> variable = TRY(Variable<T>::locate(thread, base, offset, Access::Write, delta));
    const T found = variable.load();
    variable.store(static_cast<T>(static_cast<u64>(found) + static_cast<u64>(delta)));
    return found;
}

Result<> setMemory(Thread& thread, Object* /*self*/, Object* base, jlong offset, jlong bytes, jbyte value) {
    std::fill_n(TRY(locateBytes(thread, base, offset, bytes)), bytes, value);
    execution.charge(bytes);
    return {};
}

Result<> setMemoryAt(Thread& thread, Object* self, jlong address, jlong bytes, jbyte value) {
    return setMemory(thread, self, nullptr, address, bytes, value);
}

Result<> copyMemory(Thread& thread, Object* /*self*/, Object* from, jlong fromOffset, Object* to, jlong toOffset,
                    jlong bytes) {
    const u8* source = TRY(locateBytes(thread, from, fromOffset, bytes));
    u8* target = TRY(locateBytes(thread, to, toOffset, bytes));
    if (bytes != 0) {
        std::memmove(target, source, static_cast<size_t>(bytes));
    }
    execution.charge(bytes);
    return {};
}

Result<> copyMemoryAt(Thread& thread, Object* self, jlong from, jlong to, jlong bytes) {
    return copyMemory(thread, self, nullptr, from, nullptr, to, bytes);
}

Result<jlong> reallocateMemory(Thread& thread, Object* /*self*/, jlong address, jlong bytes) {
    if (bytes < 0) {
        return thread.raise(errors::IllegalArgument);
    }
    if (address != 0 && !offHeap.startsBlock(address)) {
        return deny(thread, "free memory that it has not allocated");
    }
    if (bytes == 0) {
        offHeap.free(address);
        return 0;
    }
    const jlong block = offHeap.reallocate(address, bytes);
    if (block == 0) {
        return thread.raise(errors::OutOfMemory, concat("Unable to allocate ", bytes, " bytes"));
    }
    return block;
}

Result<jlong> allocateMemory(Thread& thread, Object* self, jlong bytes) {
    return reallocateMemory(thread, self, 0, bytes);
}

Result<> freeMemory(Thread& thread, Object* self, jlong address) {
    TRY(reallocateMemory(thread, self, address, 0));
    return {};
}

// Skipping a constructor leaves null in fields, which the VM relies on in many of the JDK's classes.
// The collections, numbers, dates and exceptions are plain Java.
Result<> checkUnconstructed(Thread& thread, Class* type) {
    TRY(requireNonNull(thread, type));
    Class* ancestor = type;
    while (ancestor != nullptr && !ancestor->privileged) {
        ancestor = ancestor->super;
    }
    if (ancestor == nullptr || ancestor->instanceBytes <= sizeof(Object) || ancestor->isSubtypeOf(vm.throwableClass)) {
        return {};
    }
    for (const std::string_view name : {"java/util", "java/util/concurrent", "java/math", "java/time"}) {
        if (ancestor->package->name == name) {
            return {};
        }
    }
    return deny(thread, concat("skip the constructor of ", ancestor->externalName()));
}

#define ACCESSORS(Name, T)                                                                                             \
    native<get<T>>("get" #Name), native<put<T>>("put" #Name), native<get<T>>("get" #Name "Volatile"),                  \
        native<put<T>>("put" #Name "Volatile")
#define NUMBER_ACCESSORS(Name, T) ACCESSORS(Name, T), native<getAt<T>>("get" #Name), native<putAt<T>>("put" #Name)
#define ATOMICS(Name, T)                                                                                               \
    native<compareAndSwap<T>>("compareAndSwap" #Name), native<getAndSet<T>>("getAndSet" #Name),                        \
        native<put<T>>("putOrdered" #Name)

const NativeClass natives{"sun/misc/Unsafe",
                          {
                              ACCESSORS(Boolean, jboolean),
                              ACCESSORS(Object, Object*),
                              NUMBER_ACCESSORS(Byte, jbyte),
                              NUMBER_ACCESSORS(Char, jchar),
                              NUMBER_ACCESSORS(Short, jshort),
                              NUMBER_ACCESSORS(Int, jint),
                              NUMBER_ACCESSORS(Long, jlong),
                              NUMBER_ACCESSORS(Float, jfloat),
                              NUMBER_ACCESSORS(Double, jdouble),
                              ATOMICS(Int, jint),
                              ATOMICS(Long, jlong),
                              ATOMICS(Object, Object*),
                              native<getAndAdd<jint>>("getAndAddInt"),
                              native<getAndAdd<jlong>>("getAndAddLong"),
                              native<getAt<jlong>>("getAddress"),
                              native<putAt<jlong>>("putAddress"),
                              native<setMemory>("setMemory"),
                              native<setMemoryAt>("setMemory"),
                              native<copyMemory>("copyMemory"),
                              native<copyMemoryAt>("copyMemory"),
                              native<allocateMemory>("allocateMemory"),
                              native<reallocateMemory>("reallocateMemory"),
                              native<freeMemory>("freeMemory"),
                          }};
const NativeClass constructionNatives{"rebrew/unsupported/Construction",
                                      {native<checkUnconstructed>("checkUnconstructed")}};

} // namespace
} // namespace rebrew
