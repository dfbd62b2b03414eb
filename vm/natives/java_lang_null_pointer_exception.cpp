#include "code/null_message.h"
#include "natives/native.h"

namespace rebrew {
namespace {

String* getExtendedMessage(Object* self) {
    const std::vector<Activation> activations = backtraceOf(self);
    if (activations.empty() || backtraceHidesTop(self) || activations[0].method->native != nullptr) {
        return nullptr;
    }
    const Method& method = *activations[0].method;
    const std::string message = describeNullAccess(*method.holder->file, *method.info, activations[0].bytecodeIndex());
    return message.empty() ? nullptr : newString(message);
}

const NativeClass natives{"java/lang/NullPointerException", {native<getExtendedMessage>("getExtendedNPEMessage")}};

} // namespace
} // namespace rebrew
