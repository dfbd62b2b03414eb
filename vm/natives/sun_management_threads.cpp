// What ThreadMXBean shows of a thread: its stack, the lock that it wants and the locks that it holds.
#include "heap/tracing.h"
#include "natives/native.h"
#include "runtime/monitors.h"
#include "runtime/roots.h"
#include "runtime/statistics.h"

namespace rebrew {
namespace {

constexpr std::string_view snapshotName = "sun/management/ThreadSnapshot";
constinit JavaField<jint> snapshotState{snapshotName, "state"};
constinit JavaField<jboolean> snapshotSuspended{snapshotName, "suspended"};
constinit JavaField<Ref<>> snapshotLock{snapshotName, "lock"};
constinit JavaField<Ref<>> snapshotLockOwner{snapshotName, "lockOwner"};
constinit JavaField<jlong> snapshotBlockedCount{snapshotName, "blockedCount"};
constinit JavaField<jlong> snapshotWaitedCount{snapshotName, "waitedCount"};
constinit JavaField<Ref<>> snapshotStack{snapshotName, "stack"};
constinit JavaField<Ref<>> snapshotMonitors{snapshotName, "monitors"};
constinit JavaField<Ref<>> snapshotMonitorDepths{snapshotName, "monitorDepths"};

constinit JavaClass threadClass{"java/lang/Thread"};
constinit JavaField<jint> threadStatus{"java/lang/Thread", "threadStatus"};
constinit JavaField<Ref<>> parkBlocker{"java/lang/Thread", "parkBlocker"};
constexpr std::string_view synchronizerName = "java/util/concurrent/locks/AbstractOwnableSynchronizer";
constinit JavaClass synchronizerClass{synchronizerName};
constinit JavaField<Ref<>> synchronizerOwner{synchronizerName, "exclusiveOwnerThread"};

struct WantedLock {
    Object* object = nullptr;
    Thread* owner = nullptr;
};

ThreadStatus statusOf(const Thread& thread) { return static_cast<ThreadStatus>(threadStatus(thread.object)); }

WantedLock lockWantedBy(const Thread& thread) {
    if (Object* object = awaitedMonitor(thread)) {
        const auto& threads = vm.scheduler.threads;
        const auto owner = std::ranges::find_if(threads, [&](auto& other) { return holdsMonitor(*other, object); });
        return {object, owner != threads.end() && owner->get() != &thread ? owner->get() : nullptr};
    }
    if (statusOf(thread) != ThreadStatus::Parked && statusOf(thread) != ThreadStatus::TimedParked) {
        return {};
    }
    Object* blocker = parkBlocker(thread.object);
    Object* owner = isInstance(blocker, synchronizerClass) ? synchronizerOwner(blocker).get() : nullptr;
    return {blocker, owner != nullptr ? Thread::of(owner) : nullptr};
}

// No list of held monitors is kept. A frame holds those that it may yet leave, and that the thread owns.
std::vector<Object*> monitorsOf(const Thread& thread, Frame& frame, FramePhase phase) {
    const Code& code = *frame.method->code;
    const std::vector<Kind> live = code.liveSlots(code.indexOf(frame.pc), phase);
    // A synchronized method's own lock lies beyond the variables, and inner blocks use later variables.
    std::set<std::pair<bool, size_t>, std::greater<>> innermostFirst;
    for (size_t index = 0; index < code.instructions.size(); index++) {
        if (code.origins[index].op == Op::MonitorExit) {
            const size_t slot = code.instructions[index].a / sizeof(Slot);
            innermostFirst.emplace(slot < code.localCount, slot);
        }
    }
    std::vector<Object*> held;
    for (const auto& [isVariable, slot] : innermostFirst) {
        auto* object = live[slot] == Kind::Reference ? pointerAt<Object>(frame.slots()[slot]) : nullptr;
        if (object != nullptr && holdsMonitor(thread, object)) {
            held.push_back(object);
        }
    }
    return held;
}

void recordMonitors(Object* snapshot, Thread& thread) {
    std::vector<Object*> monitors;
    std::vector<jint> depths;
    jint depth = 0;
    FramePhase phase = FramePhase::Before;
    for (Frame* frame = thread.top; frame != nullptr; frame = frame->isFirst() ? nullptr : frame->caller()) {
        if (!isHiddenFrame(*frame->method)) {
            monitors.append_range(monitorsOf(thread, *frame, phase));
            depths.resize(monitors.size(), depth++);
        }
        phase = frame->resume() == Resume::Retry ? FramePhase::Before : FramePhase::InCall;
    }
    IntArray* depthArray = allocateArray<jint>(static_cast<jint>(depths.size()));
    std::ranges::copy(depths, depthArray->data());
    snapshotMonitorDepths(snapshot) = depthArray;
    snapshotMonitors(snapshot) = allocateObjectArray(vm.objectClass, monitors, std::identity{});
}

// Completes once the running thread, like every other, has only interpreter frames.
Result<> requirePlainFrames() { return execution.compiledDepth == 0 ? Result<>{} : Thread::unwind(); }

Result<jboolean> observe(Object* self, Object* threadObject, jboolean withMonitors) {
    Thread* target = Thread::of(threadObject);
    if (target == nullptr) {
        return false;
    }
    if (withMonitors) {
        TRY(requirePlainFrames());
        recordMonitors(self, *target);
    }
    const WantedLock wanted = lockWantedBy(*target);
    snapshotState(self) = threadStatus(threadObject);
    snapshotSuspended(self) = target->suspended;
    snapshotLock(self) = wanted.object;
    snapshotLockOwner(self) = wanted.owner != nullptr ? wanted.owner->object : nullptr;
    snapshotBlockedCount(self) = thread_usage::blockedCount(threadObject);
    snapshotWaitedCount(self) = thread_usage::waitedCount(threadObject);
    snapshotStack(self) = newThrowable(*target, vm.throwableClass, nullptr);
    return true;
}

// Visits each strongly reachable object once.
class HeapWalk final : public RootVisitor {
public:
    void visit(u32& slot) override {
        const size_t index = slot / alignof(ArrayBase);
        seen_.resize(std::max(seen_.size(), index + 1));
        if (slot != 0 && !seen_[index]) {
            seen_[index] = true;
            unscanned_.push_back(pointerAt<Object>(slot));
        }
    }

    template <class Visit>
    void run(Visit visitObject) {
        MachineRoots().visitRoots(RootSet::Walk::Mark, *this);
        while (!unscanned_.empty()) {
            Object* object = unscanned_.back();
            unscanned_.pop_back();
            visitObject(object);
            u32 anchor = addressOf(object->shape->anchor);
            visit(anchor);
            forEachSlot(object, [this](u32& slot) { visit(slot); });
        }
    }

private:
    std::vector<bool> seen_;
    std::vector<Object*> unscanned_;
};

// Each synchronizer that has an owner, followed by that owner.
Result<ObjectArray*> ownedSynchronizers() {
    TRY(requirePlainFrames());
    std::vector<Object*> pairs;
    Class* type = synchronizerClass;
    HeapWalk().run([&](Object* object) {
        if (isInstance(object, type) && synchronizerOwner(object) != nullptr) {
            pairs.append_range(std::array<Object*, 2>{object, synchronizerOwner(object)});
        }
    });
    execution.charge(heap.usedBytes());
    return allocateObjectArray(vm.objectClass, pairs, std::identity{});
}

// The threads that, by way of the owners of the locks that they want, wait for themselves. Null for none.
template <bool withSynchronizers>
ObjectArray* findDeadlockedThreads() {
    std::unordered_map<const Thread*, const Thread*> waitsFor;
    for (const auto& thread : vm.scheduler.threads) {
        const bool isBlocked = statusOf(*thread) == ThreadStatus::Blocked;
        if (isBlocked || (withSynchronizers && awaitedMonitor(*thread) == nullptr)) {
            waitsFor[thread.get()] = lockWantedBy(*thread).owner;
        }
    }
    std::vector<Object*> deadlocked;
    for (const auto& thread : vm.scheduler.threads) {
        const Thread* next = waitsFor[thread.get()];
        for (size_t steps = vm.scheduler.threads.size(); steps > 0 && next != nullptr && next != thread.get();
             steps--) {
            next = waitsFor[next];
        }
        if (next == thread.get()) {
            deadlocked.push_back(thread->object);
        }
    }
    return deadlocked.empty() ? nullptr : allocateObjectArray(threadClass, deadlocked, std::identity{});
}

jlong runNanos(Thread& thread, Object* threadObject) {
    thread_usage::chargeTurn(thread.object, vm.host->monotonicMillis());
    return static_cast<jlong>(thread_usage::runMillis(threadObject) * 1e6);
}

const NativeClass snapshotNatives{snapshotName,
                                  {native<observe>("observe"), native<ownedSynchronizers>("ownedSynchronizers")}};
const NativeClass beanNatives{"sun/management/ThreadImpl",
                              {native<runNanos>("runNanos"),
                               native<findDeadlockedThreads<false>>("findMonitorDeadlockedThreads0"),
                               native<findDeadlockedThreads<true>>("findDeadlockedThreads0")}};

} // namespace
} // namespace rebrew
