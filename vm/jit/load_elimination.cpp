// Loads whose value is a constant, or has been loaded or stored already.
#include "jit/simplifier.h"
#include "runtime/compiler.h"

namespace rebrew::jit {

namespace {

constexpr size_t mostKnownContents = 48;

bool isSameLocation(const Node* left, const Node* right) {
    return left->inputs[0] == right->inputs[0] && left->index() == right->index() && left->alias() == right->alias();
}

bool mayOverlap(const Node* known, const Node* store) {
    if (known->alias() != store->alias()) {
        return false;
    }
    const Node* knownBase = known->inputs[0];
    const Node* storedBase = store->inputs[0];
    if (knownBase != storedBase && storedBase->op == NodeOp::Allocate &&
        (knownBase->op == NodeOp::Allocate || knownBase->id < storedBase->id)) {
        return false;
    }
    if (store->place != Place::Element) {
        return true;
    }
    const auto [knownValue, knownOffset] = splitIndex(known->index());
    const auto [storedValue, storedOffset] = splitIndex(store->index());
    return knownValue != storedValue || knownOffset == storedOffset;
}

// System.setOut and its like change fields that are declared final.
bool isConstantStatic(const Field& field) {
    return field.is(access::Final) && !field.hasHint(hint::Rewritten) && field.holder->isInitialized() &&
           field.holder->name != "java/lang/System";
}

bool isStable(const Field& field) { return field.hasHint(hint::Stable); }

} // namespace

void Simplifier::mergeMemory() {
    std::vector<KnownContent>& memory = block_->memory;
    if (block_->predecessors.empty()) {
        memory.clear();
        return;
    }
    memory = block_->predecessors[0]->memory;
    std::erase_if(memory, [this](const KnownContent& known) {
        if (block_->isLoopHeader()) {
            // While the graph is being built, nothing is known of the loop's body.
            return block_->loop != nullptr ? block_->loop->mayChange(*known.access) : !known.access->survivesCalls();
        }
        const auto isSame = [&known](const KnownContent& other) {
            return other.value == known.value && isSameLocation(other.access, known.access);
        };
        return std::any_of(block_->predecessors.begin() + 1, block_->predecessors.end(), [&](const Block* predecessor) {
            return std::none_of(predecessor->memory.begin(), predecessor->memory.end(), isSame);
        });
    });
}

Node* Simplifier::knownLength(const Node* array) {
    if (array != nullptr && array->op == NodeOp::ObjectConstant && array->stamp.type->isArray()) {
        return graph_.integer(static_cast<ArrayBase*>(array->known->object)->length);
    }
    return array != nullptr && array->op == NodeOp::Allocate && !array->inputs.empty() ? array->inputs[0] : nullptr;
}

Node* Simplifier::foldLoad(Node* load) {
    Node* base = load->inputs[0];
    const Stamp stamp = stampOf(base);
    Node* constant = nullptr;
    switch (load->place) {
    case Place::Unknown: return nullptr;
    case Place::Shape: return stamp.exact ? graph_.address(stamp.type) : nullptr;
    case Place::Metadata:
        // A class that has no instance yet may not be linked.
        return base->isConstant() ? readConstant(load, static_cast<u32>(base->bits + load->bits), {}, true) : nullptr;
    case Place::Length: return knownLength(base);
    case Place::Field: constant = foldFieldLoad(load); break;
    case Place::Element: constant = foldElementLoad(load); break;
    }
    if (constant != nullptr) {
        return constant;
    }
    for (const KnownContent& known : block_->memory) {
        if (isSameLocation(known.access, load)) {
            return known.value;
        }
    }
    return nullptr;
}

// Code behind a guard that always fails may use a constant as what it is not, so these two check.
Node* Simplifier::foldFieldLoad(const Node* load) {
    const Field& field = *load->field;
    const auto offset = static_cast<u32>(load->bits);
    if (field.isStatic()) {
        const bool isFinal = isConstantStatic(field);
        const KnownObject origin{nullptr, offset, field.holder->group, isStable(field)};
        return isFinal || isStable(field) ? readConstant(load, offset, origin, !isFinal) : nullptr;
    }
    const Node* base = load->inputs[0];
    if (base->op != NodeOp::ObjectConstant || !isInstance(base->known->object, field.holder) ||
        !(isStable(field) || isTrustedFinal(field))) {
        return nullptr;
    }
    const KnownObject origin{nullptr, 0, base->known->group, isStable(field)};
    return readConstant(load, addressOf(base->known->object) + offset, origin, !isTrustedFinal(field));
}

Node* Simplifier::foldElementLoad(const Node* load) {
    const Node* base = load->inputs[0];
    if (base->op != NodeOp::ObjectConstant || !base->known->stable || !load->index()->isConstant()) {
        return nullptr;
    }
    auto* array = static_cast<ArrayBase*>(base->known->object);
    const auto index = static_cast<jint>(load->index()->bits);
    if (!array->type()->isArray() || array->type()->basicType != load->element || !array->holds(index, 1)) {
        return nullptr;
    }
    const KnownObject origin{nullptr, 0, base->known->group, array->type()->component->isArray()};
    return readConstant(load, addressOf(array->bytes()) + (index << shiftOf(load->element)), origin, true);
}

// `origin` says how to keep a reference.
Node* Simplifier::readConstant(const Node* load, u32 address, KnownObject origin, bool mustBeSet) {
    const void* source = pointerAt<void>(address);
    i64 bits = 0;
    switch (loadOf(load->element)) {
    case Wasm::I32Load8S: bits = loadUnaligned<jbyte>(source); break;
    case Wasm::I32Load16S: bits = loadUnaligned<jshort>(source); break;
    case Wasm::I32Load16U: bits = loadUnaligned<jchar>(source); break;
    default: bits = slotsOf(load->kind) == 2 ? loadUnaligned<i64>(source) : loadUnaligned<i32>(source); break;
    }
    if (mustBeSet && bits == 0) {
        return nullptr;
    }
    if (load->kind != Kind::Reference) {
        return graph_.constant(load->kind, bits);
    }
    origin.object = pointerAt<Object>(static_cast<u32>(bits));
    return graph_.objectConstant(origin);
}

void Simplifier::noteContent(Node* access, Node* value) {
    std::vector<KnownContent>& memory = block_->memory;
    if (access->place == Place::Unknown) {
        return;
    }
    if (memory.size() == mostKnownContents) {
        memory.erase(memory.begin());
    }
    memory.push_back({access, value});
}

void Simplifier::noteWrite(Node* node) {
    const bool writesAnything = node->writesAnything();
    if (!writesAnything && node->op != NodeOp::Store) {
        return;
    }
    std::erase_if(block_->memory, [&](const KnownContent& known) {
        return writesAnything ? !known.access->survivesCalls() : mayOverlap(known.access, node);
    });
    if (!writesAnything) {
        noteContent(node, node->inputs.back());
    }
}

} // namespace rebrew::jit
