#include "heap/marker.h"

#include <algorithm>

namespace rebrew {
namespace {

constexpr size_t elementsAtOnce = 1024;
// Reading one header from memory takes as long as scanning this many bytes that lie together.
constexpr u32 costOfFetching = 128;

} // namespace

Marker::Marker(Heap& heap, RootSet& roots, bool clearSoftReferences)
    : heap_(heap), old_(heap.old_), weakEdges_(heap, *this, clearSoftReferences) {
    old_.startMarking();
    visitRoots(roots);
}

void Marker::visitRoots(RootSet& roots) {
    roots.visitRoots(RootSet::Walk::Mark, *this);
    visitHeapRoots(heap_, *this);
}

i64 Marker::advance(i64 budget) {
    while (budget > 0) {
        if (!unscanned_.empty()) {
            auto* object = pointerAt<Object>(unscanned_.back());
            unscanned_.pop_back();
            budget -= scan(object);
        } else if (!unscannedElements_.empty()) {
            budget -= scanPartOfArray();
        } else {
            break;
        }
    }
    return budget;
}

void Marker::giveUpUnmarked(RootSet& roots) {
    weakEdges_.settle(heap_.oldFinalizable);
    roots.dropUnreached(*this);
}

// Gives its cost, in bytes.
u32 Marker::scan(Object* object) {
    const Shape& shape = *object->shape;
    const u32 bytes = object->byteSize();
    foundBytes_ += bytes;
    if (Region* region = old_.regionOf(addressOf(object))) {
        region->marked.add(addressOf(object), bytes);
    }
    keep(addressOf(shape.anchor));
    if (shape.form == Shape::Form::PrimitiveArray) {
        return std::min(bytes, costOfFetching);
    }
    if (shape.form == Shape::Form::ReferenceArray && bytes > elementsAtOnce * sizeof(u32)) {
        unscannedElements_.push_back(static_cast<Array<u32>*>(object)->elements());
        return ArrayBase::dataOffset;
    }
    forEachSlot(object, [this](u32 slot) { keep(slot); });
    if (isReference(shape)) [[unlikely]] {
        weakEdges_.discover(object);
    }
    return bytes;
}

u32 Marker::scanPartOfArray() {
    std::span<u32>& rest = unscannedElements_.back();
    const std::span<u32> part = rest.first(std::min(rest.size(), elementsAtOnce));
    rest = rest.subspan(part.size());
    if (rest.empty()) {
        unscannedElements_.pop_back();
    }
    for (const u32 element : part) {
        keep(element);
    }
    return static_cast<u32>(part.size_bytes());
}

} // namespace rebrew
