#include "runtime/thread.h"

#include <algorithm>

#include "runtime/exceptions.h"
#include "runtime/java_members.h"
#include "runtime/linking.h"
#include "runtime/statistics.h"
#include "runtime/vm.h"
#include "support/memory_limit.h"

namespace rebrew {

constinit Execution execution;

namespace {

constexpr std::string_view threadClassName = "java/lang/Thread";
constinit JavaField<Thread*> threadState{threadClassName, "eetop"};
constinit JavaField<jboolean> interrupted{threadClassName, "interrupted"};
constinit JavaField<jint> threadStatus{threadClassName, "threadStatus"};

constexpr size_t firstStackBytes = 4096;
constexpr size_t smallStackBytes = 16 << 10;
// Beyond the limit, for the header and arguments of a frame that does not fit.
constexpr size_t headroom = sizeof(Frame) + (258 * sizeof(Slot));

} // namespace

void WaitQueue::append(Thread& thread) {
    thread.queue_ = this;
    thread.previous_ = last_;
    thread.next_ = nullptr;
    (last_ != nullptr ? last_->next_ : first_) = &thread;
    last_ = &thread;
}

void WaitQueue::remove(Thread& thread) {
    (thread.previous_ != nullptr ? thread.previous_->next_ : first_) = thread.next_;
    (thread.next_ != nullptr ? thread.next_->previous_ : last_) = thread.previous_;
    thread.queue_ = nullptr;
}

void WaitQueue::wakeFirst() {
    if (first_ != nullptr) {
        first_->wake();
    }
}

void WaitQueue::wakeAll() {
    while (first_ != nullptr) {
        first_->wake();
    }
}

Thread::Thread(Object* threadObject, u32 threadId)
    : id(threadId), stack_(new u8[firstStackBytes + headroom]), stackBytes_(firstStackBytes) {
    attach(threadObject);
}

void Thread::attach(Object* threadObject) {
    object = threadObject;
    threadState(object) = this;
    setStatus(ThreadStatus::Runnable);
    statistics.startedThreads++;
    statistics.liveThreads.set(statistics.liveThreads.value + 1);
}

void Thread::detach() {
    statistics.liveThreads.value -= threadState(object) != nullptr ? 1 : 0;
    setStatus(ThreadStatus::Terminated);
    threadState(object) = nullptr;
    pendingStop = nullptr;
}

Thread* Thread::of(Object* threadObject) { return threadState(threadObject); }

bool Thread::isInterrupted() const { return interrupted(object); }
bool Thread::takeInterrupt() const { return std::exchange(interrupted(object), false); }

void Thread::setStatus(ThreadStatus status) const {
    if (threadState(object) != nullptr) {
        threadStatus(object) = static_cast<jint>(status);
    }
}

u8* Thread::stackLimit() const { return stack_.get() + std::min(stackBytes_, maxStackBytes_); }

void Thread::push(Method* method, std::span<const Slot> arguments, Resume resume) {
    ensureDecoded(*method);
    const u32 distance = top != nullptr ? top->method->frameBytes : 0;
    Frame* frame = top != nullptr ? top->plus(static_cast<i32>(distance)) : reinterpret_cast<Frame*>(stack_.get());
    std::ranges::copy(arguments, frame->slots());
    frame->link = Frame::linkTo(distance, resume);
    frame->method = method;
    frame->pc = method->entry;
    top = frame;
    if (reinterpret_cast<u8*>(frame) + method->frameBytes > stackLimit() && this == execution.thread) {
        execution.signal = Signal::Unwind;
    }
}

void Thread::pop() {
    Frame& frame = *std::exchange(top, top->caller());
    if (frame.resume() == Resume::Retry) {
        upcallEnded(*this, frame);
    }
}

bool Thread::fitStack() {
    const size_t topOffset = reinterpret_cast<u8*>(top) - stack_.get();
    const size_t needed = topOffset + top->method->frameBytes;
    // Near the limit on memory, a stack that is due to grow overflows where it is.
    if (needed * 2 > stackBytes_ && stackBytes_ < maxStackBytes_ && stackBytes_ >= smallStackBytes &&
        !hasMemoryFor(std::min(stackBytes_ * 2, maxStackBytes_))) {
        maxStackBytes_ = std::max(needed, stackBytes_ * 3 / 4);
    }
    // Compiled code gives up some way before the limit, so grow well ahead of it.
    const size_t wanted =
        std::max(needed, std::min((needed * 2) + (firstStackBytes / 2) + spareStackBytes, maxStackBytes_));
    if (wanted > stackBytes_) {
        const size_t grownBytes = std::max(wanted, std::min(stackBytes_ * 2, maxStackBytes_));
        std::unique_ptr<u8[]> grown(new u8[grownBytes + headroom]);
        std::memcpy(grown.get(), stack_.get(), stackBytes_ + headroom);
        stack_ = std::move(grown);
        stackBytes_ = grownBytes;
        top = reinterpret_cast<Frame*>(stack_.get() + topOffset);
    }
    return needed <= maxStackBytes_;
}

} // namespace rebrew
