// Finds the words of each new object that are stored to before anything can see them. An exit does not count
// unless it would keep the object: eden is never walked, so what is left of an abandoned one does no harm.
#include "jit/passes.h"

namespace rebrew::jit {

namespace {

constexpr u32 trackedBytes = 64;

u32 bytesOf(const Node* object) {
    return object->inputs.empty() ? object->type->fieldsEnd
                                  : ArrayBase::dataOffset + (object->inputs[0]->bits << object->type->elementShift);
}

void findInitialized(Node* object, std::span<Node* const> following) {
    // The padding at the end needs no value.
    u64 written = bytesOf(object) < trackedBytes ? ~u64{0} << bytesOf(object) : 0;
    for (const Node* node : following) {
        const bool isFixed = node->op == NodeOp::Store && node->inputs[0] == object && node->place != Place::Unknown &&
                             (node->index() == nullptr || node->index()->isConstant());
        if (isFixed && node->inputs.back() != object) {
            const u32 shift = shiftOf(node->element);
            const u64 offset = node->bits + (node->index() != nullptr ? node->index()->bits << shift : 0);
            written |= offset < trackedBytes ? ((u64{1} << (1 << shift)) - 1) << offset : 0;
        } else if (std::ranges::contains(node->inputs, object) ||
                   (node->state != nullptr && node->state->nextNodeId > object->id)) {
            break;
        }
    }
    for (u32 word = 0; word < trackedBytes / 8; word++) {
        object->initialized |= static_cast<u8>(written >> (word * 8)) == UINT8_MAX ? 1 << word : 0;
    }
}

} // namespace

void skipZeroing(Graph& graph) {
    for (const Block* block : graph.blocks) {
        for (size_t index = 0; index < block->nodes.size(); index++) {
            Node* node = block->nodes[index];
            if (node->isInEden() && (node->inputs.empty() || node->inputs[0]->isConstant())) {
                findInitialized(node, std::span(block->nodes).subspan(index + 1));
            }
        }
    }
}

} // namespace rebrew::jit
