#include <algorithm>

#include "library/class_library.h"
#include "natives/native.h"

namespace rebrew {
namespace {

template <class Names>
ObjectArray* stringsOf(const Names& names) {
    return allocateObjectArray(vm.stringClass, names, [](std::string_view name) { return newString(name); });
}

// The files of java.home are reached through the file system, not as a module.
Result<std::string> moduleName(Thread& thread, String* module, String* path) {
    TRY(requireNonNull(thread, module));
    TRY(requireNonNull(thread, path));
    std::string name = toUtf8(module);
    return name == ClassLibrary::javaHome ? std::string{} : name;
}

ObjectArray* modules() {
    std::vector<std::string_view> names(vm.library->modules().begin(), vm.library->modules().end());
    std::erase(names, ClassLibrary::javaHome);
    return stringsOf(names);
}

Result<jboolean> contains(Thread& thread, String* module, String* path) {
    const std::string name = TRY(moduleName(thread, module, path));
    return vm.library->contains(name, toUtf8(path));
}

Result<ByteArray*> read(Thread& thread, String* module, String* path) {
    const std::string name = TRY(moduleName(thread, module, path));
    const LibraryEntry entry = vm.library->findResource(name, toUtf8(path), Waiting::DoNotBlock);
    switch (entry.state) {
    case LibraryEntry::State::Absent: return nullptr;
    case LibraryEntry::State::Pending: return thread.block(&vm.libraryArrivals);
    case LibraryEntry::State::Damaged: return thread.raise(errors::Internal, entry.reason);
    case LibraryEntry::State::Found: break;
    }
    TRY(reserveHeap(entry.bytes.size()));
    if (vm.options.verboseClass) {
        vm.host->log(concat("[class,resource] ", toUtf8(path), " in jrt:/", name));
    }
    return allocateByteArray(entry.bytes);
}

Result<ObjectArray*> list(Thread& thread, String* module, String* folder) {
    const std::string name = TRY(moduleName(thread, module, folder));
    return stringsOf(vm.library->list(name, toUtf8(folder)));
}

const NativeClass natives{"rebrew/library/LibraryFiles",
                          {
                              native<modules>("modules"),
                              native<contains>("contains"),
                              native<read>("read"),
                              native<list>("list"),
                          }};

} // namespace
} // namespace rebrew
