#include "interpreter/slow_paths.h"

#include <algorithm>

#include "interpreter/monitor_lists.h"
#include "runtime/access.h"
#include "runtime/compiler.h"
#include "runtime/dynamic_linking.h"
#include "runtime/exceptions.h"
#include "runtime/resolution.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

// Of the Java stack, as compiled code counts it, that may lie on the engine's stack at once.
constexpr std::ptrdiff_t compiledStackBudget = 64 << 10;
// Each time the interpreter and compiled code call each other, that takes more of it than their frames show.
constexpr u32 deepestCompiledDepth = 64;

Entered runCompiled(Thread& thread, CompiledEntry entry, Frame* frame) {
    if (execution.compiledDepth == deepestCompiledDepth) {
        execution.signal = Signal::Unwind;
        return Entered::NotYet;
    }
    if (execution.compiledDepth++ == 0) {
        auto* base = reinterpret_cast<u8*>(frame);
        execution.compiledStackLimit = base + std::min(execution.stackLimit - base, compiledStackBudget);
    }
    entry(frame);
    execution.compiledDepth--;
    if (execution.signal == Signal::Unwind) {
        return Entered::NotYet;
    }
    const Signal signal = std::exchange(execution.signal, Signal::None);
    if (signal == Signal::Interpret) {
        return Entered::NotYet;
    }
    thread.top = frame;
    return signal == Signal::None ? Entered::Returned : Entered::Threw;
}

bool mustUnwindForSlice() {
    if (execution.ticks <= 0 && sliceIsOver()) {
        execution.signal = Signal::Unwind;
    }
    return execution.signal == Signal::Unwind;
}

Method* select(Thread& thread, Class* receiver, Class* named, Method* resolved) {
    if (named->isInterface() && !receiver->isSubtypeOf(named)) {
        (void)thread.raise(errors::IncompatibleClassChange,
                           concat("Class ", receiver->externalName(), " does not implement the requested interface ",
                                  named->externalName()));
        return nullptr;
    }
    return selectMethod(thread, receiver, resolved).take();
}

// The top frame's handler for the pending exception, or null.
const Handler* handlerInTopFrame(Thread& thread) {
    Frame& frame = *thread.top;
    const Code& code = *frame.method->code;
    Class* from = frame.method->holder;
    u32 index = code.indexOf(frame.pc);
    // As on HotSpot, the error of a handler that is refused takes the exception's place, as if that handler had
    // thrown it. That may lead round in a circle.
    size_t refusalsLeft = code.hasInaccessibleHandler ? code.handlers.size() : 0;
    for (size_t next = 0; next < code.handlers.size();) {
        const Handler& handler = code.handlers[next++];
        if (!handler.covers(index)) {
            continue;
        }
        Class* type = refusalsLeft > 0 && handler.catchType != 0 ? knownCatchClass(from, handler.catchType) : nullptr;
        if (type != nullptr && !checkClassAccess(thread, from, type).completed()) {
            refusalsLeft--;
            index = handler.target;
            next = 0;
        } else if (catches(from, handler.catchType, thread.exception)) {
            return &handler;
        }
    }
    return nullptr;
}

} // namespace

Entered enterMethod(Thread& thread, Frame* frame) {
    Method& method = *frame->method;
    if (method.entry == nullptr) {
        ensureDecoded(method);
    }
    frame->pc = method.entry;
    thread.top = frame;
    const bool due = method.countdown < 0;
    method.countdown = std::max(method.countdown, 0);
    if (reinterpret_cast<u8*>(frame) + method.frameBytes > execution.stackLimit) {
        execution.signal = Signal::Unwind;
    }
    if (mustUnwindForSlice()) {
        return Entered::NotYet;
    }
    if (due && method.compiled == nullptr) {
        if (vm.compiler != nullptr) {
            vm.compiler->countCall(method);
        } else {
            method.countdown = warmUpCount();
        }
    }
    return method.compiled != nullptr ? runCompiled(thread, method.compiled, frame) : Entered::NotYet;
}

Entered enterLoop(Thread& thread) {
    Frame* frame = thread.top;
    Instruction::LoopHeader& loop = frame->pc->loop;
    const bool due = loop.countdown < 0;
    loop.countdown = std::max(loop.countdown, 0);
    if (mustUnwindForSlice()) {
        return Entered::NotYet;
    }
    if (due && loop.compiledEntry == 0) {
        if (vm.compiler != nullptr) {
            vm.compiler->countLoop(*frame->method, *frame->pc);
        } else {
            loop.countdown = warmUpCount();
        }
    }
    if (loop.compiledEntry == 0) {
        frame->pc++;
        return Entered::NotYet;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a Wasm function pointer is an index in the table.
    return runCompiled(thread, reinterpret_cast<CompiledEntry>(std::uintptr_t{loop.compiledEntry}), frame);
}

bool abandonFrame(Thread& thread) {
    if (thread.top->hasCompiledCaller() || thread.top->isFirst()) {
        execution.signal = Signal::Exception;
        return false;
    }
    thread.pop();
    return execution.signal != Signal::Unwind;
}

bool findHandler(Thread& thread) {
    do {
        Frame& frame = *thread.top;
        const Code& code = *frame.method->code;
        if (const Handler* handler = handlerInTopFrame(thread)) {
            frame.slots()[code.exceptionSlot / sizeof(Slot)] = slotOf(std::exchange(thread.exception, nullptr));
            frame.pc = frame.method->entry + handler->target;
            return true;
        }
        if (code.monitorList) {
            leaveListedMonitors(thread);
        }
    } while (abandonFrame(thread));
    return false;
}

Method* selectAtSite(Thread& thread, Instruction& instruction, Class* receiver) {
    CallSite& call = *instruction.call;
    for (CallSite::Receiver& seen : call.receivers) {
        if (seen.type == receiver) {
            seen.count++;
            return seen.selected;
        }
    }
    Method* selected = instruction.op == Op::InvokeVirtual ? receiver->vtable()[call.index] : nullptr;
    if (selected == nullptr || selected->is(access::Abstract)) {
        selected = select(thread, receiver, call.type, call.target);
    }
    if (selected == nullptr) {
        return nullptr;
    }
    for (CallSite::Receiver& seen : call.receivers) {
        if (seen.type == nullptr) {
            seen = {.type = receiver, .selected = selected, .count = 1};
            return selected;
        }
    }
    call.otherReceivers++;
    return selected;
}

Method* selectMember(Thread& thread, const CallSite& call, const Slot* arguments) {
    Method* method = methodOfMemberName(pointerAt<Object>(arguments[call.argumentSlots - 1]));
    const auto kind = static_cast<ReferenceKind>(call.index);
    if (kind == ReferenceKind::InvokeStatic) {
        return method;
    }
    const Object* receiver = pointerAt<Object>(arguments[0]);
    if (receiver == nullptr) {
        raiseNullPointer(thread);
        return nullptr;
    }
    const bool dispatches = kind == ReferenceKind::InvokeVirtual || kind == ReferenceKind::InvokeInterface;
    return dispatches ? select(thread, receiver->type(), method->holder, method) : method;
}

bool testType(Instruction& instruction, Class* type) {
    if (!type->isSubtypeOf(instruction.type.target)) {
        instruction.c |= type_profile::SawMismatch;
        return false;
    }
    if (instruction.type.seen != nullptr) {
        instruction.c |= type_profile::SawSeveral;
    }
    instruction.type.seen = type;
    return true;
}

void raiseNullPointer(Thread& thread) { (void)thread.raise(errors::NullPointer); }

void raiseDivisionByZero(Thread& thread) { (void)thread.raise("java/lang/ArithmeticException", "/ by zero"); }

void raiseBadIndex(Thread& thread, const ArrayBase* array, jint index) {
    if (array == nullptr) {
        raiseNullPointer(thread);
    } else {
        (void)thread.raise(errors::ArrayIndexOutOfBounds,
                           concat("Index ", index, " out of bounds for length ", array->length));
    }
}

void raiseClassCast(Thread& thread, Class* type, Class* target) {
    (void)thread.raise("java/lang/ClassCastException",
                       concat("class ", type->externalName(), " cannot be cast to class ", target->externalName(), " (",
                              describeOrigins(type, target), ")"));
}

void raiseArrayStore(Thread& thread, const Class* type) {
    (void)thread.raise(errors::ArrayStore, type->externalName());
}

} // namespace rebrew
