#include "natives/native.h"

namespace rebrew {
namespace {

Object* fillIn(Thread& thread, Object* self, jint /*unused*/) {
    fillInStackTrace(thread, self);
    return self;
}

void initStackTraceElements(ObjectArray* elements, Object* throwable) {
    const std::vector<TracedFrame> frames = backtraceOf(throwable);
    for (jint index = 0; index < std::min(elements->length, static_cast<jint>(frames.size())); index++) {
        fillStackTraceElement((*elements)[index], *frames[index].method, frames[index].bytecodeIndex);
    }
}

const NativeClass throwableNatives{"java/lang/Throwable", {native<fillIn>("fillInStackTrace")}};
const NativeClass elementNatives{"java/lang/StackTraceElement",
                                 {native<initStackTraceElements>("initStackTraceElements")}};

} // namespace
} // namespace rebrew
