// The compiler's form of a method: SSA over a reducible graph of blocks. Arithmetic is already Wasm's.
//
// No collection and no thread switch happens while compiled code runs; for either it exits first. So
// references are plain numbers, an object that it allocates stays in eden, and volatile means nothing.
#pragma once

#include <deque>
#include <limits>
#include <optional>
#include <unordered_map>

#include "jit/compilation.h"
#include "jit/helpers.h"
#include "jit/wasm.h"

namespace rebrew::jit {

struct Block;
struct Loop;
struct Node;

// What is known of a value.
struct Stamp {
    // Unless it is null, a reference is an instance of `type`; with `exact`, of no subclass.
    Class* type = nullptr;
    bool exact = false;
    // Of an int or a reference.
    bool nonZero = false;
    // The range of an int. A null reference has [0, 0].
    i32 low = std::numeric_limits<i32>::min();
    i32 high = std::numeric_limits<i32>::max();

    static Stamp range(i64 low, i64 high);
    static Stamp of(BasicType type);
    static Stamp instanceOf(Class* type, bool exact = false);
    // What holds for both.
    [[nodiscard]] Stamp meet(const Stamp& other) const;
    [[nodiscard]] bool isZero() const { return low == 0 && high == 0; }
};

// A condition is any int or reference, and holds when it is not zero.
enum class NodeOp : u8 {
    // These three are in no block.
    Constant,       // bits; an int's are sign-extended
    ObjectConstant, // known
    Virtual,        // an Allocate that was removed; bits is an array's length

    Parameter, // the Wasm local `bits`
    FrameSlot, // what the interpreter left at offset `bits`
    Phi,

    // These have no effect.
    Operation,    // code(inputs)
    Division,     // the same, but it traps on zero, and on overflow unless `checksOverflow`
    ThreeWay,     // -1, 0 or 1; bits for NaN
    Select,       // inputs[2] ? inputs[0] : inputs[1]
    TypeTest,     // whether inputs[0] is a `type`; bits has the `type_test` flags
    CanStore,     // whether the array inputs[0] may hold inputs[1]
    SelectMethod, // what the class inputs[0] runs for the interface's `method`, or 0
    Load,         // from inputs[0] + bits, plus the scaled index inputs[1] if there is one
    PureHelper,   // helper(inputs)

    Store,         // as Load, with the value as one more input
    Helper,        // helper(inputs), which may write anything but runs no Java
    VectorLoop,    // runs `program` for each 16 of the positions [inputs[0], inputs[1])
    Guard,         // exits unless the truth of inputs[0] is `bits`
    Allocate,      // a `type`, of length inputs[0] if it is an array; with `bits`, by a helper
    Lock,          // exits unless it is free; with `bits`, a helper is tried first
    Unlock,        // the same, unless this thread has entered it once
    Call,          // `method`, or where that is null the last input; with `bits`, only unwinding exits
    CallThrew,     // whether the Call before it did
    TakeException, // the pending one, which is then no longer pending
    CheckStack,
    Poll,      // exits if the ticks have run out, and takes inputs[0] from them; with `bits`, it is its header's
    LoopEntry, // holds the state before a loop, for what is moved out of it

    // Each block ends in one of these.
    Goto,
    Branch, // to successors[0] if inputs[0] holds, else to successors[1]
    Switch, // to successors[table[inputs[0]]], or by the last entry if that is out of range
    Return,
    Throw,
    Exit,
};

namespace type_test {
constexpr i64 Exact = 1;
constexpr i64 NullPasses = 2;
constexpr i64 NeverNull = 4;
} // namespace type_test

// What a Load or Store touches.
enum class Place : u8 {
    // `field`. A static one has the base 0.
    Field,
    Element,
    // These three never change.
    Length,
    Shape,
    Metadata,
    // Anything at all.
    Unknown,
};

struct KnownObject {
    Object* object;
    // Where the code will find it after it has moved. One is made in `group` if the code needs it.
    u32 root;
    ClassGroup* group;
    // For an array behind a @Stable field: its elements are constants once they are set.
    bool stable;
};

// An instruction of a VectorLoop. The operand is its immediate, where locals are numbered among the vector ones.
struct VectorStep {
    // These two push the node's input of that number, and the position.
    static constexpr Wasm input = Wasm::Unreachable;
    static constexpr Wasm position = Wasm::Drop;

    Wasm code;
    u32 operand = 0;
};

struct VectorProgram {
    std::span<const VectorStep> prologue;
    std::span<const VectorStep> body;
};

// The contents of a virtual object.
struct Snapshot {
    struct Cell {
        u32 offset;
        BasicType type;
    };

    Snapshot* next;
    Node* object;
    u32 locks;
    std::span<const Cell> cells;
    std::span<Node*> values;
};

// An interpreter frame that an exit can rebuild. Those of callers are shared.
struct State {
    State* caller;
    Method* method;
    u32 instruction;
    FramePhase phase;
    u32 frameOffset;
    // The nodes with this id or above came after it.
    u32 nextNodeId;
    std::span<const SlotOffset> slots;
    std::span<Node*> values;
    // These two are only in an innermost state. The fuel that is left is null unless it is metered.
    Snapshot* snapshots;
    Node* fuel;

    // The last run of `tidy` that has seen it.
    u32 tidiedAt;

    template <class Visit>
    void forEachValue(Visit visit) {
        for (State* state = this; state != nullptr; state = state->caller) {
            state->forEachOwnValue(visit);
        }
    }

    template <class Visit>
    void forEachOwnValue(Visit visit) {
        if (fuel != nullptr) {
            visit(fuel);
        }
        for (Snapshot* snapshot = snapshots; snapshot != nullptr; snapshot = snapshot->next) {
            std::for_each(snapshot->values.begin(), snapshot->values.end(), visit);
        }
        std::for_each(values.begin(), values.end(), visit);
    }
};

// A stamp that holds in the rest of a block and in all that it dominates.
struct Fact {
    Fact* next;
    Block* block;
    Stamp stamp;
};

struct Node {
    NodeOp op;
    Kind kind = Kind::Void;
    Wasm code = Wasm::Unreachable;
    Place place = Place::Unknown;
    BasicType element = BasicType::Void;
    Reason reason = Reason::Check;
    bool checksOverflow = false;
    // Of an Allocate: a bit for each 8 bytes that need no zeroing.
    u8 initialized = 0;
    u32 id = 0;
    i64 bits = 0;
    union {
        const void* subject = nullptr;
        Class* type;
        Method* method;
        Field* field;
        KnownObject* known;
        const Helper* helper;
        const VectorProgram* program;
    };
    std::span<Node*> inputs;
    // Where it exits to, if it can.
    State* state = nullptr;
    Block* block = nullptr;
    Stamp stamp;

    // Once set, every use is to become one of this.
    Node* replacement = nullptr;
    // The simplifier's.
    Fact* facts = nullptr;
    Node* nextInBucket = nullptr;

    [[nodiscard]] bool isConstant() const { return op == NodeOp::Constant; }
    [[nodiscard]] bool is(Wasm operation) const { return op == NodeOp::Operation && code == operation; }
    [[nodiscard]] bool hasEffect() const { return op >= NodeOp::Store; }

    // These are for a Load or Store.
    [[nodiscard]] Node* index() const { return inputs.size() > (op == NodeOp::Store ? 2 : 1) ? inputs[1] : nullptr; }
    // Accesses with different aliases never overlap, unless one's place is Unknown.
    [[nodiscard]] u32 alias() const { return place == Place::Field ? addressOf(field) : static_cast<u32>(element); }
    [[nodiscard]] bool isImmutable() const { return place >= Place::Length && place <= Place::Metadata; }
    // Only a visible store changes it.
    [[nodiscard]] bool survivesCalls() const;

    [[nodiscard]] bool writesAnything() const {
        return op == NodeOp::Call || op == NodeOp::Helper || op == NodeOp::VectorLoop ||
               (op == NodeOp::Store && place == Place::Unknown);
    }
    // Of an Allocate.
    [[nodiscard]] bool isInEden() const { return op == NodeOp::Allocate && bits == 0; }
    // Follows their replacements. Those in states wait for `tidy`.
    void resolveInputs();
};

inline Node* resolved(Node* node) {
    while (node->replacement != nullptr) {
        node = node->replacement;
    }
    return node;
}

// A value that memory is known to hold.
struct KnownContent {
    // The Load or Store that says where.
    Node* access;
    Node* value;
};

// A successor of a Branch or Switch has no other predecessor. A loop's header has two: the block before
// the loop, and then its one latch.
struct Block {
    std::vector<Node*> phis;
    std::vector<Node*> nodes;
    Node* end = nullptr;
    std::vector<Block*> predecessors;
    std::vector<Block*> successors;
    std::span<const u32> table;
    // How often it runs for each entry to the compiled code.
    float frequency = 1;
    // Its place in Graph::blocks.
    u32 order = 0;

    // In a loop's header: the LoopEntry, and the turns for each entry.
    Node* entry = nullptr;
    float turns = 0;
    // The innermost, once `findLoops` has run.
    Loop* loop = nullptr;

    Block* dominator = nullptr;
    // A farther dominator, chosen so that any is reached in a logarithmic number of steps.
    Block* skip = nullptr;
    u32 depth = 0;
    std::vector<KnownContent> memory;

    [[nodiscard]] bool isLoopHeader() const { return entry != nullptr; }
    [[nodiscard]] bool dominates(const Block* other) const;
    // From the predecessors other than a latch.
    void findDominator();
    void removePredecessor(const Block* predecessor);
    [[nodiscard]] size_t indexOfPredecessor(const Block* predecessor) const;
    void append(Node* node) {
        node->block = this;
        nodes.push_back(node);
    }

    // The nodes and the end.
    template <class Visit>
    void forEachNode(Visit visit) const {
        std::for_each(nodes.begin(), nodes.end(), visit);
        visit(end);
    }
};

// Its blocks are consecutive in Graph::blocks.
struct Loop {
    Block* header;
    Loop* parent = nullptr;
    u32 endOrder = 0;
    bool hasCalls = false;
    bool writesAnything = false;
    std::vector<u32> writtenAliases;

    [[nodiscard]] Block* preheader() const { return header->predecessors[0]; }
    [[nodiscard]] Block* latch() const { return header->predecessors[1]; }
    [[nodiscard]] bool contains(const Block* block) const {
        return block != nullptr && block->order >= header->order && block->order < endOrder;
    }
    // Whether it may change what the access reads from an object older than the loop.
    [[nodiscard]] bool mayChange(const Node& access) const;
    [[nodiscard]] bool hasFailed(Reason reason) const;
};

class Graph {
public:
    Compilation& compilation;
    Arena arena{32768};
    // Every edge but a latch's goes forward in this order.
    std::vector<Block*> blocks;
    // An inner loop comes before the one around it.
    std::deque<Loop> loops;
    // The fields of all virtual objects, which bounds what an exit spills.
    u32 virtualCells = 0;
    u32 vectorLocals = 0;
    u32 tidyCount = 0;

    explicit Graph(Compilation& target) : compilation(target) {}

    // All that were ever made, and those that are now in blocks.
    [[nodiscard]] u32 nodeCount() const { return nextId_; }
    [[nodiscard]] u32 size() const;
    [[nodiscard]] std::span<Block* const> blocksOf(const Loop& loop) const {
        return std::span(blocks).subspan(loop.header->order, loop.endOrder - loop.header->order);
    }

    Block* newBlock(float frequency);
    Node* newNode(NodeOp op, Kind kind, std::span<Node* const> inputs);
    Node* newNode(NodeOp op, Kind kind = Kind::Void, std::initializer_list<Node*> inputs = {}) {
        return newNode(op, kind, std::span(inputs.begin(), inputs.size()));
    }
    Node* newPhi(Block* block, std::span<Node* const> inputs);
    Node* newOperation(Wasm code, Node* left, Node* right = nullptr);
    Node* newLength(Node* array);
    Node* newGuard(Node* condition, bool expected, State* state, Reason reason);

    Node* constant(Kind kind, i64 bits);
    Node* integer(i32 value) { return constant(Kind::Int, value); }
    Node* address(const void* pointer) { return integer(static_cast<i32>(addressOf(pointer))); }
    // Null gives a Constant.
    Node* objectConstant(const KnownObject& known);

    static void finish(Block* block, Node* end);
    static void connect(Block* from, Block* to);

private:
    std::deque<Block> ownedBlocks_;
    std::unordered_map<i64, Node*> constants_[static_cast<size_t>(Kind::Reference) + 1];
    std::unordered_map<i64, Node*> objects_;
    u32 nextId_ = 0;
};

// An index as a value, which is null for none, and a constant that is added to it.
std::pair<const Node*, i64> splitIndex(const Node* index);

// Whether a final instance field is one that neither reflection nor the class library ever sets again.
bool isTrustedFinal(const Field& field);

} // namespace rebrew::jit
