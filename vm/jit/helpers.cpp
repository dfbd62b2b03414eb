#include "jit/helpers.h"

#include "jit/compilation.h"
#include "runtime/copying.h"
#include "runtime/dynamic_linking.h"
#include "runtime/monitors.h"
#include "runtime/resolution.h"

namespace rebrew::jit::helpers {

void chargeBytes(u64 bytes) {
    constexpr u64 bytesPerTick = 8;
    compiledState.ticks = std::max(compiledState.ticks, -1) - static_cast<i32>(bytes / bytesPerTick);
}

bool isSubtype(Class* type, Class* other) { return type->isSubtypeOf(other); }

Method* selectForInterface(Class* receiver, Method* resolved) {
    Method* selected = receiver->isSubtypeOf(resolved->holder) ? trySelectMethod(receiver, resolved) : nullptr;
    if (selected != nullptr) {
        selectionCache.entries[SelectionCache::indexOf(receiver, resolved)] = {receiver, resolved, selected};
    }
    return selected;
}

Method* selectForMember(u32 referenceKind, Object* receiver, Object* memberName) {
    Method* method = methodOfMemberName(memberName);
    const auto kind = static_cast<ReferenceKind>(referenceKind);
    if (kind != ReferenceKind::InvokeVirtual && kind != ReferenceKind::InvokeInterface) {
        return method;
    }
    const SelectionCache::Entry& entry = selectionCache.entries[SelectionCache::indexOf(receiver->type(), method)];
    const bool isCached = entry.receiver == receiver->type() && entry.resolved == method;
    return isCached ? entry.selected : selectForInterface(receiver->type(), method);
}

bool lock(Object* object) { return tryEnterMonitor(*execution.thread, object); }

bool unlock(Object* object) { return tryExitMonitor(*execution.thread, object); }

Object* newArray(Class* arrayClass, jint length) {
    const u64 bytes = ArrayBase::bytesFor(length, arrayClass->elementShift);
    auto* array = static_cast<ArrayBase*>(length >= 0 ? heap.tryAllocate(arrayClass, bytes) : nullptr);
    if (array != nullptr) {
        array->length = length;
        chargeBytes(bytes);
    }
    return array;
}

Object* newArrayOf(Object* componentMirror, jint length) {
    Class* arrayClass = componentMirror != nullptr ? Class::ofMirror(componentMirror)->arrayClass : nullptr;
    return arrayClass != nullptr ? newArray(arrayClass, length) : nullptr;
}

Object* newMatrix(Class* arrayClass, jint rows, jint columns) {
    auto* matrix = static_cast<ObjectArray*>(columns >= 0 ? newArray(arrayClass, rows) : nullptr);
    for (jint row = 0; matrix != nullptr && row < rows; row++) {
        if (((*matrix)[row] = newArray(arrayClass->component, columns)) == nullptr) {
            return nullptr;
        }
    }
    return matrix;
}

Object* clone(Object* object) {
    const u32 bytes = object->byteSize();
    Object* copy = heap.tryAllocate(object->shape, bytes);
    if (copy != nullptr) {
        copyContents(copy, object);
        chargeBytes(bytes);
    }
    return copy;
}

bool copyArray(ArrayBase* source, jint from, ArrayBase* target, jint to, jint count) {
    if (!tryCopyElements(source, from, target, to, count)) {
        return false;
    }
    chargeBytes(static_cast<u64>(count) << source->shape->elementShift);
    return true;
}

void registerIfFinalizable(Object* object) {
    if (object->shape->finalizable) {
        heap.registerFinalizable(object);
    }
}

} // namespace rebrew::jit::helpers
