#pragma once

#include "jit/graph.h"

namespace rebrew::jit {

// Where each node's value lives in the Wasm function. A node with one use nearby is computed on the operand
// stack where it is used. The others share locals, since an engine's frames and compile time grow with those.
class LocalPlan {
public:
    // The locals below `firstFree` are the parameters and the emitter's own.
    LocalPlan(const Graph& graph, u32 firstFree);

    [[nodiscard]] bool isDeferred(const Node* node) const { return values_[node->id].isDeferred; }
    [[nodiscard]] bool hasLocal(const Node* node) const { return values_[node->id].local != none; }
    [[nodiscard]] u32 localOf(const Node* node) const { return values_[node->id].local; }
    // From `firstFree` on.
    [[nodiscard]] std::span<const Kind> kinds() const { return kinds_; }

private:
    static constexpr u32 none = ~u32{0};

    struct Value {
        u32 uses = 0;
        // The last one that was counted. For a phi's input, the end of that predecessor.
        const Node* user = nullptr;
        // Where it is computed, and its last use.
        u32 start = 0;
        u32 end = 0;
        u32 local = none;
        u8 nesting = 0;
        bool isDeferred = false;
    };

    template <class Visit>
    void forEachUse(Visit visit) const;
    void deferSingleUses(const Block& block);
    void extend(const Node* value, const Node* user);
    void assign(u32 firstFree);

    const Graph& graph_;
    std::vector<Value> values_;
    std::vector<Kind> kinds_;
};

// Whether a Store must mark its card.
bool needsBarrier(const Node* store);

} // namespace rebrew::jit
