// A walk keeps its place as the number of frames that are left, since those below it do not change while it lasts.
#include "natives/java_lang_invoke.h"
#include "natives/native.h"
#include "runtime/dynamic_linking.h"

namespace rebrew {
namespace {

constexpr std::string_view walkerName = "java/lang/StackStreamFactory$AbstractStackWalker";
constinit JavaClass walkerClass{walkerName};
constinit JavaClass publicWalkerClass{"java/lang/StackWalker"};
constinit JavaField<jint> framesLeft{walkerName, "vm$framesLeft"};
constinit JavaMethod consumeBatch{walkerName, "doStackWalk"};
constinit JavaField<Ref<>> memberNameOf{"java/lang/StackFrameInfo", "memberName"};
constinit JavaField<jint> bytecodeIndexOf{"java/lang/StackFrameInfo", "bci"};

// The bits of a walk's mode.
constexpr jlong classesOnly = 0x2;
constexpr jlong findsCaller = 0x4;
constexpr jlong showsHidden = 0x20;

jint depthOf(const Thread& thread) {
    jint depth = 0;
    walkAndCharge(thread, [&](const Activation& /*activation*/) { return ++depth > 0; });
    return depth;
}

// Gives the index after the last element that it has filled.
Result<jint> fetchFrames(Thread& thread, Object* self, jlong mode, jlong /*anchor*/, jint batchSize, jint start,
                         ObjectArray* frames) {
    TRY(requireRange(thread, frames, start, batchSize));
    jint toSkip = depthOf(thread) - framesLeft(self);
    jint end = start;
    const Method* first = nullptr;
    walkAndCharge(thread, [&](const Activation& activation) {
        if (toSkip-- > 0) {
            return true;
        }
        framesLeft(self)--;
        Method& method = *activation.method;
        if ((mode & showsHidden) == 0 && isHiddenFrame(method)) {
            return true;
        }
        first = first != nullptr ? first : &method;
        Ref<>& frame = (*frames)[end++];
        if ((mode & classesOnly) != 0) {
            frame = method.holder->mirror();
        } else {
            initializeMemberName(memberNameOf(frame), method);
            bytecodeIndexOf(frame) = static_cast<jint>(activation.bytecodeIndex());
        }
        return end - start < batchSize;
    });
    if ((mode & findsCaller) != 0 && first != nullptr && first->hasHint(hint::CallerSensitive)) {
        return thread.raise(
            "java/lang/UnsupportedOperationException",
            concat("StackWalker::getCallerClass called from @CallerSensitive ", first->describe(), " method"));
    }
    return end;
}

Result<Object*> beginWalk(Thread& thread, Object* self, jlong mode, jint skipped, jint batchSize, jint start,
                          ObjectArray* frames) {
    framesLeft(self) = depthOf(thread);
    walkAndCharge(thread, [&](const Activation& activation) {
        Class* holder = activation.method->holder;
        const bool isOwn = holder == publicWalkerClass.get() || holder->isSubtypeOf(walkerClass);
        framesLeft(self) -= isOwn ? 1 : 0;
        return isOwn;
    });
    framesLeft(self) -= skipped;
    const jint end = TRY(fetchFrames(thread, self, mode, 0, batchSize, start, frames));
    // The anchor is a `long`. Java only needs it to be neither 0 nor -1.
    return thread.tailCall(consumeBatch, std::array{slotOf(self), Slot{1}, Slot{0}, slotOf(skipped), slotOf(batchSize),
                                                    slotOf(start), slotOf(end)});
}

jboolean checkModes() { return true; }

void describeFrame(Object* element, Object* frame) {
    fillStackTraceElement(element, *methodOfMemberName(memberNameOf(frame)), bytecodeIndexOf(frame));
}

const NativeClass walkerNatives{walkerName,
                                {native<beginWalk>("callStackWalk"), native<fetchFrames>("fetchStackFrames")}};
const NativeClass factoryNatives{"java/lang/StackStreamFactory", {native<checkModes>("checkStackWalkModes")}};
const NativeClass elementNatives{"java/lang/StackTraceElement", {native<describeFrame>("initStackTraceElement")}};

} // namespace
} // namespace rebrew
