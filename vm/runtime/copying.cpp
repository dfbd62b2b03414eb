#include "runtime/copying.h"

#include <algorithm>

#include "runtime/vm.h"

namespace rebrew {
namespace {

using Vector [[gnu::vector_size(16)]] = u64;
struct TwoVectors {
    Vector low;
    Vector high;
};

// For one to two times the size of T. The ranges may overlap.
template <class T>
[[gnu::always_inline]] inline void moveEnds(u8* to, const u8* from, u32 bytes) {
    const T first = loadUnaligned<T>(from);
    const T last = loadUnaligned<T>(from + bytes - sizeof(T));
    storeUnaligned(to, first);
    storeUnaligned(to + bytes - sizeof(T), last);
}

bool canHoldEach(Class* targetType, ArrayBase* source, jint from, jint count) {
    if (source->type()->basicType != BasicType::Reference || targetType->form != Shape::Form::ReferenceArray) {
        return false;
    }
    return source->type()->isSubtypeOf(targetType) ||
           std::ranges::all_of(static_cast<ObjectArray*>(source)->elements().subspan(from, count), [&](Ref<>& element) {
               return element == nullptr || isInstance(element, targetType->component);
           });
}

} // namespace

void moveBytes(u8* to, const u8* from, u32 bytes) {
    if (bytes > 2 * sizeof(TwoVectors)) {
        std::memmove(to, from, bytes);
    } else if (bytes >= sizeof(TwoVectors)) {
        moveEnds<TwoVectors>(to, from, bytes);
    } else if (bytes >= sizeof(Vector)) {
        moveEnds<Vector>(to, from, bytes);
    } else if (bytes >= sizeof(u64)) {
        moveEnds<u64>(to, from, bytes);
    } else if (bytes >= sizeof(u32)) {
        moveEnds<u32>(to, from, bytes);
    } else if (bytes >= sizeof(u16)) {
        moveEnds<u16>(to, from, bytes);
    } else if (bytes != 0) {
        *to = *from;
    }
}

bool tryCopyElements(ArrayBase* source, jint from, ArrayBase* target, jint to, jint count) {
    if (source == nullptr || target == nullptr || !source->shape->isArray() || !target->shape->isArray() ||
        !source->holds(from, count) || !target->holds(to, count)) {
        return false;
    }
    Class* type = target->type();
    if (source->type() != type && !canHoldEach(type, source, from, count)) {
        return false;
    }
    const u32 bytes = static_cast<u32>(count) << type->elementShift;
    u8* destination = target->bytes() + (static_cast<u32>(to) << type->elementShift);
    moveBytes(destination, source->bytes() + (static_cast<u32>(from) << type->elementShift), bytes);
    if (type->form == Shape::Form::ReferenceArray && !heap.isYoung(target)) {
        cards::markRange(destination, bytes);
    }
    return true;
}

void copyContents(Object* copy, Object* original) {
    const u32 bytes = original->byteSize();
    moveBytes(&copy->at<u8>(sizeof(Object)), &original->at<u8>(sizeof(Object)), bytes - sizeof(Object));
    if (copy->shape->form != Shape::Form::PrimitiveArray && !heap.isYoung(copy)) {
        cards::markRange(copy, bytes);
    }
    if (copy->shape->finalizable) {
        heap.registerFinalizable(copy);
    }
}

} // namespace rebrew
