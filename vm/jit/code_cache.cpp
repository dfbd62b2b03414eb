#include "jit/code_cache.h"

#include "code/op_traits.h"
#include "jit/adapters.h"
#include "jit/passes.h"

namespace rebrew::jit {

namespace {

using Table = Engine::Table;

constexpr size_t largestBatch = 48;
constexpr i32 neverAgain = std::numeric_limits<i32>::max();

bool isEager() { return vm.options.tiers == VmOptions::Tiers::CompileFirst; }

// The interpreter runs it in less time than it takes to enter compiled code.
bool isTrivial(const Method& method) {
    constexpr size_t mostInstructions = 5;
    const auto isCostly = [](const Origin& origin) { return origin.op == Op::Loop || traitsOf(origin.op).hasCallSite; };
    return !isEager() && method.code->origins.size() <= mostInstructions &&
           std::ranges::none_of(method.code->origins, isCostly);
}

// An exit costs about a thousandth of a compilation.
u32 patienceFor(Method& method) {
    const u32 recompilations = std::min(recordOf(method).recompilations, 12U);
    return isEager() ? 1U << recompilations : 200U << (recompilations / 2);
}

Engine::Place placeOf(const Compilation& compilation) {
    return {compilation.loop != nullptr ? Table::Vm : Table::Direct, compilation.slot};
}

} // namespace

Compiler& startCompiler(Engine& engine) {
    CodeCache::current().start(engine);
    return CodeCache::current();
}

CodeCache& CodeCache::current() {
    static CodeCache cache;
    return cache;
}

void CodeCache::start(Engine& engine) {
    engine_ = &engine;
    forgetCode();
}

// A method that has become hot waits in the queue while it is called as often again twice. So those that become
// hot together share a module, and call each other directly.
void CodeCache::countCall(Method& method) {
    if (method.native != nullptr) {
        method.countdown = neverAgain;
        return;
    }
    if (isTrivial(method) && !execution.thread->top->hasCompiledCaller()) {
        method.countdown = warmUpCount();
        return;
    }
    const bool hasWaited = recordOf(method).isQueued;
    enqueue(method);
    if (hasWaited || isEager() || queue_.size() >= largestBatch) {
        compileBatch(nullptr, nullptr);
    }
}

void CodeCache::enqueue(Method& method) {
    method.countdown = 2 * warmUpCount();
    if (!std::exchange(recordOf(method).isQueued, true)) {
        queue_.push_back(&method);
    }
}

// Where the method is called often, its own code will do, and only the activations that remain are interpreted.
void CodeCache::countLoop(Method& method, Instruction& loop) {
    constexpr i32 callsWorthCompiling = 50;
    const bool isCalledOften = recordOf(method).isQueued || method.countdown < warmUpCount() - callsWorthCompiling;
    loop.loop.countdown = 2 * warmUpCount();
    if (method.compiled == nullptr && isCalledOften) {
        enqueue(method);
        compileBatch(nullptr, nullptr);
    } else {
        compileBatch(&method, &loop);
    }
}

void CodeCache::compileBatch(Method* method, Instruction* loop) {
    std::deque<Graph> graphs;
    const auto add = [&](Method* root, Instruction* entry) {
        Compilation& compilation = *batch_.emplace_back(std::make_unique<Compilation>());
        compilation.method = root;
        compilation.loop = entry;
        Graph& graph = graphs.emplace_back(compilation);
        if (!optimize(graph)) {
            (entry != nullptr ? entry->loop.countdown : root->countdown) = neverAgain;
            graphs.pop_back();
            batch_.pop_back();
        } else if (entry == nullptr) {
            recordOf(*root).nodeCount = graph.size();
        }
    };
    for (Method* queued : std::exchange(queue_, {})) {
        recordOf(*queued).isQueued = false;
        if (!isFull_) {
            add(queued, nullptr);
        }
    }
    if (loop != nullptr && !isFull_) {
        add(method, loop);
    }
    if (batch_.empty()) {
        return;
    }

    ModuleWriter module;
    std::vector<Place> places;
    for (Graph& graph : graphs) {
        Compilation& compilation = graph.compilation;
        module.add(FunctionEmitter(graph, module, *this).emit());
        places.push_back(takePlace(placeOf(compilation).table));
        compilation.slot = places.back().slot;
        if (compilation.loop == nullptr) {
            adaptersFor(directSignatureOf(*compilation.method));
        }
    }
    isFull_ = !install(module, places);
    for (std::unique_ptr<Compilation>& compilation : std::exchange(batch_, {})) {
        if (!isFull_) {
            activate(*compilations_.emplace_back(std::move(compilation)));
        }
    }
}

bool CodeCache::install(ModuleWriter& module, std::vector<Place>& places) {
    for (const Signature& signature : std::exchange(newSignatures_, {})) {
        module.add(writeEntryToCompiled(module, signature));
        places.push_back(adapters_[signature].toCompiled);
        module.add(writeEntryToInterpreter(module, signature));
        places.push_back(adapters_[signature].toInterpreter);
    }
    return engine_->install(module.finish(), places);
}

const CodeCache::Adapters& CodeCache::adaptersFor(const Signature& signature) {
    const auto [known, isNew] = adapters_.try_emplace(signature);
    if (isNew) {
        known->second = {takePlace(Table::Vm), takePlace(Table::Direct)};
        newSignatures_.push_back(signature);
    }
    return known->second;
}

std::optional<u32> CodeCache::siblingOf(const Method& method, Compilation& caller) {
    for (u32 index = 0; index < batch_.size(); index++) {
        if (batch_[index]->method == &method && batch_[index]->loop == nullptr) {
            batch_[index]->directCallers.push_back(&caller);
            caller.directCallees.push_back(batch_[index].get());
            return index;
        }
    }
    return std::nullopt;
}

// A direct entry of 0 means that there is none.
Engine::Place CodeCache::takePlace(Table table) {
    std::vector<u32>& free = freeSlots_[static_cast<size_t>(table)];
    if (free.empty()) {
        return {table, ++slotCounts_[static_cast<size_t>(table)]};
    }
    const u32 slot = free.back();
    free.pop_back();
    return {table, slot};
}

CompiledEntry CodeCache::entryAt(Place place) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a Wasm function pointer is an index in the table.
    return reinterpret_cast<CompiledEntry>(std::uintptr_t{engine_->firstVmSlot() + place.slot});
}

void CodeCache::activate(Compilation& compilation) {
    Method& method = *compilation.method;
    compilation.patience = patienceFor(method);
    compiledCount_++;
    if (compilation.loop != nullptr) {
        compilation.loop->loop = {0, engine_->firstVmSlot() + compilation.slot};
    } else {
        method.compiled = entryAt(adaptersFor(directSignatureOf(method)).toCompiled);
        method.directEntry = compilation.slot;
        method.countdown = isTrivial(method) ? neverAgain : 0;
    }
}

void CodeCache::blame(Compilation& compilation) {
    if (!compilation.discarded && --compilation.patience == 0) {
        recordOf(*compilation.method).recompilations++;
        discard(compilation);
    }
}

// Its code may still be running, so its tables and its slot stay until the slice ends.
void CodeCache::discard(Compilation& compilation) {
    if (std::exchange(compilation.discarded, true)) {
        return;
    }
    hasDiscarded_ = true;
    if (compilation.loop != nullptr) {
        compilation.loop->loop = {warmUpCount(), 0};
    } else {
        compilation.method->compiled = nullptr;
        compilation.method->directEntry = 0;
        enqueue(*compilation.method);
        compilation.method->countdown = warmUpCount() / 2;
    }
    for (Compilation* callee : compilation.directCallees) {
        if (callee != &compilation && !callee->discarded) {
            std::erase(callee->directCallers, &compilation);
        }
    }
    for (Compilation* caller : std::exchange(compilation.directCallers, {})) {
        discard(*caller);
    }
}

// Discarded code counts too, as it may be running.
template <class Predicate>
bool CodeCache::discardIf(Predicate predicate) {
    bool found = false;
    for (const std::unique_ptr<Compilation>& compilation : compilations_) {
        if (predicate(*compilation)) {
            discard(*compilation);
            found = true;
        }
    }
    return found;
}

bool CodeCache::classLinked(Class& type) {
    bool isStale = false;
    for (u32 index = 0; type.super != nullptr && index < type.super->vtableLength; index++) {
        Method& inherited = *type.super->vtable()[index];
        if (inherited.overridden && inherited.compilerRecord != 0) {
            isStale |= std::exchange(recordOf(inherited).isAssumedLeaf, false);
        }
    }
    return isStale && discardIf([](const Compilation& compilation) {
               return std::ranges::any_of(compilation.leafMethods, &Method::overridden);
           });
}

void CodeCache::classesUnloading(std::span<ClassGroup* const> groups) {
    const std::unordered_set<const ClassGroup*> dying(groups.begin(), groups.end());
    const auto isDying = [&](const ClassGroup* group) { return dying.contains(group); };
    discardIf([&](const Compilation& compilation) { return std::ranges::any_of(compilation.groups, isDying); });
    std::erase_if(queue_, [&](const Method* method) { return isDying(method->holder->group); });
    dropRecords(dying);
    betweenSlices();
}

void CodeCache::betweenSlices() {
    if (isFull_) {
        return forgetCode();
    }
    if (!std::exchange(hasDiscarded_, false)) {
        return;
    }
    std::erase_if(compilations_, [this](const std::unique_ptr<Compilation>& compilation) {
        if (compilation->discarded) {
            const Place place = placeOf(*compilation);
            engine_->release(place);
            freeSlots_[static_cast<size_t>(place.table)].push_back(place.slot);
        }
        return compilation->discarded;
    });
}

void CodeCache::forgetCode() {
    if (execution.compiledDepth != 0) {
        isFull_ = true;
        return;
    }
    discardIf([](const Compilation& /*any*/) { return true; });
    for (Method* method : std::exchange(queue_, {})) {
        recordOf(*method).isQueued = false;
    }
    compilations_.clear();
    adapters_.clear();
    for (const Table table : {Table::Vm, Table::Direct}) {
        freeSlots_[static_cast<size_t>(table)].clear();
        slotCounts_[static_cast<size_t>(table)] = 0;
    }
    isFull_ = false;
    engine_->releaseAll();
}

} // namespace rebrew::jit
