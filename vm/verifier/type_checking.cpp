// One pass over the code, which trusts the stack maps wherever it has shown that every path fits them.
#include <algorithm>

#include "verifier/stack_maps.h"
#include "verifier/walker.h"

namespace rebrew::verifier {
namespace {

class TypeChecker final : Walker {
public:
    TypeChecker(Proof& proof, ClassHierarchy& hierarchy, const MethodInfo& method) : Walker(proof, hierarchy, method) {}

    void run() {
        structure_.checkVariableRanges();
        maps_ = readStackMaps(proof_, method_, structure_, frame_);
        auto nextMap = maps_.begin();
        bool fallsIn = true;
        for (const Bytecode& bytecode : Bytecodes(method_.bytecode)) {
            proof_.location.offset = bytecode.offset();
            if (nextMap != maps_.end() && nextMap->offset == bytecode.offset()) {
                if (fallsIn) {
                    flowTo(bytecode.offset(), Edge::FallThrough);
                }
                frame_ = nextMap++->frame;
                noteNewLocals();
            } else if (!fallsIn) {
                proof_.fail({"Expecting a stack map frame"}, expectedFrame);
            }
            if (proof_.failed() || !structure_.checkOperands(bytecode)) {
                return;
            }
            step(bytecode);
            fallsIn = bytecode.fallsThrough();
        }
        if (fallsIn) {
            proof_.fail({"Control flow falls through code end"});
        }
    }

private:
    static constexpr const char* expectedFrame = "Expected stackmap frame at this location.";

    void flowTo(u32 offset, Edge edge) override {
        const auto map = std::lower_bound(maps_.begin(), maps_.end(), offset,
                                          [](const StackMap& entry, u32 key) { return entry.offset < key; });
        if (map == maps_.end() || map->offset != offset) {
            proof_.fail({"Expecting a stackmap frame at branch target ", static_cast<i32>(offset)}, expectedFrame);
            return;
        }
        constexpr const char* problems[] = {"Inconsistent stackmap frames at branch target ",
                                            "Stack map does not match the one at exception handler ",
                                            "Instruction type does not match stack map"};
        Complaint complaint{problems[static_cast<u8>(edge)], {}, {}, " (stack map)"};
        if (edge != Edge::FallThrough) {
            complaint.offset = offset;
        }
        requireFit(map->frame, complaint);
    }

    void requireFit(const Frame& target, Complaint& complaint) {
        const auto fail = [&](std::string_view reason) {
            proof_.fail({complaint.problem, complaint.offset ? concat(*complaint.offset) : ""}, reason);
        };
        if (frame_.stack.size() != target.stack.size()) {
            return fail("Current frame's stack size doesn't match stackmap.");
        }
        proof_.spend(target.size());
        for (size_t index = 0; index < target.locals.size(); index++) {
            complaint.position = {Position::Locals, index};
            proof_.requireAssignable(frame_.local(index), target.locals[index], complaint);
        }
        for (size_t index = 0; index < target.stack.size(); index++) {
            complaint.position = {Position::Stack, index};
            proof_.requireAssignable(frame_.stack[index], target.stack[index], complaint);
        }
        if (frame_.thisIsUninitialized && !target.thisIsUninitialized) {
            fail("Current frame's flags are not assignable to stack map frame's.");
        }
    }

    std::vector<StackMap> maps_;
};

} // namespace

void checkTypes(Proof& proof, ClassHierarchy& hierarchy, const MethodInfo& method) {
    TypeChecker(proof, hierarchy, method).run();
}

} // namespace rebrew::verifier
