#include "inspection/inspection.h"

#include <algorithm>

#include "runtime/compiler.h"

namespace rebrew {
namespace {

constexpr double microsBetweenPolls = 25'000;
constexpr size_t mostClassesWithStatics = 64;

} // namespace

double Inspection::micros() {
    const double now = vm.host->monotonicMillis();
    startMillis_ = startMillis_.value_or(now);
    return (now - *startMillis_) * 1000;
}

template <class Body>
void Inspection::addEvent(std::string_view type, Body body) {
    Json json;
    json.object([&] {
        json.field("type", type).field("micros", static_cast<i64>(micros()));
        body(json);
    });
    events_.push_back(json.take());
}

bool Inspection::stepsThrough(const Class& type) const {
    return stepper != nullptr && !type.privileged && !type.hidden &&
           (steppedClasses.empty() || steppedClasses.contains(type.name));
}

void Inspection::classReached(Class& type, Stage stage) {
    constexpr std::string_view stages[] = {"loaded", "linked", "initialized"};
    if (type.file == nullptr) {
        return;
    }
    addEvent("class", [&](Json& json) {
        json.field("name", type.externalName()).field("stage", stages[static_cast<size_t>(stage)]);
        json.field("isLibrary", type.privileged);
    });
    // The history names classes and their methods, so none may be unloaded.
    if (stepper != nullptr && stage == Stage::Loaded && (type.hidden || !type.loader->builtIn)) {
        vm.bootLoader().group.dependOn(*type.group);
    }
    if (stage == Stage::Linked && stepsThrough(type) && std::ranges::any_of(type.fields, isShownStatic) &&
        stepper->camera.classes.size() < mostClassesWithStatics) {
        stepper->camera.classes.push_back(&type);
    }
}

void Inspection::addHeapSample() {
    lastSampleBytes_ = heap.usedBytes();
    addEvent("heap", [&](Json& json) {
        json.field("eden", heap.edenUsedBytes()).field("survivor", heap.survivorBytes());
        json.field("old", heap.usedBytes() - heap.edenUsedBytes() - heap.survivorBytes());
    });
}

void Inspection::collectionStarting() {
    fullCollectionsBefore_ = heap.fullCollections;
    addHeapSample();
}

void Inspection::collectionEnded(double pauseMillis) {
    addEvent("collection", [&](Json& json) {
        json.field("isFull", heap.fullCollections != fullCollectionsBefore_);
        json.field("pauseMicros", static_cast<i64>(pauseMillis * 1000));
    });
    addHeapSample();
}

void Inspection::addIfCompiled(const Method& method) {
    const auto isCompiledLoop = [](const Instruction& instruction) {
        return instruction.op == Op::Loop && instruction.loop.compiledEntry != 0;
    };
    const bool isWhole = method.compiled != nullptr;
    if (!isWhole && (method.code == nullptr || std::ranges::none_of(method.code->instructions, isCompiledLoop))) {
        return;
    }
    const auto [known, isNew] = compiled_.try_emplace(&method, isWhole);
    if (isNew || (isWhole && !std::exchange(known->second, true))) {
        addEvent("compiled", [&](Json& json) {
            json.field("className", method.holder->externalName()).field("method", method.name);
            json.field("descriptor", method.descriptor).field("isLibrary", method.holder->privileged);
            json.field("entry", isWhole ? "call" : "loop");
        });
    }
}

void Inspection::addCompiledMethods() {
    const u32 compilations = vm.compiler != nullptr ? vm.compiler->compiledMethodCount() : 0;
    if (std::exchange(compilationsAtPoll_, compilations) == compilations) {
        return;
    }
    for (const auto& loader : vm.loaders) {
        for (const Class* type : loader->group.classes) {
            std::ranges::for_each(type->methods, [&](const Method& method) { addIfCompiled(method); });
        }
    }
}

std::string Inspection::takeReport() {
    if (vm.scheduler.hasExited() || micros() - lastPollMicros_ >= microsBetweenPolls) {
        lastPollMicros_ = micros();
        addCompiledMethods();
        if (heap.usedBytes() != lastSampleBytes_) {
            addHeapSample();
        }
    }
    Json json;
    json.object([&] {
        if (!events_.empty()) {
            json.array("events", std::exchange(events_, {}), [&](const std::string& event) { json.put(event); });
        }
        if (stepper != nullptr) {
            stepper->report(json);
        }
    });
    std::string report = json.take();
    return report == "{}" ? "" : report;
}

} // namespace rebrew
