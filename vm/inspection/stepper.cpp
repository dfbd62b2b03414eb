#include "inspection/stepper.h"

#include <algorithm>

#include "runtime/vm.h"

namespace rebrew {
namespace {

constexpr size_t mostHistoryBytes = size_t{32} << 20;
// So that slices end on time.
constexpr i32 ticksPerStep = 32;

size_t bytesOf(const Moment& moment, const Moment* neighbour) {
    const bool sharesScene = neighbour != nullptr && neighbour->scene == moment.scene;
    return sizeof(Moment) + (moment.variables ? moment.variables->size() * sizeof(u64) : 0) +
           (sharesScene ? 0 : moment.scene->bytes());
}

} // namespace

bool Stepper::isBreakpoint(const Place& place) const {
    return place.startsLine && std::ranges::any_of(breakpoints, [&](const Breakpoint& breakpoint) {
               return breakpoint.line == place.line && breakpoint.file == place.method->holder->file->sourceFile;
           });
}

bool Stepper::reachesGoal(const Moment& moment) const {
    if (goal_.unit == Unit::Breakpoint) {
        return false;
    }
    if (moment.thread != goal_.thread) {
        // Once the thread has left the program's code, the next step of any other will do.
        return !goal_.backwards && !std::ranges::contains(moment.scene->threads, goal_.thread, &Scene::ThreadCopy::id);
    }
    const bool hasReturned = moment.depth < goal_.depth && !goal_.backwards;
    switch (goal_.unit) {
    case Unit::Into: return moment.place->startsLine || hasReturned;
    case Unit::Over: return (moment.place->startsLine && moment.depth <= goal_.depth) || hasReturned;
    case Unit::Out: return moment.depth < goal_.depth;
    default: return true;
    }
}

void Stepper::stopAt(size_t index, Reason reason) {
    cursor_ = index;
    news_ = reason;
}

bool Stepper::tryToStopAt(size_t index) {
    const bool atBreakpoint = isBreakpoint(*history_[index].place);
    if (!atBreakpoint && !reachesGoal(history_[index])) {
        return false;
    }
    stopAt(index, atBreakpoint ? Reason::Breakpoint : Reason::Step);
    return true;
}

void Stepper::move(Unit unit, bool backwards, u32 thread) {
    if (!cursor_) {
        // Before the first step, that step is the goal of any unit. Later the program is running, and has its goal.
        goal_.unit = history_.empty() ? unit : goal_.unit;
        return;
    }
    const Moment& origin = history_[*cursor_];
    const auto other = std::ranges::find(origin.scene->threads, thread, &Scene::ThreadCopy::id);
    goal_ = other != origin.scene->threads.end() ? Goal{unit, backwards, thread, other->depth}
                                                 : Goal{unit, backwards, origin.thread, origin.depth};
    const size_t last = backwards ? 0 : history_.size() - 1;
    for (size_t index = *cursor_; index != last;) {
        index = backwards ? index - 1 : index + 1;
        if (tryToStopAt(index)) {
            return;
        }
    }
    if (backwards || (hasEnded_ && *cursor_ != last)) {
        return stopAt(last, backwards ? Reason::Start : Reason::End);
    }
    cursor_.reset();
    stopped_.wakeAll();
}

void Stepper::pause() {
    if (history_.empty()) {
        goal_.unit = Unit::Instruction;
    } else if (!cursor_) {
        recordWaitingThreads();
        stopAt(history_.size() - 1, Reason::Pause);
    }
}

bool Stepper::holdEnd(bool isDeadlock) {
    if (!std::exchange(hasEnded_, true) && !history_.empty()) {
        if (isDeadlock) {
            recordWaitingThreads();
        }
        if (!cursor_) {
            stopAt(history_.size() - 1, Reason::End);
        }
    }
    return cursor_.has_value();
}

// Threads may have gone on into the library since their last steps, and be waiting there.
void Stepper::recordWaitingThreads() {
    std::shared_ptr<const Scene> scene = camera.capture();
    if (!scene->threads.empty()) {
        const auto last = std::ranges::find(scene->threads, history_.back().thread, &Scene::ThreadCopy::id);
        const Scene::ThreadCopy& thread = last != scene->threads.end() ? *last : scene->threads.front();
        append({scene, thread.frames.front().place, thread.id, thread.depth, {}});
    }
}

void Stepper::append(Moment moment) {
    historyBytes_ += bytesOf(moment, history_.empty() ? nullptr : &history_.back());
    history_.push_back(std::move(moment));
    while (historyBytes_ > mostHistoryBytes && !cursor_) {
        historyBytes_ -= bytesOf(history_[0], &history_[1]);
        history_.pop_front();
        forgotten_++;
    }
}

void Stepper::record(Thread& thread) {
    Frame& frame = *thread.top;
    const Place& place = camera.places.at(*frame.method, frame.method->code->indexOf(frame.pc), FramePhase::Before);
    Moment moment{nullptr, &place, thread.id, thread.usedStackBytes(), {}};
    const Moment* last = history_.empty() ? nullptr : &history_.back();
    // A handler's first step has an exception to show, even where a division threw it.
    const bool followsQuietly = last != nullptr && last->place->leavesHeapAlone && last->thread == thread.id &&
                                last->depth == moment.depth && !place.startsHandler;
    if (followsQuietly && collectionsAtScene_ == heap.collections) {
        moment.scene = last->scene;
        moment.variables.emplace().reserve(place.variables.size());
        copyVariables(place, frame, *moment.variables);
    } else {
        camera.runners.insert(thread.id);
        moment.scene = camera.capture();
        collectionsAtScene_ = heap.collections;
    }
    append(std::move(moment));
}

// While the program is stopped, each thread waits at its next step. The library's own threads go on, and draw.
Result<> Stepper::step(Thread& thread) {
    if (cursor_) {
        return thread.block(&stopped_);
    }
    if (heldThreads_.erase(thread.id) != 0) {
        return {};
    }
    execution.ticks -= ticksPerStep;
    record(thread);
    if (!tryToStopAt(history_.size() - 1)) {
        return {};
    }
    heldThreads_.insert(thread.id);
    return thread.block(&stopped_);
}

void Stepper::report(Json& json) {
    if (news_ && cursor_) {
        json.key("stop").object([&] {
            json.field("reason", static_cast<u8>(*news_)).field("step", forgotten_ + *cursor_);
            json.field("firstStep", forgotten_).field("lastStep", forgotten_ + history_.size() - 1);
            camera.write(json, history_[*cursor_]);
        });
    }
    news_.reset();
}

} // namespace rebrew
