// System and Runtime, with Shutdown's one native.
#include <cmath>

#include "natives/native.h"
#include "runtime/copying.h"
#include "runtime/monitors.h"

namespace rebrew {
namespace {

constexpr std::string_view systemName = "java/lang/System";
constinit JavaField<Ref<>> in{systemName, "in"};
constinit JavaField<Ref<>> out{systemName, "out"};
constinit JavaField<Ref<>> err{systemName, "err"};

template <JavaField<Ref<>>& field>
void setStream(Object* stream) {
    field() = stream;
}

jlong currentTimeMillis() { return static_cast<jlong>(vm.host->wallMillis()); }
jlong nanoTime() { return static_cast<jlong>(vm.host->monotonicMillis() * 1e6); }

// The wall clock counts whole milliseconds. The monotonic one says how far into the present one it is.
double fractionOf(double wallMillis) {
    constexpr double lastMicrosecond = 0.999;
    static double clocksApart = 0;
    const double leastApart = wallMillis - vm.host->monotonicMillis();
    clocksApart = std::clamp(clocksApart, leastApart, leastApart + lastMicrosecond);
    return clocksApart - leastApart;
}

// The time since `offsetSeconds`, or -1 when that is too far off to count in nanoseconds.
jlong getNanoTimeAdjustment(jlong offsetSeconds) {
    const double now = std::floor(vm.host->wallMillis());
    const double millis = now - (static_cast<double>(offsetSeconds) * 1000) + fractionOf(now);
    return std::abs(millis) < 0x1p32 * 1000 ? static_cast<jlong>(millis * 1000) * 1000 : -1;
}

jint identityHashCode(Object* object) { return object != nullptr ? identityHash(object) : 0; }

Result<String*> mapLibraryName(Thread& thread, String* name) {
    TRY(requireNonNull(thread, name));
    return newString(u"lib" + toUtf16(name) + u".so");
}

std::string elementName(Class* arrayClass) {
    return arrayClass->component->isPrimitive() ? arrayClass->component->name : "object array";
}

Abrupt raiseBadRange(Thread& thread, const ArrayBase& source, jint from, const ArrayBase& target, jint to, jint count) {
    const auto describe = [](const char* what, jlong index, const ArrayBase& array) {
        return concat(what, " index ", index, " out of bounds for ", elementName(array.type()), '[', array.length, ']');
    };
    std::string problem;
    if (from < 0) {
        problem = describe("source", from, source);
    } else if (to < 0) {
        problem = describe("destination", to, target);
    } else if (count < 0) {
        problem = concat("length ", count, " is negative");
    } else if (!source.holds(from, count)) {
        problem = describe("last source", jlong{from} + count, source);
    } else {
        problem = describe("last destination", jlong{to} + count, target);
    }
    return thread.raise(errors::ArrayIndexOutOfBounds, "arraycopy: " + problem);
}

Abrupt raiseBadTypes(Thread& thread, Class* source, Class* target) {
    if (!source->isArray() || !target->isArray()) {
        return thread.raise(errors::ArrayStore,
                            concat("arraycopy: ", source->isArray() ? "destination" : "source", " type ",
                                   (source->isArray() ? target : source)->externalName(), " is not an array"));
    }
    return thread.raise(errors::ArrayStore, concat("arraycopy: type mismatch: can not copy ", elementName(source),
                                                   "[] into ", elementName(target), "[]"));
}

Result<> copyCheckingEach(Thread& thread, ObjectArray& source, jint from, ObjectArray& target, jint to, jint count) {
    execution.charge(u64{16} * count);
    Class* offered = source.type()->component;
    Class* wanted = target.type()->component;
    for (jint index = 0; index < count; index++) {
        Object* element = source[from + index];
        if (element != nullptr && !isInstance(element, wanted)) {
            return thread.raise(errors::ArrayStore,
                                wanted->isSubtypeOf(offered)
                                    ? concat("arraycopy: element type mismatch: can not cast one of the elements of ",
                                             offered->externalName(), "[] to the type of the destination array, ",
                                             wanted->externalName())
                                    : concat("arraycopy: type mismatch: can not copy ", offered->externalName(),
                                             "[] into ", wanted->externalName(), "[]"));
        }
        target[to + index] = element;
    }
    return {};
}

Result<> arraycopy(Thread& thread, ArrayBase* source, jint from, ArrayBase* target, jint to, jint count) {
    if (tryCopyElements(source, from, target, to, count)) {
        execution.charge(static_cast<u64>(count) << source->shape->elementShift);
        return {};
    }
    if (source == nullptr || target == nullptr) {
        return thread.raise(errors::NullPointer);
    }
    Class* sourceType = source->type();
    Class* targetType = target->type();
    if (!sourceType->isArray() || !targetType->isArray() || sourceType->basicType != targetType->basicType) {
        return raiseBadTypes(thread, sourceType, targetType);
    }
    if (!source->holds(from, count) || !target->holds(to, count)) {
        return raiseBadRange(thread, *source, from, *target, to, count);
    }
    return copyCheckingEach(thread, *static_cast<ObjectArray*>(source), from, *static_cast<ObjectArray*>(target), to,
                            count);
}

// Threads take turns on one processor.
jint availableProcessors(Object* /*self*/) { return 1; }
jlong maxMemory(Object* /*self*/) { return static_cast<jlong>(heap.limitBytes()); }
jlong totalMemory(Object* /*self*/) { return static_cast<jlong>(std::min(heap.committedBytes(), heap.limitBytes())); }
jlong freeMemory(Object* self) { return std::max<jlong>(totalMemory(self) - static_cast<jlong>(heap.usedBytes()), 0); }

Result<> gc(Thread& thread, Object* /*self*/) {
    vm.scheduler.requestFullCollection();
    // Gives the reference handler its turn, as it would have had on another processor.
    vm.scheduler.requestYield();
    return thread.unwindAndReturn();
}

Result<> halt(jint status) {
    vm.scheduler.exit(status);
    return Thread::unwind();
}

const NativeClass systemNatives{
    systemName,
    {native<setStream<in>>("setIn0"), native<setStream<out>>("setOut0"), native<setStream<err>>("setErr0"),
     native<currentTimeMillis>("currentTimeMillis"), native<nanoTime>("nanoTime"), native<arraycopy>("arraycopy"),
     native<identityHashCode>("identityHashCode"), native<mapLibraryName>("mapLibraryName")}};
const NativeClass runtimeNatives{"java/lang/Runtime",
                                 {native<availableProcessors>("availableProcessors"), native<maxMemory>("maxMemory"),
                                  native<totalMemory>("totalMemory"), native<freeMemory>("freeMemory"),
                                  native<gc>("gc")}};
const NativeClass shutdownNatives{"java/lang/Shutdown", {native<halt>("halt0")}};
const NativeClass clockNatives{"jdk/internal/misc/VM", {native<getNanoTimeAdjustment>("getNanoTimeAdjustment")}};

} // namespace
} // namespace rebrew
