#include "inspection/place.h"

#include <algorithm>
#include <set>

#include "classfile/descriptor.h"
#include "runtime/inspector.h"

namespace rebrew {
namespace {

void applyStore(const Bytecode& bytecode, std::vector<Kind>& kinds) {
    const u32 local = bytecode.local();
    const Kind kind = kindOfOperand(bytecode.info().popped[0]);
    if (local > 0 && slotsOf(kinds[local - 1]) == 2) {
        kinds[local - 1] = Kind::Void;
    }
    kinds[local + slotsOf(kind) - 1] = Kind::Void;
    kinds[local] = kind;
}

std::map<u32, std::vector<Kind>> findLocalKinds(const Method& method) {
    const MethodInfo& info = *method.info;
    std::map<u32, std::vector<Kind>> before;
    std::set<u32> pending;
    const auto flowTo = [&](u32 offset, const std::vector<Kind>& kinds) {
        auto [known, changed] = before.try_emplace(offset, kinds);
        for (size_t local = 0; local < kinds.size(); local++) {
            if (known->second[local] != kinds[local] && known->second[local] != Kind::Void) {
                known->second[local] = Kind::Void;
                changed = true;
            }
        }
        if (changed) {
            pending.insert(offset);
        }
    };
    std::vector<Kind> kinds = method.code->argumentKinds;
    kinds.resize(method.code->localCount);
    for (flowTo(0, kinds); !pending.empty();) {
        const Bytecode bytecode(info.bytecode, pending.extract(pending.begin()).value());
        kinds = before[bytecode.offset()];
        for (u32 index = 0; index < info.handlerCount(); index++) {
            const ExceptionTableEntry entry = info.handler(index);
            if (entry.start <= bytecode.offset() && bytecode.offset() < entry.end) {
                flowTo(entry.handler, kinds);
            }
        }
        if (bytecode.isStore()) {
            applyStore(bytecode, kinds);
        }
        bytecode.forEachTarget([&](u32 target) { flowTo(target, kinds); });
        if (bytecode.fallsThrough()) {
            flowTo(bytecode.nextOffset(), kinds);
        }
    }
    return before;
}

// A loop that lies wholly on one line starts that line again with each turn.
std::vector<bool> findLineStarts(const Method& method) {
    std::vector<bool> starts(method.info->bytecode.size());
    u32 lineStart = 0;
    int lastLine = -1;
    for (const Bytecode& bytecode : Bytecodes(method.info->bytecode)) {
        const int line = method.holder->file->lineNumber(*method.info, bytecode.offset());
        if (line != std::exchange(lastLine, line) || bytecode.offset() == 0) {
            lineStart = bytecode.offset();
            starts[lineStart] = true;
        }
        bytecode.forEachTarget([&](u32 target) {
            if (lineStart <= target && target <= bytecode.offset()) {
                starts[target] = true;
            }
        });
    }
    return starts;
}

bool leavesHeapAlone(Opcode opcode) {
    return opcode <= Opcode::sipush ||
           (isBetween(opcode, Opcode::iload, Opcode::astore_3) && opcode != Opcode::aaload) ||
           isBetween(opcode, Opcode::pop, Opcode::lookupswitch) || opcode == Opcode::arraylength ||
           opcode == Opcode::ifnull || opcode == Opcode::ifnonnull;
}

BasicType typeOfKind(Kind kind) {
    switch (kind) {
    case Kind::Int: return BasicType::Int;
    case Kind::Long: return BasicType::Long;
    case Kind::Float: return BasicType::Float;
    case Kind::Double: return BasicType::Double;
    default: return BasicType::Reference;
    }
}

} // namespace

const Place& Places::at(const Method& method, u32 instruction, FramePhase phase) {
    const auto [known, isNew] = places_[static_cast<size_t>(phase)].try_emplace(method.entry + instruction);
    Place& place = known->second;
    if (isNew) {
        place.method = &method;
        place.offset = method.code->origins[instruction].bytecodeIndex;
        place.line = method.holder->file->lineNumber(*method.info, place.offset);
        if (method.native == nullptr && inspector->stepsThrough(*method.holder)) {
            describe(place, instruction, phase);
        }
    }
    return place;
}

void Places::describe(Place& place, u32 instruction, FramePhase phase) {
    const Method& method = *place.method;
    const ClassFile& file = *method.holder->file;
    if (!outlines_.contains(&method)) {
        outlines_.emplace(&method, Outline{{file.pool, *method.info}, findLocalKinds(method), findLineStarts(method)});
    }
    const Outline& outline = outlines_.at(&method);
    place.startsLine = outline.startsLine[place.offset];
    place.leavesHeapAlone = leavesHeapAlone(Bytecode(method.info->bytecode, place.offset).opcode());
    for (u32 index = 0; index < method.info->handlerCount(); index++) {
        place.startsHandler |= method.info->handler(index).handler == place.offset;
    }
    if (!outline.locals.contains(place.offset)) {
        return;
    }

    // Any other slot may hold an address from before the last collection.
    const std::span<const SlotOffset> references = method.code->referenceSlots(instruction, phase);
    const auto add = [&](u32 slot, Kind kind, NameAndType declared) {
        if (kind != Kind::Void && (kind != Kind::Reference || std::ranges::contains(references, slot * sizeof(Slot)))) {
            const bool isDeclared = !declared.descriptor.empty() && kindOfDescriptor(declared.descriptor) == kind;
            place.variables.push_back(
                {slot, isDeclared ? basicTypeOf(declared.descriptor[0]) : typeOfKind(kind), declared.name});
        }
    };
    const std::vector<Kind>& locals = outline.locals.at(place.offset);
    for (u32 slot = 0; slot < locals.size(); slot++) {
        add(slot, locals[slot], file.localVariable(*method.info, slot, place.offset));
    }
    place.localCount = static_cast<u32>(place.variables.size());

    const std::vector<OperandStacks::Entry> stack = outline.stacks.before(place.offset).stack;
    const size_t passed = phase == FramePhase::InCall ? method.entry[instruction].call->argumentSlots : 0;
    for (size_t depth = 0; depth + passed < stack.size(); depth++) {
        add(static_cast<u32>((method.code->exceptionSlot / sizeof(Slot)) + depth), stack[depth].kind, {});
    }
}

} // namespace rebrew
