// Mutates a random object graph, in the heap and in a plain model of it, and compares the two after
// each collection.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "heap/heap.h"

namespace rebrew {
namespace {

// Every object has its model's number in the header word.
constexpr u32 nodeOffsets[] = {8, 16, 20};
constexpr u32 referentOffset = 8;
constexpr u32 discoveredOffset[] = {12};

Shape* newShape(const Shape& shape) { return new (allocateLow(sizeof(Shape), 16)) Shape(shape); }

class World final : public RootSet {
public:
    std::unique_ptr<Heap> heap = std::make_unique<Heap>();
    std::vector<Object*> roots = std::vector<Object*>(64);
    std::vector<u32> modelRoots = std::vector<u32>(64);
    // By number; 0 is null.
    std::vector<std::vector<u32>> edges{1};

    Shape* node = newShape({.instanceBytes = 24, .referenceOffsets = nodeOffsets});
    Shape* array = newShape({.form = Shape::Form::ReferenceArray, .elementShift = 2});
    Shape* bytes = newShape({.form = Shape::Form::PrimitiveArray});
    Shape* weak =
        newShape({.instanceBytes = 16, .form = Shape::Form::WeakReference, .referenceOffsets = discoveredOffset});

    explicit World(u64 limit) {
        heap->referentOffset = referentOffset;
        heap->discoveredOffset = discoveredOffset[0];
        heap->open(limit, 0);
    }

    void visitRoots(Walk /*walk*/, RootVisitor& visitor) override {
        for (Object*& root : roots) {
            visitor.visit(root);
        }
    }
    void dropUnreached(const RootVisitor& /*visitor*/) override {}

    // False when the heap is full.
    bool create(size_t root, Shape* shape, u32 length) {
        const u64 size = shape->isArray() ? ArrayBase::bytesFor(length, shape->elementShift) : shape->instanceBytes;
        Object* object = heap->tryAllocate(shape, size);
        if (object == nullptr) {
            if (!heap->collectFor(size, *this, heap->collections)) {
                return false;
            }
            verify();
            object = heap->tryAllocate(shape, size);
        }
        object->word = static_cast<u32>(edges.size());
        if (shape->isArray()) {
            static_cast<ArrayBase*>(object)->length = static_cast<jint>(length);
        }
        if (shape == bytes) {
            std::memset(static_cast<ArrayBase*>(object)->bytes(), static_cast<u8>(object->word), length);
        }
        edges.emplace_back(shape == node ? 3 : shape == array ? length : 0);
        roots[root] = object;
        modelRoots[root] = object->word;
        return true;
    }

    Ref<>& slot(Object* object, size_t index) const {
        return object->at<Ref<>>(object->shape == node ? nodeOffsets[index] : ArrayBase::dataOffset + (index * 4));
    }

    void verify() {
        std::map<u32, Object*> seen;
        std::vector<std::pair<Object*, u32>> pending;
        for (size_t index = 0; index < roots.size(); index++) {
            pending.emplace_back(roots[index], modelRoots[index]);
        }
        while (!pending.empty()) {
            const auto [object, number] = pending.back();
            pending.pop_back();
            ASSERT_EQ(object != nullptr ? object->word : 0, number);
            const auto [place, isNew] = seen.emplace(number, object);
            ASSERT_EQ(place->second, object) << "an object was copied twice";
            if (isNew && object != nullptr && object->shape == bytes) {
                const std::span<jbyte> contents = static_cast<ByteArray*>(object)->elements();
                ASSERT_TRUE(contents.empty() ||
                            (contents.front() == static_cast<jbyte>(number) && contents.back() == contents.front()));
            }
            for (size_t index = 0; isNew && index < edges[number].size(); index++) {
                if (edges[number][index] != 0 || slot(object, index) != nullptr) {
                    pending.emplace_back(slot(object, index), edges[number][index]);
                }
            }
        }
    }
};

void mutate(World& world, std::mt19937& random) {
    const size_t root = random() % world.roots.size();
    const size_t other = random() % world.roots.size();
    Object* object = world.roots[root];
    std::vector<u32>& edges = world.edges[world.modelRoots[root]];
    const u32 choice = random() % 1000;
    if (choice < 300 || edges.empty()) {
        const u32 length = random() % (choice < 3 ? 300000 : choice < 20 ? 3000 : 12);
        Shape* const shapes[] = {world.node, world.array, world.bytes};
        Shape* shape = shapes[random() % 3];
        ASSERT_TRUE(world.create(root, shape, shape == world.array ? length / 8 : length));
    } else if (const size_t index = random() % edges.size(); choice < 850) {
        world.slot(object, index) = world.roots[other];
        edges[index] = world.modelRoots[other];
    } else if (edges[index] != 0) {
        world.roots[other] = world.slot(object, index);
        world.modelRoots[other] = edges[index];
    }
}

TEST(Collector, KeepsARandomGraphIntact) {
    for (u32 seed = 1; seed <= 3; seed++) {
        std::mt19937 random(seed);
        World world(u64{64} << 20);
        for (int step = 1; step <= 200000 && !HasFatalFailure(); step++) {
            mutate(world, random);
            if (step % 30011 == 0) {
                world.heap->collectFully(world, false);
                world.verify();
            } else if (step % 1009 == 0) {
                world.heap->collectFor(0, world, step);
                world.verify();
            }
        }
        EXPECT_GT(world.heap->collections, 100U) << "seed " << seed;
    }
}

TEST(Collector, RefusesToPassItsLimitAndRecovers) {
    constexpr u64 limit = u64{8} << 20;
    World world(limit);
    size_t held = 0;
    while (world.create(held, world.bytes, 200000)) {
        held++;
    }
    EXPECT_GT(held * 200000, limit * 9 / 10);
    EXPECT_LE(world.heap->usedBytes(), limit);
    world.roots[0] = world.roots[1] = nullptr;
    world.modelRoots[0] = world.modelRoots[1] = 0;
    EXPECT_TRUE(world.create(0, world.bytes, 200000));
}

TEST(Collector, ClearsAWeakReferenceOnlyOnceItsReferentIsUnreachable) {
    for (const bool whileYoung : {true, false}) {
        World world(u64{8} << 20);
        world.create(0, world.weak, 0);
        world.create(1, world.node, 0);
        world.roots[0]->at<Ref<>>(referentOffset) = world.roots[1];
        const auto collect = [&] {
            whileYoung ? (void)world.heap->collectFor(0, world, 0) : world.heap->collectFully(world, false);
        };
        collect();
        EXPECT_EQ(world.roots[0]->at<Ref<>>(referentOffset).get(), world.roots[1]);
        EXPECT_EQ(world.heap->clearedReferences, nullptr);
        world.roots[1] = nullptr;
        collect();
        EXPECT_EQ(world.roots[0]->at<Ref<>>(referentOffset).get(), nullptr);
        EXPECT_EQ(world.heap->clearedReferences, world.roots[0]);
    }
}

} // namespace
} // namespace rebrew
