#include "verifier/walker.h"

#include <utility>

namespace rebrew::verifier {

Walker::Walker(Proof& proof, ClassHierarchy& hierarchy, const MethodInfo& method)
    : proof_(proof), method_(method), structure_(proof, method), frame_(entryFrame(proof, method)),
      rules_(proof, hierarchy, method, frame_), versionsSeenByHandlers_(method.handlerCount()) {
    proof.location.offset = 0;
}

void Walker::step(const Bytecode& bytecode) {
    flowToHandlers(bytecode.offset());
    const bool thisWasUninitialized = frame_.thisIsUninitialized;
    const bool changesLocals = rules_.apply(bytecode);
    localsVersion_ += changesLocals ? 1 : 0;
    // A constructor that throws may have done any part of its work. Its object must fit the handler
    // both as initialised and as not, which leaves it unusable there.
    if (changesLocals && bytecode.opcode() == Opcode::invokespecial) {
        const bool thisIsUninitialized = std::exchange(frame_.thisIsUninitialized, thisWasUninitialized);
        flowToHandlers(bytecode.offset());
        frame_.thisIsUninitialized = thisIsUninitialized;
    }
    bytecode.forEachTarget([&](u32 target) {
        if (proof_.spend(1 + frame_.size() + (method_.maxLocals / 16))) {
            flowTo(target, Edge::Branch);
        }
    });
}

void Walker::flowToHandlers(u32 offset) {
    for (u32 index = 0; index < method_.handlerCount() && proof_.spend(1); index++) {
        const ExceptionTableEntry entry = method_.handler(index);
        if (offset < entry.start || offset >= entry.end) {
            continue;
        }
        // This share is for the method's liveness, which merges whole frames at each handler in reach.
        proof_.spend(2 + (method_.maxLocals / 16));
        if (std::exchange(versionsSeenByHandlers_[index], localsVersion_) == localsVersion_) {
            continue;
        }
        if (method_.maxStack == 0) {
            proof_.fail({"Operand stack overflow"}, "Exceeded max stack size.");
        }
        proof_.spend(frame_.locals.size());
        handlerStack_.assign(1, structure_.caughtType(index));
        frame_.stack.swap(handlerStack_);
        flowTo(entry.handler, Edge::Handler);
        frame_.stack.swap(handlerStack_);
    }
}

} // namespace rebrew::verifier
