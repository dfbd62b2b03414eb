// Any bytes as a class that the whole VM defines, verifies, reflects on and runs. One VM serves every input:
// java/FuzzLoop.java reads each from stdin, and gives it a class loader of its own.
//
// It runs in the checkout, with dist/library and the classes that scripts/fuzz.js has compiled.
#include <filesystem>

#include "interpreter/interpreter.h"
#include "runtime/exceptions.h"
#include "runtime/loading.h"
#include "sandbox/sandbox.h"
#include "tests/native/posix_gate.h"

namespace rebrew {
namespace {

// Time passes only as the VM works, so that an input does the same on any machine.
class CountingHost final : public Host {
public:
    double monotonicMillis() override { return ++readings_; }
    double wallMillis() override { return readings_; }
    void log(std::string_view /*line*/) override {}

private:
    double readings_ = 0;
};

class InputGate final : public PosixGate {
public:
    // Whether the VM has dealt with the last input, and asks for another.
    bool isWaiting = false;

    void offer(Bytes input) {
        const auto length = static_cast<u16>(input.size());
        pending_ = {static_cast<u8>(length >> 8), static_cast<u8>(length)};
        pending_.append_range(input.first(length));
        position_ = 0;
        isWaiting = false;
    }

    Outcome read(int32_t handle, std::span<uint8_t> target, int64_t position) override {
        if (handle != 0) {
            return PosixGate::read(handle, target, position);
        }
        const Outcome count = readAt(pending_, target, position_);
        position_ += count;
        isWaiting = count == 0;
        return isWaiting ? fault::wouldBlock : count;
    }

private:
    std::vector<u8> pending_;
    int64_t position_ = 0;
};

[[clang::no_destroy]] InputGate gate;

bool isFuzzed(const Method& method) { return !method.holder->loader->builtIn; }

// Throws into the input's code, whose handlers are first removed so that it cannot go on. The library's own
// initialisers are left to finish, since a failed one would stay failed for every later input.
void stopRunaway(Thread& thread) {
    bool mayStop = false;
    walkStack(thread.top, [&](const Activation& activation) {
        const Method& method = *activation.method;
        if (isFuzzed(method)) {
            method.code->handlers.clear();
            mayStop = true;
        }
        return isFuzzed(method) || method.name != "<clinit>";
    });
    if (mayStop) {
        thread.pendingStop = newThrowable(thread, vm.throwableClass, nullptr);
        thread.wake();
    }
}

void runUntilWaiting() {
    constexpr double sliceReadings = 2;
    // Linking a call site keeps the library busy for long, and is worth the wait.
    constexpr u32 patience = 300;
    constexpr u32 ownSliceCost = 100;
    for (u32 spent = 0; !gate.isWaiting;) {
        const RunOutcome outcome = vm.scheduler.run(sliceReadings);
        if (outcome.state == RunOutcome::State::Exited) {
            fatal("the loop that reads inputs has ended");
        }
        Thread& main = *vm.scheduler.threads.front();
        spent += isFuzzed(*main.top->method) || outcome.state != RunOutcome::State::Runnable ? ownSliceCost : 1;
        if (spent > patience) {
            stopRunaway(main);
            spent = 0;
        }
    }
}

void boot() {
    const std::string classes = std::filesystem::absolute("build/fuzz-work/classes");
    VmOptions options{.main = "FuzzLoop",
                      .properties = {{"java.class.path", classes}},
                      .tiers = VmOptions::Tiers::InterpretOnly,
                      .heapBytes = 32 << 20,
                      .stackBytes = 128 << 10};
    [[clang::no_destroy]] static CountingHost host;
    [[clang::no_destroy]] static PosixLibrarySource source("dist/library");
    [[clang::no_destroy]] static ClassLibrary library(source);
    if (const std::string failure = library.open(); !failure.empty()) {
        fatal(failure);
    }
    [[clang::no_destroy]] static Sandbox sandbox(gate, host, library, {.hostMounts = {classes}}, options);
    vm.start(std::move(options), host, library, interpret);
    runUntilWaiting();
}

} // namespace
} // namespace rebrew

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    rebrew::boot();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    rebrew::gate.offer({data, size});
    rebrew::Sandbox::current().wake();
    rebrew::runUntilWaiting();
    return 0;
}
