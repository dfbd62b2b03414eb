#include "jit/leave.h"

#include "interpreter/interpreter.h"
#include "jit/code_cache.h"
#include "runtime/allocation.h"
#include "runtime/monitors.h"

namespace rebrew::jit {

namespace {

// About two milliseconds of optimised code.
constexpr i32 ticksPerPoll = 8 << 20;

class Rebuilder {
public:
    explicit Rebuilder(const Exit& exit) : exit_(exit) {
        for (const ExitObject& object : exit.objects) {
            objects_.push_back(object.type->isArray() ? allocateArray(object.type, object.length)
                                                      : allocateObject(object.type));
        }
        for (size_t index = 0; index < objects_.size(); index++) {
            Object* object = objects_[index];
            write(&object->at<u8>(0), exit.objects[index].values);
            if (!heap.isYoung(object)) {
                cards::markRange(object, object->byteSize());
            }
            for (u32 count = 0; count < exit.objects[index].locks; count++) {
                tryEnterMonitor(*execution.thread, object);
            }
        }
    }

    void writeFrames(Frame* base) const {
        for (ExitFrame* described = exit_.frame; described != nullptr; described = described->caller) {
            Frame* frame = base->plus(static_cast<i32>(described->offset));
            if (described->caller != nullptr) {
                frame->link = Frame::linkTo(described->offset - described->caller->offset, Resume::Advance);
            }
            frame->method = described->method;
            frame->pc = described->method->entry + described->instruction;
            write(reinterpret_cast<u8*>(frame->slots()), described->values);
            for (const SlotOffset offset : deadSlotsOf(*described)) {
                frame->slots()[offset / sizeof(Slot)] = 0;
            }
        }
    }

private:
    [[nodiscard]] u64 bitsOf(const ExitValue& value) const {
        switch (value.source) {
        case ExitValue::Source::Constant: return value.payload;
        case ExitValue::Source::Root: return *pointerAt<u32>(static_cast<u32>(value.payload));
        case ExitValue::Source::Spill: return compiledState.spills[value.payload];
        case ExitValue::Source::Virtual: break;
        }
        const auto found = std::ranges::find(exit_.objects, value.payload, &ExitObject::id);
        return addressOf(objects_[found - exit_.objects.begin()]);
    }

    void write(u8* base, std::span<const ExitValue> values) const {
        for (const ExitValue& value : values) {
            const u64 bits = bitsOf(value);
            switch (shiftOf(value.type)) {
            case 0: storeUnaligned(base + value.offset, static_cast<u8>(bits)); break;
            case 1: storeUnaligned(base + value.offset, static_cast<u16>(bits)); break;
            case 2: storeUnaligned(base + value.offset, static_cast<u32>(bits)); break;
            default: storeUnaligned(base + value.offset, bits);
            }
        }
    }

    std::span<const SlotOffset> deadSlotsOf(ExitFrame& frame) const {
        if (!std::exchange(frame.knowsDeadSlots, true)) {
            const Code& code = *frame.method->code;
            const std::vector<Kind> live = code.liveSlots(frame.instruction, frame.phase);
            std::vector<SlotOffset> dead;
            std::ranges::copy_if(code.referenceSlots(frame.instruction, frame.phase), std::back_inserter(dead),
                                 [&](SlotOffset offset) { return live[offset / sizeof(Slot)] == Kind::Void; });
            frame.deadSlots = exit_.compilation->tables.copy(dead);
        }
        return frame.deadSlots;
    }

    const Exit& exit_;
    std::vector<Object*> objects_;
};

bool hasHandler(const Exit& exit) {
    return std::ranges::any_of(exit.scopes,
                               [](const auto& scope) { return scope.method->code->hasHandlerAt(scope.instruction); });
}

// Makes sure that the next compilation does not guess the same.
void noteFailure(const Exit& exit) {
    if (exit.reason == Reason::Call || exit.reason >= Reason::HoistedGuard) {
        recordOf(*exit.frame->method).noteFailure(exit.reason, exit.frame->instruction);
    } else if (exit.reason >= Reason::SmallArray) {
        recordOf(*exit.compilation->method).noteFailure(exit.reason);
    } else if (exit.reason != Reason::Profile) {
        return;
    }
    CodeCache::current().blame(*exit.compilation);
}

} // namespace

void leaveCompiledCode(Frame* frame, const Exit* exit) {
    if (execution.signal == Signal::Exception && !hasHandler(*exit)) {
        return;
    }
    Thread& thread = *execution.thread;
    Rebuilder(*exit).writeFrames(frame);
    if (execution.signal == Signal::Unwind) {
        frame->plus(static_cast<i32>(exit->distance))->link =
            Frame::linkTo(exit->distance - exit->frame->offset, Resume::Advance);
        return;
    }
    Frame* top = frame->plus(static_cast<i32>(exit->frame->offset));
    thread.top = top;
    noteFailure(*exit);
    if (exit->reason == Reason::Poll || exit->reason == Reason::Fuel) {
        execution.ticks = 0;
    }
    if (exit->reason == Reason::Poll) {
        compiledState.ticks = ticksPerPoll;
        top->pc -= exit->frame->instruction > 0 && top->pc[-1].op == Op::Loop ? 1 : 0;
    }
    if (exit->reason == Reason::Stack || reinterpret_cast<u8*>(top) + top->method->frameBytes > execution.stackLimit) {
        thread.spareStackBytes = std::max(thread.spareStackBytes, exit->compilation->stackBytes);
        execution.signal = Signal::Unwind;
    } else if (exit->compilation->loop != nullptr || !frame->hasCompiledCaller()) {
        execution.signal = Signal::Interpret;
    } else {
        execution.signal = Signal::None;
        interpret(thread);
    }
}

} // namespace rebrew::jit
