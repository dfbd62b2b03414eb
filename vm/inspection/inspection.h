// inspection/ owns looking inside the machine: listings of class files, the events of a run, and stepping.
// The runtime knows it only as an Inspector, and pays one test for null at each event while there is none.
#pragma once

#include "inspection/stepper.h"
#include "runtime/inspector.h"
#include "runtime/vm.h"

namespace rebrew {

class Inspection final : public Inspector {
public:
    // Null unless the run is to be stepped through.
    std::unique_ptr<Stepper> stepper;
    // The internal names of the classes to step through. Empty for all but the library's.
    std::unordered_set<std::string> steppedClasses;

    // Gives what has happened since the last call, as the JSON that web/inspection/report.ts reads; or nothing.
    std::string takeReport();

    void classReached(Class& type, Stage stage) override;
    void collectionStarting() override;
    void collectionEnded(double pauseMillis) override;
    [[nodiscard]] bool stepsThrough(const Class& type) const override;
    Result<> step(Thread& thread) override { return stepper->step(thread); }

private:
    template <class Body>
    void addEvent(std::string_view type, Body body);
    void addHeapSample();
    void addCompiledMethods();
    void addIfCompiled(const Method& method);
    [[nodiscard]] double micros();

    std::vector<std::string> events_;
    std::optional<double> startMillis_;
    u64 lastSampleBytes_ = 0;
    u32 fullCollectionsBefore_ = 0;
    double lastPollMicros_ = -never;
    u32 compilationsAtPoll_ = 0;
    // Those that were reported, and whether as a whole or only from a loop.
    std::unordered_map<const Method*, bool> compiled_;
};

} // namespace rebrew
