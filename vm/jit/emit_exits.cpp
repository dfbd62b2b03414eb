// The ways out to the interpreter. The code only stores the values that are in locals; tables say the rest.
#include "jit/emitter.h"
#include "jit/leave.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

// Stands for the reason in the key of a caller's frame.
constexpr auto asCaller = static_cast<Reason>(0xFF);

// Those in no block, a table can describe.
bool isInLocal(const Node* value) { return value->block != nullptr; }

} // namespace

u32 FunctionEmitter::rootOf(const Node* constant) {
    KnownObject& known = *constant->known;
    if (known.root == 0) {
        known.root = addressOf(known.group->newRoot(known.object));
    }
    return known.root;
}

ExitValue FunctionEmitter::describe(const Node* value, u32 offset, BasicType type) {
    using enum ExitValue::Source;
    switch (value->op) {
    case NodeOp::Constant: return {offset, type, Constant, value->bits};
    case NodeOp::ObjectConstant: return {offset, type, Root, rootOf(value)};
    default: return {offset, type, Virtual, value->id};
    }
}

FunctionEmitter::Spill& FunctionEmitter::spillOf(State* state, Reason reason) {
    if (const auto known = spills_.find({state, reason}); known != spills_.end()) {
        return known->second;
    }
    const Spill* caller = state->caller != nullptr ? &spillOf(state->caller, asCaller) : nullptr;
    std::vector<ExitValue> values;
    for (size_t index = 0; index < state->values.size(); index++) {
        const Node* value = state->values[index];
        if (!isInLocal(value)) {
            values.push_back(describe(value, state->slots[index], basicTypeOf(value->kind)));
        }
    }
    Spill& spill = spills_[{state, reason}];
    spill.state = state;
    spill.frame = compilation_.tables.make(ExitFrame{.caller = caller != nullptr ? caller->frame : nullptr,
                                                     .method = state->method,
                                                     .instruction = state->instruction,
                                                     .offset = state->frameOffset,
                                                     .phase = state->phase,
                                                     .values = compilation_.tables.copy(values)});
    if (reason != asCaller) {
        describeExit(spill, reason);
    }
    spillOrder_.push_back(&spill);
    return spill;
}

void FunctionEmitter::describeExit(Spill& spill, Reason reason) {
    std::vector<ExitObject> objects;
    i64 spillCount = 0;
    for (const Snapshot* snapshot = spill.state->snapshots; snapshot != nullptr; snapshot = snapshot->next) {
        std::vector<ExitValue> values;
        for (size_t index = 0; index < snapshot->cells.size(); index++) {
            const auto [offset, type] = snapshot->cells[index];
            const Node* value = snapshot->values[index];
            values.push_back(isInLocal(value) ? ExitValue{offset, type, ExitValue::Source::Spill, spillCount++}
                                              : describe(value, offset, type));
        }
        const Node& object = *snapshot->object;
        objects.push_back({object.id, object.type, static_cast<jint>(object.bits), snapshot->locks,
                           compilation_.tables.copy(values)});
    }
    std::vector<CompiledSite::Scope> scopes;
    for (const State* state = spill.state; state != nullptr && reason == Reason::Call; state = state->caller) {
        scopes.push_back({state->method, state->instruction});
    }
    Arena& tables = compilation_.tables;
    spill.exit = tables.make(Exit{{0, tables.copy(scopes)}, &compilation_, spill.frame, reason, tables.copy(objects)});
}

// A caller's spill is made before its callees', so its block lies around theirs.
void FunctionEmitter::openExits() {
    for (const Block* block : graph_.blocks) {
        block->forEachNode([this](const Node* node) {
            if (node->state != nullptr) {
                spillOf(node->state, node->reason);
            }
        });
    }
    leaveLabel_ = out_.open(BeginBlock);
    for (Spill* spill : spillOrder_) {
        spill->label = out_.open(BeginBlock);
    }
}

void FunctionEmitter::closeExits() {
    for (auto spill = spillOrder_.rbegin(); spill != spillOrder_.rend(); ++spill) {
        out_.close();
        emitSpill(**spill);
    }
    out_.close();
    saveTicks();
    out_.get(frameLocal);
    out_.get(exitLocal_);
    out_.call(helperOf<leaveCompiledCode>());
    if (compilation_.loop == nullptr && resultKind_ != Kind::Void) {
        out_.get(frameLocal);
        out_.access(loadOf(basicTypeOf(resultKind_)), sizeof(Frame));
    }
}

void FunctionEmitter::emitSpill(const Spill& spill) {
    State& state = *spill.state;
    for (size_t index = 0; index < state.values.size(); index++) {
        const Node* value = state.values[index];
        if (isInLocal(value)) {
            out_.get(frameLocal);
            push(value);
            out_.access(storeOf(basicTypeOf(value->kind)), state.frameOffset + sizeof(Frame) + state.slots[index]);
        }
    }
    if (state.fuel != nullptr) {
        out_.integer(0);
        push(state.fuel);
        out_.access(I32Store, addressOf(&execution.fuel));
    }
    if (spill.exit != nullptr) {
        const u64* next = compiledState.spills;
        for (const Snapshot* snapshot = state.snapshots; snapshot != nullptr; snapshot = snapshot->next) {
            for (const Node* value : snapshot->values) {
                if (isInLocal(value)) {
                    out_.integer(0);
                    push(value);
                    out_.access(storeOf(basicTypeOf(value->kind)), addressOf(next++));
                }
            }
        }
        out_.integer(addressOf(spill.exit));
        out_.set(exitLocal_);
    }
    out_.branch(state.caller != nullptr ? spillOf(state.caller, asCaller).label : leaveLabel_);
}

} // namespace rebrew::jit
