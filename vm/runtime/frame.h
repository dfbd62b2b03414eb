#pragma once

#include "runtime/class.h"

namespace rebrew {

// A call in compiled code. The frames that it stands for are not written to the stack, but their room is kept.
struct CompiledSite {
    struct Scope {
        Method* method;
        // The call, in the method's register form.
        u32 instruction;
    };

    // In bytes, from the compiled method's own frame to the callee's.
    u32 distance;
    // The innermost inlined method comes first, and the compiled one last.
    std::span<const Scope> scopes;
};

// What a caller does when its callee returns.
enum class Resume : u8 {
    // Takes the result, and goes on to the next instruction.
    Advance = 0,
    // Runs its instruction again. The callee was the VM's doing, and has no result.
    Retry = 2,
};

// The header of a frame; the slots follow. A stack holds no pointer into itself, so it can move.
struct alignas(4) Frame {
    // `link` is either a CompiledSite's address plus this bit,
    static constexpr u32 compiledCaller = 1;
    // or the distance in bytes to the caller's frame, shifted by this, plus a Resume, plus the number
    // (up to 2) of young collections that the callers have been through, times `ageUnit`.
    // The distance is 0 in a thread's first frame.
    static constexpr u32 distanceShift = 4;
    static constexpr u32 ageUnit = 4;

    // Always written by the caller. It is all that a running compiled method's frame holds.
    u32 link;
    // Null only in a top frame through which compiled code calls the runtime.
    [[gnu::packed]] Method* method;
    // The instruction that is running, or is next.
    [[gnu::packed]] Instruction* pc;

    static constexpr u32 linkTo(u32 distance, Resume resume) {
        return (distance << distanceShift) | static_cast<u32>(resume);
    }

    Slot* slots() { return reinterpret_cast<Slot*>(this + 1); }
    Frame* plus(i32 bytes) { return reinterpret_cast<Frame*>(reinterpret_cast<u8*>(this) + bytes); }
    [[nodiscard]] bool hasCompiledCaller() const { return (link & compiledCaller) != 0; }
    [[nodiscard]] const CompiledSite* callerSite() const { return pointerAt<CompiledSite>(link - compiledCaller); }
    // These require an interpreted caller, or none.
    [[nodiscard]] Resume resume() const { return static_cast<Resume>(link & static_cast<u32>(Resume::Retry)); }
    [[nodiscard]] bool isFirst() const { return link >> distanceShift == 0; }
    Frame* caller() { return plus(-static_cast<i32>(link >> distanceShift)); }
};

// One method's activation, whether it is interpreted, compiled or inlined.
struct Activation {
    Method* method;
    u32 instruction;

    [[nodiscard]] u32 bytecodeIndex() const { return method->code->origins[instruction].bytecodeIndex; }
};

// Calls `visit(Activation)` from the top frame down, until it returns false. Nothing is unwound.
template <class Visit>
void walkStack(Frame* top, Visit visit) {
    for (Frame* frame = top; frame != nullptr; frame = frame->isFirst() ? nullptr : frame->caller()) {
        if (frame->method != nullptr &&
            !visit(Activation{frame->method, static_cast<u32>(frame->pc - frame->method->entry)})) {
            return;
        }
        while (frame->hasCompiledCaller()) {
            const CompiledSite& site = *frame->callerSite();
            for (const CompiledSite::Scope& scope : site.scopes) {
                if (!visit(Activation{scope.method, scope.instruction})) {
                    return;
                }
            }
            frame = frame->plus(-static_cast<i32>(site.distance));
        }
    }
}

// Whether security checks and caller-sensitive methods look past it: reflection's and method handles' own frames.
bool isCallPlumbing(const Method& method);

} // namespace rebrew
