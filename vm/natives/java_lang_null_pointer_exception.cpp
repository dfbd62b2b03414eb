#include "code/null_message.h"
#include "natives/native.h"

namespace rebrew {
namespace {

String* getExtendedMessage(Object* self) {
    const std::vector<TracedFrame> frames = backtraceOf(self);
    if (frames.empty() || backtraceHidesTop(self) || frames[0].method->native != nullptr) {
        return nullptr;
    }
    const Method& method = *frames[0].method;
    const std::string message = describeNullAccess(*method.holder->file, *method.info, frames[0].bytecodeIndex);
    return message.empty() ? nullptr : newString(message);
}

const NativeClass natives{"java/lang/NullPointerException", {native<getExtendedMessage>("getExtendedNPEMessage")}};

} // namespace
} // namespace rebrew
