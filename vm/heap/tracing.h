// What the two collectors share: the walk over an object's references, and the order in which
// weakly reachable objects are given up.
#pragma once

#include "heap/heap.h"

namespace rebrew {

inline bool isReference(const Shape& shape) { return shape.form != Shape::Form::Instance && !shape.isArray(); }

// Visits every reference in the object but a referent.
template <class Visit>
void forEachSlot(Object* object, Visit visit) {
    const Shape& shape = *object->shape;
    if (shape.form == Shape::Form::ReferenceArray) {
        auto* array = static_cast<Array<u32>*>(object);
        for (u32& slot : array->elements()) {
            visit(slot);
        }
        return;
    }
    for (const u32 offset : shape.referenceOffsets) {
        visit(object->at<u32>(offset));
    }
}

// A Collector has `drain()`, `keep(slot)` and `isKept(address)`.
template <class Collector>
class WeakEdges {
public:
    WeakEdges(Heap& heap, Collector& collector, bool clearSoftReferences)
        : heap_(heap), collector_(collector), clearSoftReferences_(clearSoftReferences) {}

    void discover(Object* reference) {
        const Shape::Form form = reference->shape->form;
        u32& referent = reference->at<u32>(heap_.referentOffset);
        if (heap_.defersWeakness || collector_.isKept(referent) ||
            (form == Shape::Form::SoftReference && !clearSoftReferences_)) {
            collector_.keep(referent);
        } else {
            (form == Shape::Form::PhantomReference ? phantom_ : weak_).push_back(reference);
        }
    }

    // Once everything strongly reachable is kept. Leaves the reachable ones in `finalizable`.
    void settle(std::vector<Object*>& finalizable) {
        clearUnreached(weak_);
        const size_t firstReady = heap_.readyToFinalize.size();
        std::erase_if(finalizable, [this](Object* object) {
            const bool ready = !collector_.isKept(addressOf(object));
            if (ready) {
                heap_.readyToFinalize.push_back(object);
            }
            return ready;
        });
        for (size_t index = firstReady; index < heap_.readyToFinalize.size(); index++) {
            static_cast<RootVisitor&>(collector_).visit(heap_.readyToFinalize[index]);
        }
        collector_.drain();
        clearUnreached(weak_);
        clearUnreached(phantom_);
    }

private:
    void clearUnreached(std::vector<Object*>& references) {
        for (Object* reference : references) {
            u32& referent = reference->at<u32>(heap_.referentOffset);
            if (collector_.isKept(referent)) {
                collector_.keep(referent);
            } else {
                referent = 0;
                reference->at<Ref<>>(heap_.discoveredOffset) = heap_.clearedReferences;
                heap_.clearedReferences = reference;
            }
        }
        references.clear();
    }

    Heap& heap_;
    Collector& collector_;
    bool clearSoftReferences_;
    std::vector<Object*> weak_;
    std::vector<Object*> phantom_;
};

inline void visitHeapRoots(Heap& heap, RootVisitor& visitor) {
    visitor.visit(heap.clearedReferences);
    for (Object*& object : heap.readyToFinalize) {
        visitor.visit(object);
    }
}

} // namespace rebrew
