#include "sandbox/sandbox.h"

#include "sandbox/path.h"

namespace rebrew {
namespace {

constexpr std::string_view javaHomePath = "/rebrew";
constexpr std::string_view temporaryFolder = "/tmp/java";
constexpr std::string_view homeFolder = "/home/java";
// Holds the class path's mounts, and is private so that a jar which a manifest names in vain is simply absent.
constexpr std::string_view classPathFolder = "/classpath";

Sandbox* currentSandbox = nullptr;
Host* clockHost = nullptr;

int64_t wallNanoseconds() { return static_cast<int64_t>(clockHost->wallMillis() * 1e3) * 1000; }

MemoryVolume::Clock clockOf(Host& host) {
    clockHost = &host;
    return wallNanoseconds;
}

} // namespace

Sandbox::Sandbox(Gate& gate, Host& host, ClassLibrary& library, const SandboxOptions& options, VmOptions& vmOptions)
    : gate(gate), memory(options.fileBytes, clockOf(host)), javaHome(library, javaHomePath), devices(gate),
      files(options.workingDirectory, static_cast<int64_t>(vmOptions.heapBytes)) {
    currentSandbox = this;
    files.mount("/tmp", memory, FileSystem::Missing::IsDenied);
    for (const std::string_view folder : {std::string_view("/app"), temporaryFolder, homeFolder, classPathFolder}) {
        memory.makeDirectories(folder);
        files.mount(folder, memory);
    }
    for (const std::string& path : options.hostMounts) {
        files.mount(path, gate);
    }
    files.mount(javaHomePath, javaHome);
    for (const std::string_view path : DeviceVolume::paths) {
        files.mount(path, devices);
    }
    files.adopt(devices, 0, open_flag::read);
    files.adopt(devices, 1, open_flag::write);
    files.adopt(devices, 2, open_flag::write);

    vmOptions.properties.insert(vmOptions.properties.begin(), {{"user.dir", options.workingDirectory},
                                                               {"user.home", std::string(homeFolder)},
                                                               {"java.io.tmpdir", std::string(temporaryFolder)}});
}

Sandbox& Sandbox::current() { return *currentSandbox; }

Outcome Sandbox::addFile(std::string_view path, std::span<const uint8_t> contents) {
    const std::string absolute = files.normalize(path);
    if (absolute.size() >= maximumPathBytes) {
        return fault::nameTooLong;
    }
    const std::string_view folder = parentOf(absolute);
    if (files.volumeAt(absolute) != &memory) {
        files.mount(folder == "/" || files.volumeAt(absolute) ? absolute : folder, memory);
    }
    memory.makeDirectories(folder);
    const Outcome handle = memory.open(absolute, open_flag::write | open_flag::create | open_flag::truncate, 0666);
    if (handle < 0) {
        return handle;
    }
    const Outcome written = memory.write(handle, contents, 0);
    memory.close(handle);
    return written;
}

void Sandbox::wake() {
    hostEvents.wakeAll();
    vm.libraryArrivals.wakeAll();
}

} // namespace rebrew
