// heap/ owns object layout, allocation and collection: a copying nursery with a card table, an old
// generation of regions that is marked in steps, and large or pinned objects that never move.
//
// Allocating never collects. The scheduler collects between instructions, when every frame is plain
// data, so C++ may hold raw pointers to objects for as long as it does not return to the interpreter.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "heap/object.h"
#include "heap/old_space.h"

namespace rebrew {

// The collector's side of a walk over roots.
class RootVisitor {
public:
    // `slot` holds the address of an object, or 0, and may be changed.
    virtual void visit(u32& slot) = 0;
    // Whether marking has reached the object. Only for RootSet::dropUnreached.
    [[nodiscard]] virtual bool reached(const Object* /*object*/) const { return true; }

    template <class T>
    void visit(T*& object) {
        u32 slot = addressOf(object);
        visit(slot);
        object = pointerAt<T>(slot);
    }

protected:
    ~RootVisitor() = default;
};

// The references that are held outside the heap.
class RootSet {
public:
    enum class Walk : u8 {
        // Every root that may point into the nursery, strong or not.
        Young,
        // Every strong root.
        Mark,
        // Every root that is left, strong or not, exactly once.
        Update,
    };

    virtual void visitRoots(Walk walk, RootVisitor& visitor) = 0;
    // After marking: forget whatever the visitor has not reached.
    virtual void dropUnreached(const RootVisitor& visitor) = 0;

protected:
    ~RootSet() = default;
};

class Marker;

class Heap {
public:
    // Eden's free part, which is not zeroed. Compiled code allocates by raising `top`.
    u32 top = 0;
    u32 end = 0;
    // An allocation has gone where it should not stay, so collect soon.
    bool collectionWanted = false;

    // Where java.lang.ref.Reference keeps these.
    u32 referentOffset = 0;
    u32 discoveredOffset = 0;
    // The References that were cleared, linked through `discovered`, for Java to enqueue.
    Object* clearedReferences = nullptr;
    // Objects whose finalizers are yet to run, while they are reachable and once they are not.
    std::vector<Object*> youngFinalizable;
    std::vector<Object*> oldFinalizable;
    std::deque<Object*> readyToFinalize;

    // Referents are kept, unless the heap would otherwise be full, which also resets this.
    bool defersWeakness = false;

    u32 collections = 0;
    u32 fullCollections = 0;

    Heap();
    ~Heap();

    // With a `stressInterval`, every so many allocations ask for a collection.
    void open(u64 limitBytes, u32 stressInterval);
    // For a snapshot, right after a full collection: frees the nursery and zeroes what holds no object. `open` undoes
    // it.
    void close();

    // Each allocator gives a zeroed object of `bytes`, a multiple of 8, with its shape set.
    // This one gives null when eden is full.
    Object* allocateFast(Shape* shape, u32 bytes) {
        if (bytes > end - top) [[unlikely]] {
            return nullptr;
        }
        top += bytes;
        return format(top - bytes, shape, bytes);
    }
    // Null when a collection should come first, or when the host has no more memory.
    Object* tryAllocate(Shape* shape, u64 bytes);
    // Goes past the limit if it must, so `bytes` is small, or `admits` has agreed.
    Object* allocate(Shape* shape, u32 bytes);
    Object* allocatePinned(Shape* shape, u32 bytes);
    [[nodiscard]] bool admits(u64 bytes) const { return usedBytes() + bytes <= limitBytes_; }

    void registerFinalizable(Object* object);
    // Memory outside the heap that only a collection of the old generation can give back, such as class metadata.
    void noteExternal(size_t bytes);

    // Makes room for `bytes` without a collection, if eden was only cut short for a step of marking.
    bool tryMarkingStep(u64 bytes);
    // Collects as little as makes room for `bytes`, and says whether anything did.
    bool collectFor(u64 bytes, RootSet& roots, double nowMillis);
    // In one pause, and with compaction.
    void collectFully(RootSet& roots, bool clearSoftReferences);

    [[nodiscard]] bool isYoung(const Object* object) const { return addressOf(object) - nursery_ < nurseryBytes(); }
    [[nodiscard]] u32 edenUsedBytes() const { return top - edenStart(); }
    [[nodiscard]] u32 survivorBytes() const { return survivorBytes_; }
    [[nodiscard]] u64 usedBytes() const { return old_.usedBytes() + edenUsedBytes() + survivorBytes_; }
    [[nodiscard]] u64 committedBytes() const { return old_.committedBytes() + nurseryBytes(); }
    [[nodiscard]] u64 limitBytes() const { return limitBytes_; }

private:
    friend class YoungCollector;
    friend class Marker;
    friend class Compactor;

    // The nursery is a survivor space, eden, and the other survivor space, so that eden and either
    // of them make one range.
    [[nodiscard]] u32 survivorSpaceBytes() const { return edenBytes_ / 4; }
    [[nodiscard]] u32 edenStart() const { return nursery_ + survivorSpaceBytes(); }
    [[nodiscard]] u32 nurseryBytes() const { return edenBytes_ + (2 * survivorSpaceBytes()); }
    [[nodiscard]] u32 largestYoungBytes() const { return edenBytes_ / 4; }

    static Object* format(u32 address, Shape* shape, u32 bytes) {
        constexpr u32 worthACall = 256;
        auto* object = pointerAt<Object>(address);
        if (bytes > worthACall) {
            std::memset(object, 0, bytes);
        } else {
            // Volatile, or the compiler makes it `memory.fill`, which is slow for a few bytes.
            for (u32 offset = 0; offset < bytes; offset += 8) {
                object->at<volatile u64>(offset) = 0;
            }
        }
        object->shape = shape;
        return object;
    }

    Object* allocateOld(u32 address, Shape* shape, u32 bytes);
    void collectYoung(RootSet& roots, bool tenureAll);
    void advanceOldCollection(RootSet& roots);
    void endOldCollection(RootSet& roots, bool mustCompact);
    void compactOld(RootSet& roots);
    void resizeEden(u32 bytes);
    [[nodiscard]] u32 edenBytesAfter(double intervalMillis) const;
    void reopenEden();
    void openEdenUntilNextStep(u64 bytes);
    [[nodiscard]] u64 oldPressure() const { return old_.usedBytes() + old_.wastedBytes() + externalBytes_; }
    [[nodiscard]] bool oldGenerationIsDue() const { return oldPressure() > oldWorkAt_; }

    OldSpace old_;
    // Null except while the old generation is being marked.
    std::unique_ptr<Marker> marker_;
    u32 nursery_ = 0;
    u32 edenBytes_ = 0;
    // Where the next pause comes, and where the next collection does.
    u32 edenEnd_ = 0;
    u32 collectionAt_ = 0;
    bool survivorsAreLow_ = true;
    u32 survivorBytes_ = 0;
    u64 limitBytes_ = 0;
    // The pressure at which marking starts, or takes its next step at the latest.
    u64 oldWorkAt_ = 0;
    u64 pressureAtLastStep_ = 0;
    // The bytes to mark before the next collection.
    u64 markingDebt_ = 0;
    u64 externalBytes_ = 0;
    double lastCollectionMillis_ = 0;
    u32 stressInterval_ = 0;
    u32 stressCount_ = 0;
};

} // namespace rebrew
