// Branches, switches, returns and throws.
#include "jit/builder.h"
#include "runtime/exceptions.h"

namespace rebrew::jit {

using enum Wasm;

Node* Builder::conditionOf(const Instruction& instruction) {
    Node* left = read(instruction.a);
    const auto negated = [this](Node* condition) { return operation(I32Eq, condition, 0); };
    const auto compare = [&](Op op, Node* right) {
        switch (op) {
        case Op::IfEqual: return operation(I32Eq, left, right);
        case Op::IfNotEqual: return negated(operation(I32Eq, left, right));
        case Op::IfLess: return operation(I32LtS, left, right);
        case Op::IfGreaterOrEqual: return negated(operation(I32LtS, left, right));
        case Op::IfGreater: return operation(I32LtS, right, left);
        default: return negated(operation(I32LtS, right, left));
        }
    };
    switch (instruction.op) {
    case Op::IfNull: return negated(left);
    case Op::IfSame: return compare(Op::IfEqual, read(instruction.b));
    case Op::IfNotSame: return compare(Op::IfNotEqual, read(instruction.b));
#define X(name, ...)                                                                                                   \
    case Op::If##name: return compare(Op::If##name, read(instruction.b));                                              \
    case Op::If##name##Immediate: return compare(Op::If##name, graph_.integer(static_cast<i16>(instruction.b)));
        REBREW_CONDITIONS(X)
#undef X
    default: return left;
    }
}

void Builder::translateBranch(const Instruction& instruction) {
    Scope& scope = *scope_;
    const Instruction::Branch& branch = instruction.branch;
    const u32 target = scope.index + branch.offset;
    const u32 next = scope.index + 1;
    const float taken = scope.flow.weightOf(branch.taken, target);
    const float notTaken = scope.flow.weightOf(branch.notTaken, next);
    if (taken == 0 && notTaken == 0) {
        return exit(state(), Reason::Profile);
    }
    Node* condition = conditionOf(instruction);
    if (taken == 0 || notTaken == 0) {
        const bool jumps = taken != 0;
        if (simplifier_.truthOf(condition) == !jumps) {
            return exit(state(), Reason::Profile);
        }
        guard(condition, jumps, Reason::Profile);
        return takeEdge(here(), jumps ? branch.taken : branch.notTaken, jumps ? target : next);
    }
    auto [holds, fails] = split(condition, taken / (taken + notTaken));
    takeEdge(std::move(holds), branch.taken, target);
    takeEdge(std::move(fails), branch.notTaken, next);
}

// When a loop's own code is the first to leave it, the profile must hear of that.
void Builder::takeEdge(Path path, const Tally& tally, u32 target) {
    if (path.block == nullptr) {
        return;
    }
    const ControlFlow& flow = scope_->flow;
    if (tally.value == 0 && !flow.blocks[flow.blockAt(target)].isInRegion) {
        simplifier_.resume(path.block);
        Node* address = graph_.address(&tally);
        Node* raised = operation(I32Or, load(Place::Unknown, BasicType::Char, address, 0), 1);
        Node* update = graph_.newNode(NodeOp::Store, Kind::Void, {address, raised});
        update->element = BasicType::Char;
        add(update);
    }
    jump(*scope_, std::move(path), target);
}

float Builder::weightOf(const SwitchTable::Case& chosen) const {
    return scope_->flow.weightOf(chosen.taken, scope_->index + chosen.offset);
}

void Builder::takeCase(Path path, const SwitchTable::Case& chosen) {
    if (path.block != nullptr && weightOf(chosen) == 0) {
        simplifier_.resume(path.block);
        return exit(path.state, Reason::Profile);
    }
    takeEdge(std::move(path), chosen.taken, scope_->index + chosen.offset);
}

void Builder::translateSwitch(const Instruction& instruction) {
    state();
    switchBySearch(read(instruction.a), instruction.table->cases, instruction.table->otherwise);
}

void Builder::switchBySearch(Node* key, std::span<const SwitchTable::Case> cases, const SwitchTable::Case& otherwise) {
    constexpr i64 keysForEachCase = 4;
    constexpr std::ptrdiff_t mostComparisons = 3;
    const auto total = [&](std::span<const SwitchTable::Case> some) {
        float sum = 0;
        std::ranges::for_each(some, [&](const SwitchTable::Case& entry) { sum += weightOf(entry); });
        return sum;
    };
    // Where the default is an exit too, it stands for the cases that are.
    const auto matters = [&](const SwitchTable::Case& entry) { return weightOf(entry) + weightOf(otherwise) != 0; };
    float remaining = total(cases) + weightOf(otherwise) + 1;

    if (std::ranges::count_if(cases, matters) <= mostComparisons) {
        for (const SwitchTable::Case& entry : cases) {
            if (!matters(entry)) {
                continue;
            }
            auto [holds, fails] = split(operation(I32Eq, key, entry.key), weightOf(entry) / remaining);
            remaining -= weightOf(entry);
            takeCase(std::move(holds), entry);
            if (fails.block == nullptr) {
                return;
            }
            follow(std::move(fails));
        }
        return takeCase(here(), otherwise);
    }
    if (!key->isConstant() && i64{cases.back().key} - cases.front().key < keysForEachCase * std::ssize(cases)) {
        return switchByTable(key, cases, otherwise);
    }
    const std::span<const SwitchTable::Case> low = cases.first(cases.size() / 2);
    const std::span<const SwitchTable::Case> high = cases.subspan(low.size());
    auto [below, above] = split(operation(I32LtS, key, high[0].key), (total(low) + 1) / (remaining + 1));
    for (const auto& [path, half] : {std::pair(&below, low), std::pair(&above, high)}) {
        if (path->block != nullptr) {
            follow(std::move(*path));
            switchBySearch(key, half, otherwise);
        }
    }
}

void Builder::switchByTable(Node* key, std::span<const SwitchTable::Case> cases, const SwitchTable::Case& otherwise) {
    struct Destination {
        const SwitchTable::Case* chosen;
        float weight;
    };
    std::vector<Destination> destinations;
    std::map<i32, u32> byOffset;
    float total = 1;
    const auto successorFor = [&](const SwitchTable::Case& chosen) {
        constexpr i32 exitOffset = INT32_MIN;
        const float weight = weightOf(chosen);
        const auto [known, isNew] = byOffset.try_emplace(weight != 0 ? chosen.offset : exitOffset, destinations.size());
        if (isNew) {
            destinations.push_back({&chosen, 0});
        }
        destinations[known->second].weight += weight;
        total += weight;
        return known->second;
    };
    const i32 first = cases.front().key;
    const std::span<u32> table = graph_.arena.array<u32>(cases.back().key - first + 2);
    std::ranges::fill(table, successorFor(otherwise));
    for (const SwitchTable::Case& entry : cases) {
        table[entry.key - first] = successorFor(entry);
    }

    Block* from = simplifier_.block();
    finish(NodeOp::Switch, {operation(I32Sub, key, first)});
    from->table = table;
    for (const Destination& destination : destinations) {
        Block* block = graph_.newBlock(from->frequency * destination.weight / total);
        Graph::connect(from, block);
        simplifier_.enter(block);
        takeCase(here(), *destination.chosen);
    }
}

void Builder::translateReturn(Node* result) {
    if (scope_->caller != nullptr) {
        const bool stateOutlivesScope = state_ != nullptr && state_->frameOffset < scope_->frameOffset;
        scope_->returns.push_back({simplifier_.block(), {result}, stateOutlivesScope ? state_ : nullptr, fuel_});
        return;
    }
    saveFuel();
    if (result != nullptr) {
        finish(NodeOp::Return, {result});
    } else {
        finish(NodeOp::Return);
    }
}

bool Builder::hasHandler() const {
    for (const Scope* scope = scope_; scope != nullptr; scope = scope->caller) {
        if (scope->method.code->hasHandlerAt(scope->index)) {
            return true;
        }
    }
    return false;
}

Node* Builder::testCatch(Class* from, u32 catchType, Node* exception) {
    if (catchType == 0) {
        return graph_.integer(1);
    }
    if (Class* type = knownCatchClass(from, catchType)) {
        return simplifier_.typeTest(exception, type, 0);
    }
    return callHelper(NodeOp::PureHelper, helperOf<catches>(), Kind::Int,
                      {{graph_.address(from), graph_.integer(static_cast<i32>(catchType)), exception}});
}

void Builder::dispatchException(Node* exception) {
    for (Scope* scope = scope_; scope != nullptr; scope = scope->caller) {
        const Code& code = *scope->method.code;
        for (const Handler& handler : code.handlers) {
            if (!handler.covers(scope->index)) {
                continue;
            }
            const auto [caught, passed] = split(testCatch(scope->method.holder, handler.catchType, exception), 0.5F);
            if (caught.block != nullptr) {
                Path path{caught.block, scope->slots, nullptr, fuel_};
                path.slots[code.exceptionSlot / sizeof(Slot)] = exception;
                jump(*scope, std::move(path), handler.target);
            }
            if (passed.block == nullptr) {
                return;
            }
            simplifier_.resume(passed.block);
        }
    }
    saveFuel();
    finish(NodeOp::Throw, {exception});
}

} // namespace rebrew::jit
