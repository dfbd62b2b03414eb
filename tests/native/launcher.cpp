// Runs the VM natively, with no JIT, for debuggers and sanitizers. It takes the arguments of `java`,
// and finds the class library in $REBREW_LIBRARY, or in dist/library.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <unistd.h>

#include "interpreter/interpreter.h"
#include "sandbox/sandbox.h"
#include "tests/native/posix_gate.h"

namespace rebrew {
namespace {

class PosixHost final : public Host {
public:
    double monotonicMillis() override { return read(CLOCK_MONOTONIC); }
    double wallMillis() override { return read(CLOCK_REALTIME); }
    void log(std::string_view line) override {
        dprintf(STDOUT_FILENO, "%.*s\n", static_cast<int>(line.size()), line.data());
    }

private:
    static double read(clockid_t clock) {
        timespec time{};
        clock_gettime(clock, &time);
        return (static_cast<double>(time.tv_sec) * 1e3) + (static_cast<double>(time.tv_nsec) / 1e6);
    }
};

u64 parseSize(const std::string& text) {
    char* unit = nullptr;
    const u64 count = std::strtoull(text.c_str(), &unit, 10);
    return *unit != 0 ? count << (10 * (std::string_view("kmg").find(static_cast<char>(*unit | 0x20)) + 1)) : count;
}

VmOptions parseArguments(std::span<char*> arguments) {
    VmOptions options;
    options.properties.emplace_back("java.class.path", ".");
    auto next = arguments.begin();
    while (next != arguments.end() && options.main.empty()) {
        const std::string argument = *next++;
        if ((argument == "-cp" || argument == "-classpath") && next != arguments.end()) {
            options.properties.emplace_back("java.class.path", *next++);
        } else if (argument == "-jar" && next != arguments.end()) {
            options.launch = VmOptions::Launch::Jar;
            options.main = *next++;
            options.properties.emplace_back("java.class.path", options.main);
        } else if (argument.starts_with("-D")) {
            const size_t equals = std::min(argument.find('='), argument.size());
            options.properties.emplace_back(argument.substr(2, equals - 2),
                                            argument.substr(std::min(equals + 1, argument.size())));
        } else if (argument.starts_with("-Xmx")) {
            options.heapBytes = parseSize(argument.substr(4));
        } else if (argument.starts_with("-Xss")) {
            options.stackBytes = static_cast<u32>(parseSize(argument.substr(4)));
        } else if (argument.starts_with("-XX:GCStress=")) {
            options.gcStress = static_cast<u32>(parseSize(argument.substr(argument.find('=') + 1)));
        } else if (!argument.starts_with('-')) {
            options.main = argument;
        }
        options.assertions |= argument == "-ea";
        options.verboseClass |= argument == "-verbose:class";
    }
    options.arguments.assign(next, arguments.end());
    return options;
}

SandboxOptions mountsFor(const VmOptions& options) {
    std::string directory(4096, 0);
    directory = getcwd(directory.data(), directory.size());
    SandboxOptions sandbox{.workingDirectory = directory, .hostMounts = {"/", directory}};
    for (const auto& [key, value] : options.properties) {
        for (size_t start = 0; key == "java.class.path" && start < value.size();) {
            const size_t end = std::min(value.find(':', start), value.size());
            if (value[start] == '/') {
                sandbox.hostMounts.push_back(value.substr(start, end - start));
            }
            start = end + 1;
        }
    }
    return sandbox;
}

int launch(std::span<char*> arguments) {
    VmOptions options = parseArguments(arguments);
    const char* folder = std::getenv("REBREW_LIBRARY");
    [[clang::no_destroy]] static PosixHost host;
    [[clang::no_destroy]] static PosixGate gate;
    [[clang::no_destroy]] static PosixLibrarySource source(folder != nullptr ? folder : "dist/library");
    [[clang::no_destroy]] static ClassLibrary library(source);
    if (const std::string failure = library.open(); !failure.empty()) {
        fatal(failure);
    }
    [[clang::no_destroy]] static Sandbox sandbox(gate, host, library, mountsFor(options), options);
    vm.start(std::move(options), host, library, interpret);
    for (;;) {
        const RunOutcome outcome = vm.scheduler.run(never);
        if (outcome.state == RunOutcome::State::Exited) {
            sandbox.finish();
            return outcome.exitCode;
        }
        if (outcome.state != RunOutcome::State::Runnable && outcome.wakeInMillis == never) {
            host.log("every thread is blocked for good");
            return EXIT_FAILURE;
        }
        if (outcome.state == RunOutcome::State::Idle) {
            usleep(static_cast<useconds_t>(std::min(outcome.wakeInMillis, 1e3) * 1e3));
        }
    }
}

} // namespace
} // namespace rebrew

int main(int count, char** arguments) { return rebrew::launch({arguments + 1, arguments + count}); }
