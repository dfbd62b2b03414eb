#pragma once

#include <map>

#include "jit/emitter.h"
#include "jit/engine.h"

namespace rebrew::jit {

// Compiles hot methods and loops, several to a module, and keeps their code for as long as it holds.
class CodeCache final : public Compiler, Linkage {
public:
    static CodeCache& current();

    void start(Engine& engine);
    // One of its guesses has failed. After enough of those it is compiled again.
    void blame(Compilation& compilation);

    void countCall(Method& method) override;
    void countLoop(Method& method, Instruction& loop) override;
    bool classLinked(Class& type) override;
    void classesUnloading(std::span<ClassGroup* const> groups) override;
    void betweenSlices() override;
    void forgetCode() override;
    [[nodiscard]] u32 compiledMethodCount() const override { return compiledCount_; }

private:
    using Place = Engine::Place;

    // The two functions that stand between the interpreter and compiled methods of one signature.
    struct Adapters {
        Place toCompiled;
        Place toInterpreter;
    };

    std::optional<u32> siblingOf(const Method& method, Compilation& caller) override;
    u32 interpreterEntry(const Signature& signature) override { return adaptersFor(signature).toInterpreter.slot; }
    const Adapters& adaptersFor(const Signature& signature);

    void enqueue(Method& method);
    // The queue, and the loop if there is one.
    void compileBatch(Method* method, Instruction* loop);
    bool install(ModuleWriter& module, std::vector<Place>& places);
    void activate(Compilation& compilation);
    void discard(Compilation& compilation);
    template <class Predicate>
    bool discardIf(Predicate predicate);
    Place takePlace(Engine::Table table);
    [[nodiscard]] CompiledEntry entryAt(Place place) const;

    Engine* engine_ = nullptr;
    std::vector<Method*> queue_;
    std::vector<std::unique_ptr<Compilation>> compilations_;
    // Those of the module that is being written.
    std::vector<std::unique_ptr<Compilation>> batch_;
    std::vector<Signature> newSignatures_;
    std::map<Signature, Adapters> adapters_;
    // By table.
    std::vector<u32> freeSlots_[2];
    u32 slotCounts_[2] = {};
    u32 compiledCount_ = 0;
    bool hasDiscarded_ = false;
    // All code is to go as soon as none runs, as when the host has refused a module.
    bool isFull_ = false;
};

} // namespace rebrew::jit
