// The loop. It keeps only `frame` and `pc` in locals. SAVE writes them back before anything that may
// throw, block, walk the stack or push a frame, and `resume` reads them again, since the stack may have
// moved. Every jump inside the loop goes forward, so that Wasm can express it directly.
#include "interpreter/interpreter.h"

#include <algorithm>

#include "code/arithmetic.h"
#include "interpreter/monitor_lists.h"
#include "interpreter/slow_paths.h"
#include "runtime/allocation.h"
#include "runtime/dynamic_linking.h"
#include "runtime/inspector.h"
#include "runtime/monitors.h"

namespace rebrew {
namespace {

using namespace arithmetic;

template <class T>
[[gnu::always_inline]] inline T get(Frame* frame, SlotOffset offset) {
    const u8* slot = reinterpret_cast<u8*>(frame->slots()) + offset;
    if constexpr (std::is_pointer_v<T>) {
        return pointerAt<std::remove_pointer_t<T>>(loadUnaligned<u32>(slot));
    } else {
        return loadUnaligned<T>(slot);
    }
}

template <class T>
[[gnu::always_inline]] inline void set(Frame* frame, SlotOffset offset, T value) {
    u8* slot = reinterpret_cast<u8*>(frame->slots()) + offset;
    if constexpr (std::is_pointer_v<T>) {
        storeUnaligned(slot, addressOf(value));
    } else {
        storeUnaligned(slot, value);
    }
}

[[gnu::always_inline]] inline Instruction* branch(Instruction* pc, bool taken) {
    if (taken) {
        pc->branch.taken.raise();
        return pc + pc->branch.offset;
    }
    pc->branch.notTaken.raise();
    return pc + 1;
}

[[gnu::always_inline]] inline Instruction* take(Instruction* pc, SwitchTable::Case& chosen) {
    chosen.taken.raise();
    return pc + chosen.offset;
}

SwitchTable::Case& tableCase(SwitchTable& table, jint key) {
    const u32 index = static_cast<u32>(key) - static_cast<u32>(table.cases.front().key);
    return index < table.cases.size() ? table.cases[index] : table.otherwise;
}

SwitchTable::Case& lookUpCase(SwitchTable& table, jint key) {
    const auto found = std::ranges::lower_bound(table.cases, key, {}, &SwitchTable::Case::key);
    return found != table.cases.end() && found->key == key ? *found : table.otherwise;
}

// Lays the call's arguments where the callee's frame goes.
[[gnu::always_inline]] inline Frame* passArguments(Frame* frame, const CallSite& call) {
    const u32 distance = frame->method->frameBytes;
    Frame* next = frame->plus(static_cast<i32>(distance));
    next->link = Frame::linkTo(distance, Resume::Advance);
#pragma clang loop unroll(disable) vectorize(disable)
    for (u32 index = 0; index < call.argumentSlots; index++) {
        next->slots()[index] = get<Slot>(frame, call.arguments[index]);
    }
    return next;
}

[[gnu::noinline]] Result<ArrayBase*> allocateMultiArray(Thread& thread, Frame* frame, const CallSite& call) {
    const auto* lengths = reinterpret_cast<const jint*>(passArguments(frame, call)->slots());
    return newMultiArray(thread, call.type, {lengths, call.argumentSlots});
}

ArrayBase* allocateSmallArray(Class* arrayClass, jint length) {
    constexpr u32 longestSmallArray = 1024;
    if (static_cast<u32>(length) > longestSmallArray) {
        return nullptr;
    }
    const auto bytes = static_cast<u32>(ArrayBase::bytesFor(length, arrayClass->elementShift));
    auto* array = static_cast<ArrayBase*>(heap.allocateFast(arrayClass, bytes));
    if (array != nullptr) {
        array->length = length;
    }
    return array;
}

// Hands the result in the top frame's first slots to its caller. False when that is not the interpreter's to do.
bool returnToCaller(Thread& thread) {
    Frame* callee = thread.top;
    if (callee->hasCompiledCaller() || callee->isFirst()) {
        return false;
    }
    thread.pop();
    if (callee->resume() == Resume::Advance) {
        const Instruction& call = *thread.top->pc++;
        const u32 slots = call.op == Op::Native ? 2 : slotsOf(call.call->resultKind);
        if (slots == 1) {
            set(thread.top, call.a, get<u32>(callee, 0));
        } else if (slots == 2) {
            set(thread.top, call.a, get<u64>(callee, 0));
        }
    }
    return true;
}

// False when the interpreter must return.
bool carryOn(Thread& thread, Entered entered) {
    return entered == Entered::NotYet || (entered == Entered::Returned ? returnToCaller(thread) : abandonFrame(thread));
}

} // namespace

#define A(Type) get<Type>(frame, pc->a)
#define B(Type) get<Type>(frame, pc->b)
#define C(Type) get<Type>(frame, pc->c)
#define VALUE(kind) Value<Kind::kind>
#define SAVE() (frame->pc = pc, thread.top = frame)
#define JUMP(target)                                                                                                   \
    {                                                                                                                  \
        pc = (target);                                                                                                 \
        op = pc->op;                                                                                                   \
        continue;                                                                                                      \
    }
#define NEXT() JUMP(pc + 1)
#define YIELD(value)                                                                                                   \
    {                                                                                                                  \
        set(frame, pc->a, value);                                                                                      \
        NEXT()                                                                                                         \
    }
// For a call of the runtime, which gives a Result.
#define CALL(...)                                                                                                      \
    __extension__({                                                                                                    \
        SAVE();                                                                                                        \
        auto called = (__VA_ARGS__);                                                                                   \
        if (!called.completed()) {                                                                                     \
            goto resume;                                                                                               \
        }                                                                                                              \
        called.take();                                                                                                 \
    })
#define RAISE(raiser, ...)                                                                                             \
    {                                                                                                                  \
        SAVE();                                                                                                        \
        raiser(thread __VA_OPT__(, ) __VA_ARGS__);                                                                     \
        goto resume;                                                                                                   \
    }
#define NON_NULL(slot)                                                                                                 \
    __extension__({                                                                                                    \
        auto* checked = get<Object*>(frame, slot);                                                                     \
        if (checked == nullptr) [[unlikely]] {                                                                         \
            goto nullPointer;                                                                                          \
        }                                                                                                              \
        checked;                                                                                                       \
    })
#define ELEMENT(Type)                                                                                                  \
    (*__extension__({                                                                                                  \
        auto* array = B(Array<Type>*);                                                                                 \
        const u32 index = C(u32);                                                                                      \
        if (array == nullptr || index >= static_cast<u32>(array->length)) [[unlikely]] {                               \
            goto badIndex;                                                                                             \
        }                                                                                                              \
        array->data() + index;                                                                                         \
    }))
#define RETURN(Bits, ...)                                                                                              \
    {                                                                                                                  \
        __VA_OPT__(const Bits result = __VA_ARGS__;)                                                                   \
        if ((frame->link & (Frame::compiledCaller | static_cast<u32>(Resume::Retry))) != 0) [[unlikely]] {             \
            __VA_OPT__(set(frame, 0, result);)                                                                         \
            thread.top = frame;                                                                                        \
            entered = Entered::Returned;                                                                               \
            goto settle;                                                                                               \
        }                                                                                                              \
        frame = frame->caller();                                                                                       \
        pc = frame->pc;                                                                                                \
        __VA_OPT__(set(frame, pc->a, result);)                                                                         \
        NEXT()                                                                                                         \
    }

// NOLINTNEXTLINE(readability-function-size, readability-function-cognitive-complexity)
void interpret(Thread& thread) {
    while (execution.signal != Signal::Unwind && (thread.exception == nullptr || findHandler(thread))) {
        Frame* frame = thread.top;
        Instruction* pc = frame->pc;
        Op op = pc->op;
        Entered entered;
        for (;;) {
            Frame* next;
            Method* callee;
            switch (op) {
            case Op::Link: op = CALL(linkInstruction(thread, *frame->method, *pc)); continue;
            case Op::Loop:
                if ((--execution.ticks | --pc->loop.countdown) < 0) [[unlikely]] {
                    SAVE();
                    entered = enterLoop(thread);
                    goto settle;
                }
                NEXT()

            case Op::Charge:
                if (execution.fuel < 0 && pc->c != 0) [[unlikely]] {
                    CALL(Result<>(Thread::unwind()));
                }
                execution.fuel = subtract(execution.fuel, pc->immediate);
                NEXT()

            case Op::Step: CALL(inspector->step(thread)); NEXT()
            case Op::Goto: JUMP(pc + pc->branch.offset)
            case Op::IfNull: JUMP(branch(pc, A(u32) == 0))
            case Op::IfNotNull: JUMP(branch(pc, A(u32) != 0))
            case Op::IfSame: JUMP(branch(pc, A(u32) == B(u32)))
            case Op::IfNotSame: JUMP(branch(pc, A(u32) != B(u32)))
#define X(name, OPERATOR)                                                                                              \
    case Op::If##name: JUMP(branch(pc, A(jint) OPERATOR B(jint)))                                                      \
    case Op::If##name##Immediate: JUMP(branch(pc, A(jint) OPERATOR static_cast<i16>(pc->b)))
                REBREW_CONDITIONS(X)
#undef X
            case Op::TableSwitch: JUMP(take(pc, tableCase(*pc->table, A(jint))))
            case Op::LookupSwitch: JUMP(take(pc, lookUpCase(*pc->table, A(jint))))

            case Op::MoveInt:
            case Op::MoveFloat:
            case Op::MoveReference: YIELD(B(u32))
            case Op::MoveLong:
            case Op::MoveDouble: YIELD(B(u64))
            case Op::ConstantInt:
            case Op::ConstantFloat: YIELD(pc->immediate)
            case Op::ConstantLong:
            case Op::ConstantDouble: YIELD(pc->wide)
            case Op::ConstantReference: YIELD(u32{0})

#define X(name, result, left, right, function)                                                                         \
    case Op::name: YIELD(function(B(VALUE(left)), C(VALUE(right))))
                REBREW_INT_OPERATIONS(X)
                REBREW_BINARY_OPERATIONS(X)
#undef X
#define X(name, result, left, right, function)                                                                         \
    case Op::name##Immediate: YIELD(function(B(jint), pc->immediate))
                REBREW_INT_OPERATIONS(X)
#undef X
#define X(name, result, left, right, function)                                                                         \
    case Op::name:                                                                                                     \
        if (C(VALUE(right)) == 0) [[unlikely]]                                                                         \
            RAISE(raiseDivisionByZero)                                                                                 \
        YIELD(function(B(VALUE(left)), C(VALUE(right))))
                REBREW_DIVISIONS(X)
#undef X
#define X(name, result, operand, function)                                                                             \
    case Op::name: YIELD(static_cast<VALUE(result)>(function(B(VALUE(operand)))))
                REBREW_UNARY_OPERATIONS(X)
#undef X

#define STORED(name, kind, Type)                                                                                       \
    (Op::Store##name == Op::StoreBoolean ? static_cast<Type>(A(jint) & 1) : static_cast<Type>(A(VALUE(kind))))
#define X(name, kind, Type)                                                                                            \
    case Op::GetField##name: YIELD(static_cast<VALUE(kind)>(NON_NULL(pc->b)->at<Type>(pc->offset)))                    \
    case Op::PutField##name: NON_NULL(pc->b)->at<Type>(pc->offset) = STORED(name, kind, Type); NEXT()                  \
    case Op::GetStatic##name: YIELD(static_cast<VALUE(kind)>(*static_cast<Type*>(pc->address)))                        \
    case Op::PutStatic##name: *static_cast<Type*>(pc->address) = STORED(name, kind, Type); NEXT()                      \
    case Op::Load##name: YIELD(static_cast<VALUE(kind)>(ELEMENT(Type)))                                                \
    case Op::Store##name: {                                                                                            \
        Type& element = ELEMENT(Type);                                                                                 \
        const bool isBoolean =                                                                                         \
            Op::Store##name == Op::StoreByte && B(Object*)->type()->basicType == BasicType::Boolean;                   \
        element = isBoolean ? STORED(Boolean, kind, Type) : STORED(name, kind, Type);                                  \
        NEXT()                                                                                                         \
    }
                REBREW_PRIMITIVE_TYPES(X)
#undef X
            case Op::GetFieldReference: YIELD(NON_NULL(pc->b)->at<u32>(pc->offset))
            case Op::PutFieldReference: NON_NULL(pc->b)->at<Ref<>>(pc->offset) = A(Object*); NEXT()
            case Op::LoadConstant:
            case Op::GetStaticReference: YIELD(*static_cast<u32*>(pc->address))
            case Op::PutStaticReference: *static_cast<Ref<>*>(pc->address) = A(Object*); NEXT()
            case Op::LoadReference: YIELD(ELEMENT(u32))
            case Op::StoreReference: {
                Ref<>& element = ELEMENT(Ref<>);
                auto* value = A(Object*);
                if (value != nullptr && !value->type()->isSubtypeOf(B(Object*)->type()->component)) [[unlikely]] {
                    RAISE(raiseArrayStore, value->type())
                }
                element = value;
                NEXT()
            }
            case Op::ArrayLength: YIELD(static_cast<ArrayBase*>(NON_NULL(pc->b))->length)
            case Op::LoadOwnClass: YIELD(frame->method->holder->mirror())

            case Op::New: {
                Class* type = pc->type.target;
                Object* object = heap.allocateFast(type, type->instanceBytes);
                YIELD(object != nullptr ? object : CALL(newObjectSlowly(type)))
            }
            case Op::NewArray: {
                ArrayBase* array = allocateSmallArray(pc->type.target, B(jint));
                YIELD(array != nullptr ? array : CALL(newArraySlowly(thread, pc->type.target, B(jint))))
            }
            case Op::NewMultiArray: YIELD(CALL(allocateMultiArray(thread, frame, *pc->call)))

            case Op::CheckCast: {
                const auto* object = A(Object*);
                if (object == nullptr) {
                    pc->c |= type_profile::SawNull;
                } else if (object->type() != pc->type.seen && !testType(*pc, object->type())) [[unlikely]] {
                    RAISE(raiseClassCast, object->type(), pc->type.target)
                }
                NEXT()
            }
            case Op::InstanceOf: {
                const auto* object = B(Object*);
                if (object == nullptr) {
                    pc->c |= type_profile::SawNull;
                    YIELD(0)
                }
                YIELD(static_cast<jint>(object->type() == pc->type.seen || testType(*pc, object->type())))
            }

            case Op::MonitorEnter: {
                Object* object = NON_NULL(pc->a);
                if (object->word == 0) {
                    object->word = execution.lockWord;
                } else {
                    CALL(enterMonitor(thread, object));
                }
                NEXT()
            }
            case Op::MonitorExit: {
                Object* object = NON_NULL(pc->a);
                if (object->word == execution.lockWord) {
                    object->word = 0;
                } else {
                    CALL(exitMonitor(thread, object));
                }
                NEXT()
            }
            case Op::TrackMonitor: CALL(trackMonitor(thread)); NEXT()
            case Op::Throw:
                thread.exception = NON_NULL(pc->a);
                SAVE();
                goto resume;
            case Op::Native:
                SAVE();
                if (!callNative(thread, frame)) [[unlikely]] {
                    goto resume;
                }
                NEXT()

            case Op::ReturnVoid: RETURN(void)
            case Op::ReturnInt:
            case Op::ReturnFloat:
            case Op::ReturnReference: RETURN(u32, A(u32))
            case Op::ReturnLong:
            case Op::ReturnDouble: RETURN(u64, A(u64))

            case Op::InvokeObjectConstructor: {
                auto* object = get<Object*>(frame, pc->call->arguments[0]);
                if (object->shape->finalizable) [[unlikely]] {
                    heap.registerFinalizable(object);
                }
                NEXT()
            }
            case Op::InvokeSpecial: NON_NULL(pc->call->arguments[0]); [[fallthrough]];
            case Op::InvokeStatic: callee = pc->call->target; break;
            case Op::InvokeVirtual:
            case Op::InvokeInterface: {
                Class* type = NON_NULL(pc->call->arguments[0])->type();
                CallSite::Receiver& first = pc->call->receivers[0];
                if (first.type == type) [[likely]] {
                    first.count++;
                    callee = first.selected;
                    break;
                }
                SAVE();
                callee = selectAtSite(thread, *pc, type);
                if (callee == nullptr) {
                    goto resume;
                }
                break;
            }
            case Op::InvokeHandle: NON_NULL(pc->call->arguments[0]); [[fallthrough]];
            case Op::InvokeDynamic:
                if (const auto* appendix = static_cast<const Slot*>(pc->call->appendix)) {
                    frame->plus(static_cast<i32>(frame->method->frameBytes))->slots()[pc->call->argumentSlots] =
                        *appendix;
                }
                callee = pc->call->target;
                break;
            case Op::InvokeBasic: callee = methodOfHandle(NON_NULL(pc->call->arguments[0])); break;
            case Op::InvokeMember:
                SAVE();
                callee = selectMember(thread, *pc->call, passArguments(frame, *pc->call)->slots());
                if (callee == nullptr) {
                    goto resume;
                }
                break;
            }

            frame->pc = pc;
            next = passArguments(frame, *pc->call);
            next->method = callee;
            if ((--execution.ticks | --callee->countdown) < 0 ||
                reinterpret_cast<u8*>(next) + callee->frameBytes > execution.stackLimit) [[unlikely]] {
                entered = enterMethod(thread, next);
                goto settle;
            }
            frame = next;
            JUMP(callee->entry)
        }

    nullPointer:
        RAISE(raiseNullPointer)
    badIndex:
        RAISE(raiseBadIndex, B(ArrayBase*), C(jint))
    settle:
        if (!carryOn(thread, entered)) {
            return;
        }
    resume:;
    }
}

void interpretCall(Frame* frame) {
    Thread& thread = *execution.thread;
    const Method& method = *frame->method;
    if (method.native != nullptr && method.entry != nullptr && method.entry->op == Op::Native &&
        reinterpret_cast<u8*>(frame) + method.frameBytes <= execution.stackLimit) {
        frame->pc = method.entry;
        thread.top = frame;
        if (!callNative(thread, frame)) {
            interpret(thread);
        }
        return;
    }
    execution.ticks--;
    frame->method->countdown--;
    if (carryOn(thread, enterMethod(thread, frame))) {
        interpret(thread);
    }
}

} // namespace rebrew
