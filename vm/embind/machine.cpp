// embind/ owns the files that know JavaScript: the Machine that web/host drives, and the module's imports.
//
// Only numbers and text cross. Nothing here uses emscripten::val, whose imports would let code that had taken over
// linear memory reach any JavaScript object. web/host/rebrew-vm.d.ts declares the same interface.

#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#include <optional>

#include "embind/linear_memory.h"
#include "embind/wasm_engine.h"
#include "embind/wasm_gate.h"
#include "interpreter/interpreter.h"
#include "runtime/compiler.h"
#include "runtime/fuel.h"
#include "runtime/snapshot.h"
#include "sandbox/sandbox.h"
#include "support/memory_limit.h"

namespace rebrew {
namespace {

struct Settings {
    int launch;
    std::string main;
    int tiers;
    double heapBytes;
    double memoryBytes;
    u32 stackBytes;
    u32 maxThreads;
    u32 gcStress;
    u32 compileThreshold;
    double fuel;
    bool assertions;
    bool verboseClass;
    std::string workingDirectory;
    double fileBytes;
};

struct Slice {
    int state;
    double wakeInMillis;
    int exitCode;
};

struct Usage {
    u32 classes;
    u32 compiledMethods;
    u32 collections;
    double longestPauseMs;
    double heapBytes;
    double fileBytes;
    double fuel;
};

struct PrivateFile {
    std::string path;
    uintptr_t address;
    size_t size;
};

// The scheduler reads the clock after a fixed amount of work, which is what makes this one advance.
struct VirtualClock {
    static constexpr double millisPerReading = 1.0 / 32;

    double wallStart;
    double elapsed = 0;

    double read() { return elapsed += millisPerReading; }
};

// Its functions are to be called in the order in which they stand. That holds on the memory of a snapshot too, where
// `start` goes on from the snapshot's point with the new settings.
class Machine final : Host {
public:
    void stopAt(u8 point) { snapshot.point = static_cast<Snapshot::Point>(point); }
    void addArgument(std::string argument) { options_.arguments.push_back(std::move(argument)); }
    void setProperty(const std::string& name, const std::string& value) {
        options_.properties.emplace_back(name, value);
    }
    void mount(std::string path) { sandboxOptions_.hostMounts.push_back(std::move(path)); }

    // Gives what went wrong, or nothing.
    std::string prepare(const Settings& settings) {
        options_.launch = static_cast<VmOptions::Launch>(settings.launch);
        options_.main = settings.main;
        options_.tiers = static_cast<VmOptions::Tiers>(settings.tiers);
        options_.heapBytes = static_cast<u64>(settings.heapBytes);
        limitMemory(static_cast<u64>(settings.memoryBytes));
        options_.stackBytes = settings.stackBytes;
        options_.maxThreads = settings.maxThreads;
        options_.gcStress = settings.gcStress;
        options_.compileThreshold = settings.compileThreshold;
        options_.fuel = static_cast<u64>(settings.fuel);
        options_.assertions = settings.assertions;
        options_.verboseClass = settings.verboseClass;
        sandboxOptions_.workingDirectory = settings.workingDirectory;
        sandboxOptions_.fileBytes = static_cast<int64_t>(settings.fileBytes);
        skipClock();
        sandbox_.emplace(gate_, static_cast<Host&>(*this), library_, sandboxOptions_, options_);
        return library_.open();
    }

    // `contents` are any bytes.
    Outcome addFile(const std::string& path, const std::string& contents) {
        return Sandbox::current().addFile(path, {reinterpret_cast<const u8*>(contents.data()), contents.size()});
    }

    // From now on, time passes only as the VM works and as the host skips it, so that a run can be repeated exactly.
    void useVirtualClock(double wallMillis) { virtualClock_ = {.wallStart = wallMillis}; }

    // Gives how much virtual time has passed in all.
    double skip(double millis) { return virtualClock_->elapsed += millis; }

    void start() {
        vm.start(std::move(options_), *this, library_, interpret);
        const bool compiles =
            vm.options.tiers != VmOptions::Tiers::InterpretOnly && snapshot.point == Snapshot::Point::None;
        vm.compiler = compiles ? &jit::startCompiler(engine_) : nullptr;
    }

    Slice run(double budgetMillis) {
        const RunOutcome outcome = vm.scheduler.run(budgetMillis);
        return {static_cast<int>(outcome.state), outcome.wakeInMillis, outcome.exitCode};
    }

    void wake() { Sandbox::current().wake(); }

    [[nodiscard]] Usage usage() const {
        return {.classes = vm.loadedClassCount,
                .compiledMethods = vm.compiler != nullptr ? vm.compiler->compiledMethodCount() : 0,
                .collections = heap.collections,
                .longestPauseMs = vm.scheduler.longestPauseMillis,
                .heapBytes = static_cast<double>(heap.usedBytes()),
                .fileBytes = static_cast<double>(Sandbox::current().memory.usedBytes()),
                .fuel = static_cast<double>(std::min(fuelMeter.used(), vm.options.fuel))};
    }

    // A copy of the memory in use, with this reading, is a checkpoint.
    double clock() { return monotonicMillis(); }

    // In place of all the functions above, on the memory of a checkpoint. To Java, no time has passed.
    void continueFrom(double reading) {
        clockOffset_ = reading - emscripten_get_now();
        if (vm.compiler != nullptr) {
            vm.compiler->forgetCode();
        }
        wake();
    }

    // The file lasts until the next call.
    PrivateFile repack(const std::string& group) {
        repacked_ = library_.repack(group);
        return {repacked_.name, reinterpret_cast<uintptr_t>(repacked_.bytes.data()), repacked_.bytes.size()};
    }

    // At a snapshot's point, with every thread blocked.
    void freeze(bool packsClasses) {
        clockOffset_ = snapshotClock_ = monotonicMillis();
        virtualClock_.reset();
        wake();
        sandbox_.reset();
        repacked_ = {};
        sandboxOptions_ = {};
        options_ = {};
        vm.options = {};
        snapshot.freeze(packsClasses);
        zeroUnusedMemory();
    }

    // Gives the count of private files.
    size_t finish() {
        Sandbox::current().finish();
        files_ = Sandbox::current().memory.files();
        return files_.size();
    }

    [[nodiscard]] PrivateFile file(size_t index) const {
        const MemoryVolume::File& file = files_.at(index);
        return {file.path, reinterpret_cast<uintptr_t>(file.contents.data()), file.contents.size()};
    }

private:
    // Java seeds its generators from the clock, whose readings a browser makes coarse. So each VM's starts at a random
    // time, which is past any reading in its snapshot.
    void skipClock() {
        constexpr double millisPerStep = 1e-3;
        u32 steps = 0;
        gate_.random({reinterpret_cast<u8*>(&steps), sizeof steps});
        clockOffset_ += steps * millisPerStep;
    }

    double monotonicMillis() override {
        return virtualClock_ ? snapshotClock_ + virtualClock_->read() : emscripten_get_now() + clockOffset_;
    }

    double wallMillis() override {
        return virtualClock_ ? virtualClock_->wallStart + virtualClock_->read() : emscripten_date_now();
    }

    void log(std::string_view line) override {
        const std::string text = concat(line, "\n");
        gate_.write(1, {reinterpret_cast<const u8*>(text.data()), text.size()}, 0);
    }

    WasmGate gate_;
    WasmEngine engine_;
    WasmLibrarySource librarySource_;
    ClassLibrary library_{librarySource_};
    VmOptions options_;
    SandboxOptions sandboxOptions_;
    std::optional<Sandbox> sandbox_;
    std::vector<MemoryVolume::File> files_;
    ClassLibrary::File repacked_;
    double clockOffset_ = 0;
    // The last reading before the snapshot. Never 0, which a deadline takes for none.
    double snapshotClock_ = 1000;
    std::optional<VirtualClock> virtualClock_;
};

void preload(const std::string& name) { snapshot.preload(name); }

// At a fixed address, so that JavaScript's handle to it stays good when memory is replaced by a copy.
Machine* machine() {
    [[clang::no_destroy]] static Machine instance;
    return &instance;
}

EMSCRIPTEN_BINDINGS(rebrew) {
    using emscripten::value_object;

    value_object<Settings>("Settings")
        .field("launch", &Settings::launch)
        .field("main", &Settings::main)
        .field("tiers", &Settings::tiers)
        .field("heapBytes", &Settings::heapBytes)
        .field("memoryBytes", &Settings::memoryBytes)
        .field("stackBytes", &Settings::stackBytes)
        .field("maxThreads", &Settings::maxThreads)
        .field("gcStress", &Settings::gcStress)
        .field("compileThreshold", &Settings::compileThreshold)
        .field("fuel", &Settings::fuel)
        .field("assertions", &Settings::assertions)
        .field("verboseClass", &Settings::verboseClass)
        .field("workingDirectory", &Settings::workingDirectory)
        .field("fileBytes", &Settings::fileBytes);
    value_object<Slice>("Slice")
        .field("state", &Slice::state)
        .field("wakeInMillis", &Slice::wakeInMillis)
        .field("exitCode", &Slice::exitCode);
    value_object<Usage>("Usage")
        .field("classes", &Usage::classes)
        .field("compiledMethods", &Usage::compiledMethods)
        .field("collections", &Usage::collections)
        .field("longestPauseMs", &Usage::longestPauseMs)
        .field("heapBytes", &Usage::heapBytes)
        .field("fileBytes", &Usage::fileBytes)
        .field("fuel", &Usage::fuel);
    value_object<PrivateFile>("PrivateFile")
        .field("path", &PrivateFile::path)
        .field("address", &PrivateFile::address)
        .field("size", &PrivateFile::size);

    emscripten::function("machine", machine, emscripten::allow_raw_pointers());
    emscripten::function("growMemory", growMemory);
    emscripten::function("memoryInUse", memoryInUse);
    emscripten::function("preload", preload);
    emscripten::class_<Machine>("Machine")
        .function("stopAt", &Machine::stopAt)
        .function("addArgument", &Machine::addArgument)
        .function("setProperty", &Machine::setProperty)
        .function("mount", &Machine::mount)
        .function("prepare", &Machine::prepare)
        .function("addFile", &Machine::addFile)
        .function("useVirtualClock", &Machine::useVirtualClock)
        .function("skip", &Machine::skip)
        .function("start", &Machine::start)
        .function("run", &Machine::run)
        .function("wake", &Machine::wake)
        .function("usage", &Machine::usage)
        .function("clock", &Machine::clock)
        .function("continueFrom", &Machine::continueFrom)
        .function("repack", &Machine::repack)
        .function("freeze", &Machine::freeze)
        .function("finish", &Machine::finish)
        .function("file", &Machine::file);
}

} // namespace
} // namespace rebrew
