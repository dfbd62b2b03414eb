#pragma once

#include <array>

#include "jit/graph.h"

namespace rebrew::jit {

// Adds nodes to blocks, and leaves out what is known already: it folds constants, numbers values,
// forwards what memory holds, and learns from each guard and branch. Blocks are entered after all
// that leads to them, latches aside. The builder adds every node through it, so that inlining sees
// what has been folded, and `simplify` runs it again over a finished graph.
class Simplifier {
public:
    explicit Simplifier(Graph& graph) : graph_(graph) {}

    // Starts a block whose predecessors are finished.
    void enter(Block* block);
    // Goes on with one that was entered earlier.
    void resume(Block* block) { block_ = block; }
    [[nodiscard]] Block* block() const { return block_; }

    // The node that has its value, which may be another.
    Node* add(Node* node);
    Node* operation(Wasm code, Node* left, Node* right = nullptr) {
        return add(graph_.newOperation(code, left, right));
    }
    Node* operation(Wasm code, Node* left, i32 right) { return operation(code, left, graph_.integer(right)); }
    Node* typeTest(Node* object, Class* type, i64 flags);

    // Null unless the array is a constant or was made here.
    Node* knownLength(const Node* array);

    // As it is at the end of the current block, or of another.
    [[nodiscard]] Stamp stampOf(const Node* node) const { return stampAt(node, block_); }
    static Stamp stampAt(const Node* node, const Block* block);
    // For a phi that is not a loop's.
    static Stamp stampOfPhi(const Node* phi);
    [[nodiscard]] std::optional<bool> truthOf(const Node* condition) const;
    // Takes comparisons with zero off a condition, and says whether that turned it round.
    static bool stripNegations(Node*& condition);

private:
    Node* fold(Node* node);
    Node* numbered(Node* node);
    void learn(Node* condition, bool truth);
    void learnComparison(const Node* comparison, bool truth);
    void narrow(Node* node, i64 low, i64 high);
    void remember(Node* node, const Stamp& stamp);
    Node* foldTypeTest(Node* test);
    Node* foldCanStore(Node* test);

    // In folding.cpp.
    Node* foldOperation(Node* node);
    Node* foldWithConstant(Node* node, Node* left, i64 right);
    Node* foldComparison(Node* node);
    Node* foldThreeWayComparison(const Node* node);
    Node* foldDivision(Node* node);
    [[nodiscard]] Stamp rangeOf(const Node* node) const;

    // In load_elimination.cpp.
    void mergeMemory();
    Node* foldLoad(Node* load);
    Node* foldFieldLoad(const Node* load);
    Node* foldElementLoad(const Node* load);
    Node* readConstant(const Node* load, u32 address, KnownObject origin, bool mustBeSet);
    void noteContent(Node* access, Node* value);
    void noteWrite(Node* node);

    Graph& graph_;
    Block* block_ = nullptr;
    std::array<Node*, 1024> buckets_ = {};
};

} // namespace rebrew::jit
