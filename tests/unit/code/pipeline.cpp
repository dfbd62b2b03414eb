#include "code/pipeline.h"

#include <algorithm>

#include "code/op_traits.h"
#include "support/text.h"

namespace rebrew::testing {
namespace {

// The slots as they are after `kind` is written at `offset`.
std::vector<Kind> afterWrite(std::vector<Kind> slots, SlotOffset offset, Kind kind) {
    const size_t first = offset / sizeof(Slot);
    if (kind != Kind::Void && first > 0 && slotsOf(slots[first - 1]) == 2) {
        slots[first - 1] = Kind::Void;
    }
    for (size_t half = 0; half < slotsOf(kind); half++) {
        slots.at(first + half) = half == 0 ? kind : Kind::Void;
    }
    return slots;
}

bool provides(const std::vector<Kind>& held, const std::vector<Kind>& needed) {
    for (size_t slot = 0; slot < needed.size(); slot++) {
        if (needed[slot] != Kind::Void && needed[slot] != held[slot]) {
            return false;
        }
    }
    return true;
}

const char* findFault(const Code& code, const std::vector<std::vector<Kind>>& live, u32 index) {
    const Op op = code.origins[index].op;
    const Instruction& instruction = code.instructions[index];
    const char* fault = nullptr;
    forEachRead(op, instruction, [&](SlotOffset slot, Kind kind) {
        fault = live[index].at(slot / sizeof(Slot)) == kind ? fault : "reads a slot in two kinds";
    });
    const std::vector<Kind> after = afterWrite(live[index], instruction.a, resultKindOf(op, instruction));
    const auto checkSuccessor = [&](i32 distance) {
        fault = provides(after, live.at(index + distance)) ? fault : "leaves a successor the wrong kind";
        if (distance <= 0 && code.origins[index + distance].op != Op::Loop) {
            fault = "jumps back to something other than a Loop";
        }
    };
    forEachJump(op, instruction, checkSuccessor);
    if (fallsThrough(op)) {
        checkSuccessor(1);
    }
    for (const Handler& handler : code.handlers) {
        if (handler.start <= index && index < handler.end &&
            !provides(afterWrite(live[index], code.exceptionSlot, Kind::Reference), live.at(handler.target))) {
            fault = "leaves a handler the wrong kind";
        }
    }
    const std::span<const SlotOffset> roots = code.referenceSlots(index, FramePhase::Before);
    for (size_t slot = 0; slot < code.slotCount; slot++) {
        const bool isRoot = std::binary_search(roots.begin(), roots.end(), slot * sizeof(Slot));
        if (live[index][slot] != Kind::Void && isRoot != (live[index][slot] == Kind::Reference)) {
            fault = "has a reference map that contradicts its liveness";
        }
    }
    return fault;
}

} // namespace

std::string findInconsistency(const Code& code) {
    std::vector<std::vector<Kind>> live;
    for (u32 index = 0; index < code.instructions.size(); index++) {
        live.push_back(code.liveSlots(index, FramePhase::Before));
    }
    std::vector<Kind> arguments = code.argumentKinds;
    arguments.resize(code.slotCount);
    if (!provides(arguments, live[0])) {
        return "reads a slot that nothing has written";
    }
    for (u32 index = 0; index < code.instructions.size(); index++) {
        if (const char* fault = findFault(code, live, index)) {
            return concat("@", code.origins[index].bytecodeIndex, ' ', fault);
        }
    }
    return {};
}

Outcome runPipeline(const ClassFile& file, ClassHierarchy& hierarchy) {
    Verification verification(file, std::string(file.name));
    if (verification.run(hierarchy) != Answer::Yes) {
        return {.refusal = verification.error()};
    }
    for (const MethodInfo& method : file.methods) {
        const auto code = method.bytecode.empty() ? decodeNativeMethod(method) : decodeMethod(file, method);
        if (!code) {
            return {.refusal = code.error()};
        }
        if (const std::string fault = findInconsistency(**code); !fault.empty()) {
            return {.inconsistency = concat(file.name, '.', method.name, method.descriptor, ' ', fault)};
        }
    }
    return {};
}

Outcome runPipeline(std::vector<u8> bytes) {
    const auto file = parseClassFile(std::move(bytes), {});
    LenientHierarchy hierarchy;
    return file ? runPipeline(**file, hierarchy) : Outcome{.refusal = file.error()};
}

} // namespace rebrew::testing
