#include "natives/native.h"

namespace rebrew {
namespace {

Object* fillIn(Thread& thread, Object* self, jint /*unused*/) {
    fillInStackTrace(thread, self);
    return self;
}

void initStackTraceElements(ObjectArray* elements, Object* throwable) {
    const std::vector<Activation> activations = backtraceOf(throwable);
    for (jint index = 0; index < std::min(elements->length, static_cast<jint>(activations.size())); index++) {
        fillStackTraceElement((*elements)[index], *activations[index].method, activations[index].bytecodeIndex());
    }
}

const NativeClass throwableNatives{"java/lang/Throwable", {native<fillIn>("fillInStackTrace")}};
const NativeClass elementNatives{"java/lang/StackTraceElement",
                                 {native<initStackTraceElements>("initStackTraceElements")}};

} // namespace
} // namespace rebrew
