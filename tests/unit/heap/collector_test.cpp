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
    bool verifiesOften = true;

    Shape* node = newShape({.instanceBytes = 24, .referenceOffsets = nodeOffsets});
    Shape* array = newShape({.form = Shape::Form::ReferenceArray, .elementShift = 2});
    Shape* bytes = newShape({.form = Shape::Form::PrimitiveArray});
    Shape* weak =
        newShape({.instanceBytes = 16, .form = Shape::Form::WeakReference, .referenceOffsets = discoveredOffset});

    explicit World(u64 limit, u32 stressInterval = 0) {
        heap->referentOffset = referentOffset;
        heap->discoveredOffset = discoveredOffset[0];
        heap->open(limit, stressInterval);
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
            if (!heap->tryMarkingStep(size) && !heap->collectFor(size, *this, heap->collections)) {
                return false;
            }
            if (verifiesOften) {
                verify();
            }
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

// Under stress the old generation is marked in many small steps, and what is freed is overwritten.
constexpr u32 stressWithoutCollections = 1U << 30;

TEST(Collector, KeepsAGraphThatChangesWhileItIsMarked) {
    for (u32 seed = 1; seed <= 3; seed++) {
        std::mt19937 random(seed);
        World world(u64{64} << 20, stressWithoutCollections);
        for (int step = 1; step <= 60000 && !HasFatalFailure(); step++) {
            mutate(world, random);
            if (step % 101 == 0) {
                world.heap->collectFor(0, world, step);
                world.verify();
            }
        }
        EXPECT_GT(world.heap->fullCollections, 30U) << "seed " << seed;
    }
}

// A table of 12 MB in root 0, whose entries are replaced at random.
class Table {
public:
    static constexpr u32 entries = 40000;
    World world{u64{256} << 20};

    Table() {
        world.verifiesOften = false;
        world.create(0, world.array, entries);
        for (u32 index = 0; index < entries; index++) {
            replace(index);
        }
    }

    void replaceAny() { replace(random_() % entries); }

private:
    void replace(u32 index) {
        world.create(1, world.bytes, random_() % 100 == 0 ? 20000 : random_() % 170);
        world.slot(world.roots[0], index) = world.roots[1];
        world.edges[world.modelRoots[0]][index] = world.modelRoots[1];
    }

    std::mt19937 random_{1};
};

TEST(Collector, StaysWithinItsShareOfMemoryWhileOldObjectsDie) {
    Table table;
    Heap& heap = *table.world.heap;
    heap.collectFully(table.world, false);
    const u64 live = heap.usedBytes();
    const u64 nursery = u64{24} << 20;
    while (heap.fullCollections < 10) {
        table.replaceAny();
        ASSERT_LT(heap.committedBytes(), (live * 5 / 2) + nursery);
    }
    table.world.verify();
}

TEST(Collector, KeepsAReferentThatIsTakenBackWhileMarking) {
    for (int delay = 0; delay < 20; delay++) {
        World world(u64{8} << 20, stressWithoutCollections);
        // Enough to mark for several steps.
        world.create(3, world.array, 20000);
        for (const size_t root : {0, 1}) {
            world.create(root, world.weak, 0);
            world.create(2, world.node, 0);
            world.roots[root]->at<Ref<>>(referentOffset) = world.roots[2];
        }
        world.heap->collectFully(world, false);
        const u32 number = std::exchange(world.modelRoots[2], 0);
        world.roots[2] = nullptr;
        const auto referentOf = [&](size_t root) { return world.roots[root]->at<Ref<>>(referentOffset).get(); };
        for (int step = 0; world.heap->fullCollections == 1; step++) {
            if (step == delay) {
                world.slot(world.roots[3], 19999) = referentOf(1);
                world.edges[world.modelRoots[3]][19999] = number;
            }
            world.heap->collectFor(0, world, step);
        }
        world.verify();
        EXPECT_EQ(referentOf(0), nullptr);
        EXPECT_EQ(referentOf(1), world.slot(world.roots[3], 19999).get());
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
