#include <algorithm>

#include "runtime/access.h"
#include "runtime/exceptions.h"
#include "runtime/fuel.h"
#include "runtime/inspector.h"
#include "runtime/linking.h"
#include "runtime/loading.h"
#include "runtime/resolution.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

bool raiseWhyItCannotRun(Thread& thread, Slot* slots) {
    Method& method = *thread.top->method;
    if (method.is(access::Native)) {
        (void)thread.raise("java/lang/UnsatisfiedLinkError", concat('\'', method.describe(), '\''));
    } else if (!method.is(access::Abstract)) {
        const ClassError error = decodeMethod(*method.holder->file, *method.info).error();
        (void)thread.raise(error.errorClass, error.message);
    } else if (selectMethod(thread, pointerAt<Object>(slots[0])->type(), &method).completed()) {
        (void)thread.raise(errors::AbstractMethod, concat('\'', method.describe(), '\''));
    }
    return false;
}

bool hasInaccessibleHandler(const Method& method) {
    return !method.holder->privileged && std::ranges::any_of(method.code->handlers, [&](const Handler& handler) {
        Class* type = handler.catchType != 0 ? knownCatchClass(method.holder, handler.catchType) : nullptr;
        return type != nullptr && !canAccessClass(method.holder, type);
    });
}

} // namespace

void ensureDecoded(Method& method) {
    if (method.code != nullptr) {
        return;
    }
    if (method.native == nullptr && !method.is(access::Native | access::Abstract)) {
        const DecodeOptions options{.charges = fuelMeter.isOn(),
                                    .steps = inspector != nullptr && inspector->stepsThrough(*method.holder)};
        method.code = decodeMethod(*method.holder->file, *method.info, options).value_or(nullptr);
    }
    if (method.code == nullptr) {
        method.native = method.native != nullptr ? method.native : raiseWhyItCannotRun;
        method.code = decodeNativeMethod(*method.info);
    }
    method.code->hasInaccessibleHandler = hasInaccessibleHandler(method);
    // The search for a handler may throw these, and cannot stop to unwind as linking a class may ask.
    if (method.code->isOnlyInterpreted()) {
        linkPrivilegedClass(bootClass(errors::IllegalAccess));
        linkPrivilegedClass(bootClass(errors::IllegalMonitorState));
    }
    method.entry = method.code->instructions.data();
    method.frameBytes = sizeof(Frame) + (method.code->slotCount * sizeof(Slot));
    method.countdown = warmUpCount();
    for (Instruction& instruction : method.code->instructions) {
        if (instruction.op == Op::Loop) {
            instruction.loop.countdown = 2 * warmUpCount();
        }
    }
}

i32 warmUpCount() {
    // By then interpreting a method has cost about as much as compiling it will.
    constexpr u32 usual = 8000;
    constexpr u32 highest = 1 << 24;
    // Only what has run is compiled, so even -Xcomp must interpret a method once.
    if (vm.options.tiers == VmOptions::Tiers::CompileFirst) {
        return 1;
    }
    return static_cast<i32>(vm.options.compileThreshold != 0 ? std::min(vm.options.compileThreshold, highest) : usual);
}

} // namespace rebrew
