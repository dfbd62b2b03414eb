// sandbox/ owns what a program can reach: its file system, its private files, and the gate to the host.
//
// The C++ here runs inside the VM and gives programs the behaviour and the messages that they expect. It is not what
// protects the host: sandbox/gate/, in TypeScript and outside the VM's memory, checks every request again.
#pragma once

#include "runtime/vm.h"
#include "sandbox/device_volume.h"
#include "sandbox/file_system.h"
#include "sandbox/library_volume.h"
#include "sandbox/memory_volume.h"

namespace rebrew {

struct SandboxOptions {
    std::string workingDirectory = "/app";
    // The paths at which the gate has files of the host.
    std::vector<std::string> hostMounts;
    int64_t fileBytes = int64_t{64} << 20;
};

// There is one for the VM, made before it starts. The natives of rebrew.host.SystemCalls use it.
class Sandbox {
public:
    // Also puts the system properties that describe the file system before those in `vmOptions`.
    Sandbox(Gate& gate, Host& host, ClassLibrary& library, const SandboxOptions& options, VmOptions& vmOptions);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    static Sandbox& current();

    // Puts a file in the private file system, making its folders.
    Outcome addFile(std::string_view path, std::span<const uint8_t> contents);
    // The host calls this when something that was not ready may be: input, a response, a chunk of the library.
    void wake();
    // To be called when the program has ended.
    void finish() { files.mappings().forceAll(); }

    Gate& gate;
    MemoryVolume memory;
    LibraryVolume javaHome;
    DeviceVolume devices;
    FileSystem files;
    WaitQueue hostEvents{WaitQueue::Source::Host};
};

} // namespace rebrew
