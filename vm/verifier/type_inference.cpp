// Merges the frames that reach each target until none changes. The parser has inlined the subroutines.
#include <algorithm>
#include <utility>

#include "verifier/stack_maps.h"
#include "verifier/walker.h"

namespace rebrew::verifier {
namespace {

class TypeInferrer final : Walker {
public:
    TypeInferrer(Proof& proof, ClassHierarchy& hierarchy, const MethodInfo& method)
        : Walker(proof, hierarchy, method) {}

    void run() {
        findTargets();
        if (!proof_.failed()) {
            flowTo(0, Edge::FallThrough);
        }
        while (!pending_.empty() && !proof_.failed()) {
            followFrom(pending_.extract(pending_.begin()).value());
        }
    }

private:
    void findTargets() {
        isTarget_.resize(method_.bytecode.size());
        for (const Bytecode& bytecode : Bytecodes(method_.bytecode)) {
            proof_.location.offset = bytecode.offset();
            if (!proof_.spend(bytecode.length()) || !structure_.checkOperands(bytecode)) {
                return;
            }
            bytecode.forEachTarget([&](u32 target) {
                if (structure_.isInstruction(target)) {
                    isTarget_[target] = 1;
                } else {
                    proof_.fail({"Illegal target of jump or branch"});
                }
            });
        }
        for (u32 index = 0; index < method_.handlerCount(); index++) {
            isTarget_[method_.handler(index).handler] = 1;
        }
    }

    void followFrom(u32 offset) {
        frame_ = frames_[offset];
        noteNewLocals();
        proof_.spend(frame_.size());
        for (const Bytecode& bytecode : Bytecodes(method_.bytecode, offset)) {
            if (bytecode.offset() != offset && isTarget_[bytecode.offset()] != 0) {
                return flowTo(bytecode.offset(), Edge::FallThrough);
            }
            proof_.location.offset = bytecode.offset();
            step(bytecode);
            if (!bytecode.fallsThrough() || proof_.failed()) {
                return;
            }
        }
        proof_.fail({"Falling off the end of the code"});
    }

    void flowTo(u32 offset, Edge /*edge*/) override {
        const auto [known, isNew] = frames_.try_emplace(offset, frame_);
        if (isNew ? proof_.spend(stepsToKeep(frame_, method_)) : mergeInto(known->second, offset)) {
            pending_.insert(offset);
        }
    }

    // True if the target changed.
    bool mergeInto(Frame& target, u32 offset) {
        if (target.stack.size() != frame_.stack.size()) {
            return proof_.fail({"Inconsistent stack height ", frame_.stack.size(), " != ", target.stack.size()},
                               concat("Paths meet at ", offset, " with different stacks."));
        }
        bool changed = frame_.thisIsUninitialized && !std::exchange(target.thisIsUninitialized, true);
        const auto merge = [&](Type& into, Type from) {
            const Type merged = proof_.spend(1) ? proof_.types.merge(into, from) : into;
            changed |= std::exchange(into, merged) != merged;
        };
        for (size_t index = 0; index < target.locals.size(); index++) {
            merge(target.locals[index], frame_.local(index));
        }
        for (size_t index = 0; index < target.stack.size(); index++) {
            const Type before = target.stack[index];
            merge(target.stack[index], frame_.stack[index]);
            if (target.stack[index] == Type::Top) {
                return proof_.failMismatch(frame_.stack[index], proof_.types.describe(before),
                                           {"Mismatched stack types at ", {Position::Stack, index}, offset});
            }
        }
        return changed;
    }

    std::vector<u8> isTarget_;
    std::map<u32, Frame> frames_;
    std::set<u32> pending_;
};

} // namespace

void inferTypes(Proof& proof, ClassHierarchy& hierarchy, const MethodInfo& method) {
    TypeInferrer(proof, hierarchy, method).run();
}

} // namespace rebrew::verifier
