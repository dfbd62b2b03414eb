#include "jit/adapters.h"

#include "interpreter/interpreter.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

constexpr u32 frameLocal = 0;

Kind kindOfValueType(char valueType) {
    for (const Kind kind : {Kind::Int, Kind::Long, Kind::Float, Kind::Double}) {
        if (valueTypeOf(kind) == valueType) {
            return kind;
        }
    }
    return Kind::Void;
}

// Calls visit(local, type, offset in the frame).
template <class Visit>
void forEachArgument(const Signature& signature, Visit visit) {
    u32 offset = sizeof(Frame);
    for (u32 local = 1; local + 1 < signature.size(); local++) {
        const Kind kind = kindOfValueType(signature[local]);
        visit(local, basicTypeOf(kind), offset);
        offset += slotsOf(kind) * sizeof(Slot);
    }
}

} // namespace

Assembler writeEntryToCompiled(ModuleWriter& module, const Signature& signature) {
    constexpr u32 resultLocal = 1;
    const Kind result = kindOfValueType(signature.back());
    Assembler out(module, {valueTypeOf(Kind::Int), valueTypeOf(Kind::Void)}, "to compiled");
    out.declareLocals(std::span(&result, result != Kind::Void ? 1 : 0));
    out.get(frameLocal);
    forEachArgument(signature, [&](u32 /*local*/, BasicType type, u32 offset) {
        out.get(frameLocal);
        out.access(loadOf(type), offset);
    });
    out.get(frameLocal);
    out.access(I32Load, offsetof(Frame, method));
    out.access(I32Load, offsetof(Method, directEntry));
    out.callThroughTable(signature);
    if (result != Kind::Void) {
        out.set(resultLocal);
        out.loadWord(&execution.signal);
        out.op(BrIf, 0);
        out.get(frameLocal);
        out.get(resultLocal);
        out.access(storeOf(basicTypeOf(result)), sizeof(Frame));
    }
    return out;
}

Assembler writeEntryToInterpreter(ModuleWriter& module, const Signature& signature) {
    Assembler out(module, signature, "to interpreter");
    out.declareLocals({});
    forEachArgument(signature, [&](u32 local, BasicType type, u32 offset) {
        out.get(frameLocal);
        out.get(local);
        out.access(storeOf(type), offset);
    });
    out.get(frameLocal);
    out.call(helperOf<interpretCall>());
    if (const Kind result = kindOfValueType(signature.back()); result != Kind::Void) {
        out.get(frameLocal);
        out.access(loadOf(basicTypeOf(result)), sizeof(Frame));
    }
    return out;
}

} // namespace rebrew::jit
