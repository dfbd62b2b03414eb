#include "jit/graph.h"

namespace rebrew::jit {

Stamp Stamp::range(i64 low, i64 high) {
    if (low < std::numeric_limits<i32>::min() || high > std::numeric_limits<i32>::max()) {
        return {};
    }
    return {.nonZero = low > 0 || high < 0, .low = static_cast<i32>(low), .high = static_cast<i32>(high)};
}

Stamp Stamp::of(BasicType type) {
    switch (type) {
    // Unsafe can put any byte in a boolean.
    case BasicType::Boolean:
    case BasicType::Byte: return range(INT8_MIN, INT8_MAX);
    case BasicType::Char: return range(0, UINT16_MAX);
    case BasicType::Short: return range(INT16_MIN, INT16_MAX);
    default: return {};
    }
}

Stamp Stamp::instanceOf(Class* type, bool exact) {
    if (type == nullptr) {
        return {};
    }
    const Class* element = type->elementClass();
    return {.type = type, .exact = exact || element->isPrimitive() || element->is(access::Final)};
}

Stamp Stamp::meet(const Stamp& other) const {
    Stamp both{
        .nonZero = nonZero && other.nonZero, .low = std::min(low, other.low), .high = std::max(high, other.high)};
    if (isZero() || other.isZero()) {
        const Stamp& typed = isZero() ? other : *this;
        both.type = typed.type;
        both.exact = typed.exact;
    } else if (type != nullptr && other.type != nullptr) {
        both.type = type;
        while (both.type != nullptr && !other.type->isSubtypeOf(both.type)) {
            both.type = both.type->super;
        }
        both.exact = exact && other.exact && type == other.type;
    }
    return both;
}

bool isTrustedFinal(const Field& field) {
    const Class& holder = *field.holder;
    if (!field.is(access::Final)) {
        return false;
    }
    if (holder.hidden || (holder.super != nullptr && holder.super->name == "java/lang/Record")) {
        return true;
    }
    const std::string_view name = holder.name;
    if (name == "java/lang/invoke/CallSite") {
        return false;
    }
    const bool isValue = name == "java/lang/String" || name == "java/lang/Boolean" || name == "java/lang/Character" ||
                         (name.starts_with("java/lang/") && holder.super->name == "java/lang/Number");
    return holder.privileged && (isValue || name.starts_with("java/lang/invoke/") || name.starts_with("sun/invoke/") ||
                                 name.ends_with("FieldUpdaterImpl"));
}

std::pair<const Node*, i64> splitIndex(const Node* index) {
    if (index->isConstant()) {
        return {nullptr, index->bits};
    }
    if (index->is(Wasm::I32Add) && index->inputs[1]->isConstant()) {
        return {index->inputs[0], index->inputs[1]->bits};
    }
    return {index, 0};
}

bool Node::survivesCalls() const { return place == Place::Field && !field->isStatic() && isTrustedFinal(*field); }

void Node::resolveInputs() { std::ranges::transform(inputs, inputs.begin(), resolved); }

bool Block::dominates(const Block* other) const {
    while (other->depth > depth) {
        other = other->skip->depth >= depth ? other->skip : other->dominator;
    }
    return other == this;
}

void Block::findDominator() {
    if (predecessors.empty()) {
        skip = this;
        return;
    }
    dominator = predecessors[0];
    for (size_t index = 1; index < predecessors.size() && !isLoopHeader(); index++) {
        while (!dominator->dominates(predecessors[index])) {
            dominator = dominator->dominator;
        }
    }
    depth = dominator->depth + 1;
    const Block* far = dominator->skip;
    skip = dominator->depth - far->depth == far->depth - far->skip->depth ? far->skip : dominator;
}

size_t Block::indexOfPredecessor(const Block* predecessor) const {
    return std::find(predecessors.begin(), predecessors.end(), predecessor) - predecessors.begin();
}

void Block::removePredecessor(const Block* predecessor) {
    const auto index = static_cast<std::ptrdiff_t>(indexOfPredecessor(predecessor));
    predecessors.erase(predecessors.begin() + index);
    for (Node* phi : phis) {
        std::copy(phi->inputs.begin() + index + 1, phi->inputs.end(), phi->inputs.begin() + index);
        phi->inputs = phi->inputs.first(phi->inputs.size() - 1);
    }
}

bool Loop::mayChange(const Node& access) const {
    if (access.isImmutable()) {
        return false;
    }
    return access.place == Place::Unknown || (writesAnything && !access.survivesCalls()) ||
           std::find(writtenAliases.begin(), writtenAliases.end(), access.alias()) != writtenAliases.end();
}

bool Loop::hasFailed(Reason reason) const {
    const State& state = *header->entry->state;
    return recordOf(*state.method).hasFailed(reason, state.instruction);
}

u32 Graph::size() const {
    size_t count = 0;
    for (const Block* block : blocks) {
        count += block->nodes.size() + 1;
    }
    return static_cast<u32>(count);
}

Block* Graph::newBlock(float frequency) {
    Block* block = &ownedBlocks_.emplace_back();
    block->frequency = frequency;
    block->order = static_cast<u32>(blocks.size());
    blocks.push_back(block);
    return block;
}

Node* Graph::newNode(NodeOp op, Kind kind, std::span<Node* const> inputs) {
    Node* node = arena.array<Node>(1).data();
    node->op = op;
    node->kind = kind;
    node->id = nextId_++;
    node->inputs = arena.copy(inputs);
    return node;
}

Node* Graph::newPhi(Block* block, std::span<Node* const> inputs) {
    Node* phi = newNode(NodeOp::Phi, inputs[0]->kind, inputs);
    phi->block = block;
    block->phis.push_back(phi);
    return phi;
}

Node* Graph::newOperation(Wasm code, Node* left, Node* right) {
    Node* const operands[] = {left, right};
    Node* node = newNode(NodeOp::Operation, resultKindOf(code), std::span(operands, right != nullptr ? 2 : 1));
    node->code = code;
    return node;
}

Node* Graph::newLength(Node* array) {
    Node* length = newNode(NodeOp::Load, Kind::Int, {array});
    length->place = Place::Length;
    length->element = BasicType::Int;
    length->bits = sizeof(Object);
    length->stamp = Stamp::range(0, INT32_MAX - 2);
    return length;
}

Node* Graph::newGuard(Node* condition, bool expected, State* state, Reason reason) {
    Node* guard = newNode(NodeOp::Guard, Kind::Void, {condition});
    guard->bits = expected ? 1 : 0;
    guard->state = state;
    guard->reason = reason;
    return guard;
}

Node* Graph::constant(Kind kind, i64 bits) {
    if (slotsOf(kind) == 1) {
        bits = static_cast<i32>(bits);
    }
    Node*& node = constants_[static_cast<size_t>(kind)][bits];
    if (node == nullptr) {
        node = newNode(NodeOp::Constant, kind);
        node->bits = bits;
        if (kind == Kind::Int || kind == Kind::Reference) {
            node->stamp = Stamp::range(bits, bits);
        }
    }
    return node;
}

Node* Graph::objectConstant(const KnownObject& known) {
    if (known.object == nullptr) {
        return constant(Kind::Reference, 0);
    }
    Node*& node = objects_[addressOf(known.object)];
    if (node == nullptr) {
        node = newNode(NodeOp::ObjectConstant, Kind::Reference);
        node->known = arena.make(known);
        node->stamp = {.type = known.object->type(), .exact = true, .nonZero = true};
        compilation.dependOn(known.object->type());
    }
    node->known->stable |= known.stable;
    return node;
}

void Graph::finish(Block* block, Node* end) {
    end->block = block;
    block->end = end;
}

void Graph::connect(Block* from, Block* to) {
    from->successors.push_back(to);
    to->predecessors.push_back(from);
}

} // namespace rebrew::jit
