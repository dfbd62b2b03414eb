// runtime/ owns the running machine: classes and their loaders, linking and initialisation, frames,
// threads, monitors and exceptions. A Wasm instance holds one VM, and all of its state is plain data.
//
// C++ never calls Java. Whatever needs Java pushes a frame and returns Abrupt (support/result.h), so
// that any thread can stop at any instruction.
#pragma once

#include "heap/heap.h"
#include "runtime/loader.h"
#include "runtime/scheduler.h"

namespace rebrew {

class ClassLibrary;
class Compiler;

// What the machine itself needs from outside. Files and the network go through the sandbox's gate.
class Host {
public:
    virtual double monotonicMillis() = 0;
    // Since 1970.
    virtual double wallMillis() = 0;
    // A line of the VM's own for standard output, such as those of -verbose:class.
    virtual void log(std::string_view line) = 0;

protected:
    ~Host() = default;
};

struct VmOptions {
    enum class Tiers : u8 { InterpretOnly, Mixed, CompileFirst };
    // What `main` names. The values are those of the JDK's launcher.
    enum class Launch : u8 { Class = 1, Jar = 2, Source = 4 };

    Launch launch = Launch::Class;
    std::string main;
    std::vector<std::string> arguments;
    // In UTF-8, like the two above. These override the defaults, and later ones the earlier.
    std::vector<std::pair<std::string, std::string>> properties;

    Tiers tiers = Tiers::Mixed;
    u64 heapBytes = u64{256} << 20;
    // As -Xss: a thread may recurse at least as deeply as on `java` with a stack of this size.
    u32 stackBytes = 1 << 20;
    u32 maxThreads = 1024;
    // Collect after every so many allocations; 0 for no such thing.
    u32 gcStress = 0;
    // 0 for the usual one.
    u32 compileThreshold = 0;
    // 0 for none, and no metering.
    u64 fuel = 0;
    bool assertions = false;
    bool verboseClass = false;
};

struct Vm {
    VmOptions options;
    Host* host = nullptr;
    ClassLibrary* library = nullptr;
    // Null when everything is interpreted.
    Compiler* compiler = nullptr;
    Scheduler scheduler;

    // The bootstrap loader is the first.
    std::vector<std::unique_ptr<Loader>> loaders;
    // Those of hidden classes that can be unloaded before their loaders.
    std::vector<std::unique_ptr<ClassGroup>> hiddenGroups;
    Module* javaBase = nullptr;
    // Until then, every class may use every other.
    bool modulesAreDefined = false;
    // The host wakes this when it has delivered a chunk of the library. A metered thread keeps its turn in it.
    WaitQueue libraryArrivals{WaitQueue::Source::Host};
    u32 loadedClassCount = 0;

    Class* objectClass = nullptr;
    Class* classClass = nullptr;
    Class* stringClass = nullptr;
    Class* throwableClass = nullptr;
    Class* objectArrayClass = nullptr;
    // By BasicType. The entry of Reference is Object.
    Class* basicClasses[static_cast<size_t>(BasicType::Void) + 1] = {};

    [[nodiscard]] Loader& bootLoader() const { return *loaders.front(); }
    [[nodiscard]] Class* classOf(BasicType type) const { return basicClasses[static_cast<size_t>(type)]; }

    // Loads the first classes and makes the main thread, which boots the library and runs the program.
    // Then call `scheduler.run` until it says Exited.
    void start(VmOptions startOptions, Host& startHost, ClassLibrary& startLibrary, Scheduler::Interpreter interpreter);
};

extern Vm vm;
extern Heap heap;

} // namespace rebrew
