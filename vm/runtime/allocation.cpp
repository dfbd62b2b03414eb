#include "runtime/allocation.h"

#include <algorithm>

#include "runtime/exceptions.h"
#include "support/memory_limit.h"

namespace rebrew {
namespace {

// Less than this may pass the heap's limit, as the next collection is not far off.
constexpr u64 smallBytes = u64{64} << 10;

Result<u64> arrayBytes(Thread& thread, const Class* arrayClass, jint length) {
    constexpr jint longestArray = std::numeric_limits<jint>::max() - 2;
    if (length < 0) {
        return thread.raise(errors::NegativeArraySize, concat(length));
    }
    if (length > longestArray) {
        return thread.raise(errors::OutOfMemory, "Requested array size exceeds VM limit");
    }
    return ArrayBase::bytesFor(length, arrayClass->elementShift);
}

ArrayBase* withLength(Object* object, jint length) {
    auto* array = static_cast<ArrayBase*>(object);
    array->length = length;
    execution.chargeTime(array->byteSize() / 4);
    return array;
}

ArrayBase* allocateNested(Class* arrayClass, std::span<const jint> lengths) {
    ArrayBase* array = allocateArray(arrayClass, lengths.front());
    if (lengths.size() > 1) {
        for (Ref<>& element : static_cast<ObjectArray*>(array)->elements()) {
            element = allocateNested(arrayClass->component, lengths.subspan(1));
        }
    }
    return array;
}

} // namespace

Result<> reserveHeap(u64 bytes) {
    const bool fits = bytes <= smallBytes || (heap.admits(bytes) && hasMemoryFor(bytes, MemoryUse::Heap));
    return fits ? Result<>{} : vm.scheduler.collectFor(bytes);
}

ArrayBase* allocateArray(Class* arrayClass, jint length) {
    return withLength(
        heap.allocate(arrayClass, static_cast<u32>(ArrayBase::bytesFor(length, arrayClass->elementShift))), length);
}

ByteArray* allocateByteArray(Bytes bytes) {
    ByteArray* array = allocateArray<jbyte>(static_cast<jint>(bytes.size()));
    std::ranges::copy(bytes, array->bytes());
    return array;
}

Result<ArrayBase*> newArray(Thread& thread, Class* arrayClass, jint length) {
    TRY(reserveHeap(TRY(arrayBytes(thread, arrayClass, length))));
    return allocateArray(arrayClass, length);
}

Result<ArrayBase*> newMultiArray(Thread& thread, Class* arrayClass, std::span<const jint> lengths) {
    // In floating point, where the product of the lengths cannot overflow.
    double total = 0;
    double count = 1;
    const Class* level = arrayClass;
    for (const jint length : lengths) {
        total += count * static_cast<double>(TRY(arrayBytes(thread, level, length)));
        count = std::min(count * length, static_cast<double>(lowMemoryEnd));
        level = level->component;
    }
    const auto bytes = static_cast<u64>(std::min(total, static_cast<double>(lowMemoryEnd)));
    if (heap.collectionWanted) {
        return vm.scheduler.collectFor(bytes);
    }
    TRY(reserveHeap(bytes));
    return allocateNested(arrayClass, lengths);
}

Result<Object*> newObjectSlowly(Class* type) {
    Object* object = heap.tryAllocate(type, type->instanceBytes);
    if (object == nullptr) {
        return vm.scheduler.collectFor(type->instanceBytes);
    }
    return object;
}

Result<ArrayBase*> newArraySlowly(Thread& thread, Class* arrayClass, jint length) {
    const u64 bytes = TRY(arrayBytes(thread, arrayClass, length));
    Object* object = heap.tryAllocate(arrayClass, bytes);
    if (object == nullptr) {
        return vm.scheduler.collectFor(bytes);
    }
    return withLength(object, length);
}

} // namespace rebrew
