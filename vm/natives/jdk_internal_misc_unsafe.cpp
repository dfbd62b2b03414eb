// Threads never run at the same time, so plain, volatile and atomic accesses are all the same here.
#include <algorithm>

#include "natives/off_heap.h"
#include "natives/reflection.h"
#include "runtime/linking.h"
#include "runtime/unsafe_offsets.h"

namespace rebrew {
namespace {

constinit JavaField<jint> threadStatus{"java/lang/Thread", "threadStatus"};

// The JDK's own blocks, those of direct buffers among them.
OffHeap offHeap;

template <class T>
T get(Object* /*self*/, Object* base, jlong offset) {
    return loadUnsafely<T>(unsafeAddress(base, offset));
}

template <class T>
void put(Object* /*self*/, Object* base, jlong offset, T value) {
    storeUnsafely(unsafeAddress(base, offset), value);
}

template <class T>
T compareAndExchange(Object* self, Object* base, jlong offset, T expected, T value) {
    const T found = get<T>(self, base, offset);
    if (found == expected) {
        put(self, base, offset, value);
    }
    return found;
}

template <class T>
jboolean compareAndSet(Object* self, Object* base, jlong offset, T expected, T value) {
    return compareAndExchange(self, base, offset, expected, value) == expected;
}

void fence(Object* /*self*/) {}

jlong allocateMemory(Object* /*self*/, jlong bytes) { return offHeap.reallocate(0, bytes); }
jlong reallocateMemory(Object* /*self*/, jlong address, jlong bytes) { return offHeap.reallocate(address, bytes); }
void freeMemory(Object* /*self*/, jlong address) { offHeap.free(address); }

void setMemory(Object* /*self*/, Object* base, jlong offset, jlong bytes, jbyte value) {
    std::memset(unsafeAddress(base, offset), value, static_cast<size_t>(bytes));
    execution.charge(bytes);
}

void copyMemory(Object* /*self*/, Object* from, jlong fromOffset, Object* to, jlong toOffset, jlong bytes) {
    std::memmove(unsafeAddress(to, toOffset), unsafeAddress(from, fromOffset), static_cast<size_t>(bytes));
    execution.charge(bytes);
}

void copySwapMemory(Object* self, Object* from, jlong fromOffset, Object* to, jlong toOffset, jlong bytes,
                    jlong elementBytes) {
    copyMemory(self, from, fromOffset, to, toOffset, bytes);
    u8* start = unsafeAddress(to, toOffset);
    for (u8* element = start; element < start + bytes; element += elementBytes) {
        std::reverse(element, element + elementBytes);
    }
}

template <bool wantsStatic>
Result<Field*> requireField(Thread& thread, Object* reflected) {
    Field& field = fieldOfReflected(reflected);
    if (field.isStatic() != wantsStatic) {
        return thread.raise(errors::IllegalArgument);
    }
    return &field;
}

template <bool wantsStatic>
Result<jlong> fieldOffset(Thread& thread, Object* /*self*/, Object* reflected) {
    return unsafeOffsetOf(*TRY(requireField<wantsStatic>(thread, reflected)));
}

Result<Class*> staticFieldBase(Thread& thread, Object* /*self*/, Object* reflected) {
    return TRY(requireField<true>(thread, reflected))->holder;
}

Result<jlong> fieldOffsetByName(Thread& thread, Object* /*self*/, Class* type, String* name) {
    const std::string text = toModifiedUtf8(name);
    for (const Field& field : type->fields) {
        if (field.name == text) {
            return unsafeOffsetOf(field);
        }
    }
    return thread.raise(errors::Internal, text);
}

Result<jint> arrayIndexScale(Thread& thread, Object* /*self*/, Class* type) {
    if (!type->isArray()) {
        return thread.raise(errors::NoClassDefFound, "java/lang/InvalidClassException");
    }
    return 1 << type->elementShift;
}

Result<jint> arrayBaseOffset(Thread& thread, Object* self, Class* type) {
    TRY(arrayIndexScale(thread, self, type));
    return jint{ArrayBase::dataOffset};
}

jboolean shouldBeInitialized(Object* /*self*/, Class* type) { return type->file != nullptr && !type->isInitialized(); }

Result<> ensureClassInitialized(Thread& thread, Object* /*self*/, Class* type) {
    return type->file != nullptr ? initialize(thread, type) : Result<>{};
}

Result<Object*> allocateInstance(Thread& thread, Object* /*self*/, Class* type) {
    TRY(requireNonNull(thread, type));
    if (type->file == nullptr || type->is(access::Abstract | access::Interface)) {
        constexpr std::string_view refusal = "java/lang/InstantiationException";
        return type->isPrimitive() ? thread.raise(refusal) : thread.raise(refusal, type->externalName());
    }
    if (type == vm.classClass) {
        return thread.raise("java/lang/IllegalAccessException", type->externalName());
    }
    TRY(initialize(thread, type));
    return newObjectSlowly(type);
}

Result<> throwException(Thread& thread, Object* /*self*/, Object* throwable) {
    TRY(requireNonNull(thread, throwable));
    return thread.raise(throwable);
}

// An absolute time is in milliseconds since 1970. A relative one is in nanoseconds, with 0 for no limit.
double deadlineOf(bool isAbsolute, jlong time) {
    constexpr double nanosPerMilli = 1e6;
    const auto amount = static_cast<double>(time);
    if (isAbsolute) {
        return vm.host->monotonicMillis() + (amount - vm.host->wallMillis());
    }
    return time == 0 ? never : vm.host->monotonicMillis() + (amount / nanosPerMilli);
}

Result<> park(Thread& thread, Object* /*self*/, jboolean isAbsolute, jlong time) {
    double& deadline = thread.attempt.deadline;
    if (!std::exchange(thread.parkPermit, false) && !thread.isInterrupted()) {
        if (deadline == 0) {
            deadline = deadlineOf(isAbsolute, time);
        }
        if (deadline == never) {
            return thread.block(nullptr, never, ThreadStatus::Parked);
        }
        if (vm.host->monotonicMillis() < deadline) {
            return thread.block(nullptr, deadline, ThreadStatus::TimedParked);
        }
    }
    deadline = 0;
    return {};
}

void unpark(Object* /*self*/, Object* threadObject) {
    Thread* target = threadObject != nullptr ? Thread::of(threadObject) : nullptr;
    if (target == nullptr) {
        return;
    }
    target->parkPermit = true;
    const auto status = static_cast<ThreadStatus>(threadStatus(threadObject));
    if (status == ThreadStatus::Parked || status == ThreadStatus::TimedParked) {
        target->wake();
    }
}

// The host's load is not the program's to know, and -1 says that there is no figure.
jint getLoadAverage(Object* /*self*/, DoubleArray* /*averages*/, jint /*count*/) { return -1; }

jboolean supportsLongCompareAndSet() { return true; }

// Whether no thread stands between a check of a memory scope and the access that it guards. The
// caller gives up when one does.
jboolean closeScope(Object* self, Object* /*scope*/, Object* /*error*/) {
    bool accessing = false;
    for (const std::unique_ptr<Thread>& thread : vm.scheduler.threads) {
        if (thread != nullptr && thread.get() != execution.thread) {
            walkStack(thread->top, [&](const Activation& activation) {
                const Method& method = *activation.method;
                accessing = accessing || (method.holder == self->type() && method.name.ends_with("Internal"));
                return !accessing;
            });
        }
    }
    return !accessing;
}

#define ACCESSORS(Name, T)                                                                                             \
    native<get<T>>("get" #Name), native<put<T>>("put" #Name), native<get<T>>("get" #Name "Volatile"),                  \
        native<put<T>>("put" #Name "Volatile")
#define ATOMICS(Name, T)                                                                                               \
    native<compareAndSet<T>>("compareAndSet" #Name), native<compareAndExchange<T>>("compareAndExchange" #Name)

const NativeClass natives{"jdk/internal/misc/Unsafe",
                          {
                              ACCESSORS(Boolean, jboolean),
                              ACCESSORS(Byte, jbyte),
                              ACCESSORS(Char, jchar),
                              ACCESSORS(Short, jshort),
                              ACCESSORS(Int, jint),
                              ACCESSORS(Long, jlong),
                              ACCESSORS(Float, jfloat),
                              ACCESSORS(Double, jdouble),
                              ACCESSORS(Reference, Object*),
                              ATOMICS(Int, jint),
                              ATOMICS(Long, jlong),
                              ATOMICS(Reference, Object*),
                              native<fence>("loadFence"),
                              native<fence>("storeFence"),
                              native<fence>("fullFence"),
                              native<allocateMemory>("allocateMemory0"),
                              native<reallocateMemory>("reallocateMemory0"),
                              native<freeMemory>("freeMemory0"),
                              native<setMemory>("setMemory0"),
                              native<copyMemory>("copyMemory0"),
                              native<copySwapMemory>("copySwapMemory0"),
                              native<fieldOffset<false>>("objectFieldOffset0"),
                              native<fieldOffset<true>>("staticFieldOffset0"),
                              native<fieldOffsetByName>("objectFieldOffset1"),
                              native<staticFieldBase>("staticFieldBase0"),
                              native<arrayBaseOffset>("arrayBaseOffset0"),
                              native<arrayIndexScale>("arrayIndexScale0"),
                              native<shouldBeInitialized>("shouldBeInitialized0"),
                              native<ensureClassInitialized>("ensureClassInitialized0"),
                              native<allocateInstance>("allocateInstance"),
                              native<throwException>("throwException"),
                              native<park>("park"),
                              native<unpark>("unpark"),
                              native<getLoadAverage>("getLoadAverage0"),
                          }};
const NativeClass scopedNatives{"jdk/internal/misc/ScopedMemoryAccess", {native<closeScope>("closeScope0")}};
const NativeClass atomicNatives{"java/util/concurrent/atomic/AtomicLong",
                                {native<supportsLongCompareAndSet>("VMSupportsCS8")}};

} // namespace
} // namespace rebrew
