#include "natives/native.h"

namespace rebrew {
namespace {

Ref<>& referentOf(Object* reference) { return reference->at<Ref<>>(heap.referentOffset); }

bool refersTo(Object* self, Object* object) { return referentOf(self) == object; }
void clear(Object* self) { referentOf(self) = nullptr; }

bool hasPending() { return heap.clearedReferences != nullptr; }
Object* takePending() { return std::exchange(heap.clearedReferences, nullptr); }
Result<> awaitPending(Thread& thread) {
    return hasPending() ? Result<>{} : thread.block(&vm.scheduler.referenceHandlers);
}

Result<Object*> nextToFinalize(Thread& thread, bool wait) {
    if (heap.readyToFinalize.empty()) {
        return wait ? Result<Object*>(thread.block(&vm.scheduler.finalizers, never, ThreadStatus::Waiting)) : nullptr;
    }
    Object* object = heap.readyToFinalize.front();
    heap.readyToFinalize.pop_front();
    return object;
}

const NativeClass referenceNatives{
    "java/lang/ref/Reference",
    {native<refersTo>("refersTo0"), native<clear>("clear0"), native<hasPending>("hasReferencePendingList"),
     native<takePending>("getAndClearReferencePendingList"), native<awaitPending>("waitForReferencePendingList")}};
const NativeClass phantomNatives{"java/lang/ref/PhantomReference", {native<refersTo>("refersTo0")}};
const NativeClass finalizerNatives{"java/lang/ref/Finalizer", {native<nextToFinalize>("next")}};

} // namespace
} // namespace rebrew
