// The natives of rebrew.host.SystemCalls, on which all of the library's input and output rests. They give faults as
// numbers, for Java to turn into whichever exception its caller expects.

#include "natives/native.h"
#include "runtime/strings.h"
#include "sandbox/sandbox.h"

namespace rebrew {
namespace {

constexpr jint statusFields = sizeof(FileStatus) / sizeof(jlong);

FileSystem& files() { return Sandbox::current().files; }

std::span<uint8_t> bytesOf(ByteArray* array) { return {array->bytes(), static_cast<size_t>(array->length)}; }

std::string_view textOf(ByteArray* array) {
    return {reinterpret_cast<const char*>(array->bytes()), static_cast<size_t>(array->length)};
}

ByteArray* allocateText(std::string_view text) {
    return allocateByteArray({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

// Part of an array or, without one, of the memory behind a direct buffer.
Result<std::span<uint8_t>> bufferOf(Thread& thread, ByteArray* array, jlong offset, jint length) {
    execution.charge(static_cast<u64>(length));
    if (!array) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        return std::span(reinterpret_cast<uint8_t*>(static_cast<uintptr_t>(offset)), static_cast<size_t>(length));
    }
    if (!array->holds(static_cast<jint>(offset), length)) {
        return thread.raise("java/lang/IndexOutOfBoundsException");
    }
    return bytesOf(array).subspan(static_cast<size_t>(offset), length);
}

// A call that would block parks the thread, and is made again when the host wakes it.
Result<jint> settleInput(Thread& thread, Outcome outcome, double deadline = never) {
    // A call can take the host far longer than the ticks of one invocation stand for.
    execution.charge(4096);
    if (outcome == fault::wouldBlock && (deadline == never || vm.host->monotonicMillis() < deadline)) {
        return thread.block(&Sandbox::current().hostEvents, deadline);
    }
    return outcome;
}

// The same for a wait that is sure to end, as for a download or for room in the output, and so is no part of what the
// program does.
Result<jint> settle(Thread& thread, Outcome outcome) {
    return outcome == fault::wouldBlock ? thread.block(&vm.libraryArrivals) : settleInput(thread, outcome);
}

// A part of java.home that cannot be fetched must not pass for a file that is merely absent.
Result<jint> settleAt(Thread& thread, ByteArray* path, Outcome outcome) {
    const LibraryVolume& javaHome = Sandbox::current().javaHome;
    if (outcome == fault::inputOutput && files().volumeAt(textOf(path)) == &javaHome) {
        return thread.raise(errors::Internal, javaHome.lastFailure());
    }
    return settle(thread, outcome);
}

Outcome storeStatus(Outcome outcome, const FileStatus& status, LongArray* result) {
    if (result->length != statusFields) {
        return fault::invalid;
    }
    std::memcpy(result->data(), &status, sizeof status);
    return outcome;
}

ByteArray* normalize(ByteArray* path) { return allocateText(files().normalize(textOf(path))); }

Result<jint> openFile(Thread& thread, ByteArray* path, jint flags, jint mode) {
    return settleAt(thread, path, files().open(textOf(path), flags, mode));
}

Result<jint> status(Thread& thread, ByteArray* path, jboolean followLinks, LongArray* result) {
    FileStatus status;
    const Outcome outcome = files().status(textOf(path), followLinks, status);
    return settleAt(thread, path, storeStatus(outcome, status, result));
}

Result<jint> change(Thread& thread, ByteArray* path, jint change, jlong first, jlong second) {
    return settle(thread, files().change(textOf(path), static_cast<Change>(change), first, second));
}

Result<jint> renameFile(Thread& thread, ByteArray* path, ByteArray* target) {
    return settle(thread, files().rename(textOf(path), textOf(target)));
}

Result<jint> readFile(Thread& thread, jint descriptor, ByteArray* array, jlong offset, jint length, jlong position,
                      jdouble deadline) {
    return settleInput(thread, files().read(descriptor, TRY(bufferOf(thread, array, offset, length)), position),
                       deadline);
}

Result<jint> writeFile(Thread& thread, jint descriptor, ByteArray* array, jlong offset, jint length, jlong position) {
    return settle(thread, files().write(descriptor, TRY(bufferOf(thread, array, offset, length)), position));
}

jint describe(jint descriptor, LongArray* result) {
    FileStatus status;
    const Outcome outcome = files().describe(descriptor, status);
    return storeStatus(outcome, status, result);
}

ByteArray* pathOf(jint descriptor) {
    const auto file = files().share(descriptor);
    return allocateText(file ? std::string_view(file->path) : "");
}

jlong seek(jint descriptor, jlong position) { return files().seek(descriptor, position); }
jint resize(jint descriptor, jlong size) { return files().resize(descriptor, size); }
jint syncFile(jint descriptor) { return files().sync(descriptor); }
jint closeFile(jint descriptor) { return files().close(descriptor); }

jlong map(jint descriptor, jint mode, jlong position, jlong size) {
    execution.charge(static_cast<u64>(size));
    heap.noteExternal(static_cast<size_t>(std::min(static_cast<u64>(size), heap.limitBytes())));
    return files().mappings().map(files().share(descriptor), static_cast<Mappings::Mode>(mode), position, size);
}

jint force(jlong address) { return files().mappings().force(address); }
jint unmap(jlong address) { return files().mappings().unmap(address); }

jlong totalSpace() { return Sandbox::current().memory.quotaBytes(); }
jlong freeSpace() { return totalSpace() - Sandbox::current().memory.usedBytes(); }

jdouble now() { return vm.host->monotonicMillis(); }

Result<jint> request(Thread& thread, jint topic, ByteArray* bytes) {
    Gate& gate = Sandbox::current().gate;
    const Outcome handle = gate.request(static_cast<Topic>(topic), bytesOf(bytes));
    return settleInput(thread, files().adopt(gate, handle, open_flag::read));
}

Result<jint> post(Thread& thread, jint kind, ByteArray* bytes, IntArray* pixels, jint offset, jint scan, jint width,
                  jint height) {
    PixelRectangle rectangle;
    if (pixels) {
        const jlong end = offset + (jlong{height} - 1) * scan + width;
        if (offset < 0 || width <= 0 || height <= 0 || scan < width || end > pixels->length) {
            return fault::invalid;
        }
        rectangle = {pixels->data() + offset, scan, width, height};
    }
    execution.charge(bytes->length + static_cast<u64>(rectangle.width) * rectangle.height);
    return settle(thread, Sandbox::current().gate.post(kind, bytesOf(bytes), rectangle));
}

void deny(jint action, String* target) { Sandbox::current().gate.deny(action, toUtf8(target)); }

const NativeClass natives{"rebrew/host/SystemCalls",
                          {
                              native<normalize>("normalize"),
                              native<openFile>("open"),
                              native<status>("status"),
                              native<change>("change"),
                              native<renameFile>("rename"),
                              native<readFile>("read"),
                              native<writeFile>("write"),
                              native<describe>("describe"),
                              native<pathOf>("pathOf"),
                              native<seek>("seek"),
                              native<resize>("resize"),
                              native<syncFile>("sync"),
                              native<closeFile>("close"),
                              native<map>("map"),
                              native<force>("force"),
                              native<unmap>("unmap"),
                              native<totalSpace>("totalSpace"),
                              native<freeSpace>("freeSpace"),
                              native<now>("now"),
                              native<request>("request"),
                              native<post>("post"),
                              native<deny>("deny"),
                          }};

} // namespace
} // namespace rebrew
