#include "runtime/loading.h"

#include "classfile/descriptor.h"
#include "library/class_library.h"
#include "runtime/access.h"
#include "runtime/class_factory.h"
#include "runtime/constraints.h"
#include "runtime/exceptions.h"
#include "runtime/hierarchy.h"
#include "runtime/inspector.h"
#include "runtime/java_members.h"
#include "runtime/linking.h"
#include "runtime/native_registry.h"
#include "runtime/statistics.h"
#include "runtime/vm.h"
#include "support/memory_limit.h"

namespace rebrew {
namespace {

constexpr std::string_view upcalls = "java/lang/ClassLoader";
constinit JavaMethod loadUpcall{upcalls, "vm$loadClass"};
constinit JavaMethod checkPackageUpcall{upcalls, "vm$checkPackageAccess"};
constinit JavaField<Ref<>> securityManager{"java/lang/System", "security"};
constinit JavaField<Ref<>> mirrorDomain{"java/lang/Class", "vm$protectionDomain"};
constinit JavaField<Ref<>> mirrorClassData{"java/lang/Class", "classData"};

std::unique_ptr<ClassFile> parseLibraryClass(const LibraryEntry& entry) {
    auto file = parseClassFile({entry.bytes.begin(), entry.bytes.end()}, {.privileged = true});
    if (!file) {
        fatal("the class library has a malformed class: ", file.error().message);
    }
    return std::move(*file);
}

void announce(Class* type, std::string_view source) {
    vm.loadedClassCount++;
    if (type->privileged) {
        bindNatives(*type);
    }
    if (!type->hidden) {
        type->loader->classes.emplace(type->name, type);
    }
    reportClass(*type, Inspector::Stage::Loaded);
    if (vm.options.verboseClass) {
        vm.host->log(concat("[class,load] ", type->externalName(), " source: ", source));
    }
}

// The library's state for the name, and the class when that is Found.
struct BootLookup {
    LibraryEntry entry;
    Class* type = nullptr;
};

BootLookup lookUpBootClass(std::string_view name, Waiting waiting) {
    Loader& loader = vm.bootLoader();
    if (Class* known = loader.find(name)) {
        return {.type = known};
    }
    // The library also holds the modules of the other built-in loaders.
    const std::string_view packageName = packageNameOf(name);
    const auto package = loader.packages.find(packageName);
    if (package == loader.packages.end() || !package->second.module->isNamed()) {
        if (vm.modulesAreDefined || vm.library->moduleOf(packageName) != "java.base") {
            return {};
        }
        loader.package(packageName).module = vm.javaBase;
    }
    LibraryEntry entry = vm.library->findClass(name, waiting);
    if (entry.state != LibraryEntry::State::Found) {
        return {.entry = std::move(entry)};
    }

    std::unique_ptr<ClassFile> file = parseLibraryClass(entry);
    Class* super = nullptr;
    if (!file->superName.empty()) {
        BootLookup found = lookUpBootClass(file->superName, waiting);
        if (found.type == nullptr) {
            return found;
        }
        super = found.type;
    }
    std::vector<Class*> interfaces;
    for (const std::string_view interfaceName : file->interfaceNames) {
        BootLookup found = lookUpBootClass(interfaceName, waiting);
        if (found.type == nullptr) {
            return found;
        }
        interfaces.push_back(found.type);
    }
    Class* type = createClass(std::move(file), std::string(name), loader, loader.group, super, std::move(interfaces));
    type->privileged = true;
    announce(type, vm.options.verboseClass ? concat("jrt:/", entry.module) : "");
    return {.type = type};
}

// Whether the thread is inside a call that the VM made to this loader for this name.
bool isBeingLoaded(Thread& thread, Loader& loader, std::string_view name) {
    for (Frame* frame = thread.top; frame->hasCompiledCaller() || !frame->isFirst();) {
        if (frame->hasCompiledCaller()) {
            do {
                frame = frame->plus(-static_cast<i32>(frame->callerSite()->distance));
            } while (frame->hasCompiledCaller());
            continue;
        }
        if (frame->resume() == Resume::Retry && frame->method == loadUpcall.get() &&
            frame->slots()[0] == slotOf(loader.object()) &&
            toInternalName(pointerAt<String>(frame->slots()[1])) == name) {
            return true;
        }
        frame = frame->caller();
    }
    return false;
}

Result<Class*> loadSupertype(Thread& thread, Loader& loader, const ClassFile& file, std::string_view name,
                             Object* domain) {
    if (name == file.name ||
        (!loader.isBootstrap() && loader.find(name) == nullptr && isBeingLoaded(thread, loader, name))) {
        return thread.raise("java/lang/ClassCircularityError", file.name);
    }
    Class* type = TRY(loadClass(thread, loader, name));
    TRY(checkPackageAccess(thread, loader, domain, type));
    return type;
}

Abrupt raiseDuplicate(Thread& thread, Loader& loader, Class* existing) {
    return thread.raise(errors::Linkage, concat("loader ", loader.describe(), " attempted duplicate ",
                                                kindOfClass(existing), " definition for ", existing->externalName(),
                                                ". (", describeLineage(existing->name, moduleOf(existing)), ")"));
}

// Past the limit, this has classes unloaded and runs again; only then does it give up.
Result<> reserveClassBytes(Thread& thread, size_t bytes) {
    static bool hasCollected = false;
    const bool fits = statistics.classBytes.value + bytes <= classBytesLimit() && hasMemoryFor(bytes);
    if (std::exchange(hasCollected, false) || fits) {
        return fits ? Result<>{} : thread.raise(errors::OutOfMemory, "Metaspace");
    }
    hasCollected = true;
    vm.scheduler.requestFullCollection();
    return Thread::unwind();
}

// `askedFor` is the class or an array of it, and names it if it is missing.
Result<Class*> loadNamedClass(Thread& thread, Loader& loader, std::string_view name, std::string_view askedFor) {
    if (Class* known = loader.find(name)) {
        return known;
    }
    // The built-in loaders give whatever the bootstrap loader has, so they need not be asked for it.
    if (loader.builtIn) {
        if (Class* type = TRY(findBootClass(thread, name))) {
            loader.classes.emplace(type->name, type);
            return type;
        }
        if (loader.isBootstrap()) {
            return thread.raise(errors::NoClassDefFound, askedFor);
        }
    }
    if (thread.loadFailure != nullptr && thread.loadFailureName == name) {
        Object* failure = std::exchange(thread.loadFailure, nullptr);
        if (!isInstance(failure, bootClass(errors::ClassNotFound))) {
            return thread.raise(failure);
        }
        return thread.raise(newThrowable(thread, bootClass(errors::NoClassDefFound), newString(askedFor), failure));
    }
    // An old class file may spell a name in more bytes than it needs. The answer would be to another name.
    String* binaryName = newString(dotted(name));
    if (toInternalName(binaryName) != name) {
        return thread.raise(errors::NoClassDefFound, askedFor);
    }
    return thread.upcall(loadUpcall, loader.object(), binaryName);
}

std::string hiddenName(std::string_view name) {
    static u64 count = 0;
    constexpr u64 firstSuffix = 0x800000000;
    constexpr u64 suffixStep = 0x400;
    const u64 suffix = firstSuffix + (++count * suffixStep);
    std::string result = concat(name, "+0x");
    for (int shift = 60; shift >= 0; shift -= 4) {
        result += "0123456789abcdef"[(suffix >> shift) % 16];
    }
    return result;
}

} // namespace

Result<Class*> findBootClass(Thread& thread, std::string_view name) {
    const BootLookup found = lookUpBootClass(name, Waiting::DoNotBlock);
    switch (found.entry.state) {
    case LibraryEntry::State::Pending: return thread.block(&vm.libraryArrivals);
    case LibraryEntry::State::Damaged:
        return thread.raise("java/lang/InternalError", concat("cannot load ", dotted(name), ": ", found.entry.reason));
    default: return found.type;
    }
}

Class* bootClass(std::string_view name) {
    const BootLookup found = lookUpBootClass(name, Waiting::Block);
    if (found.type == nullptr) {
        fatal(concat("cannot load ", name, " from the class library. "), found.entry.reason);
    }
    return found.type;
}

Class* arrayClassOf(Class* component) {
    return component->arrayClass != nullptr ? component->arrayClass : createArrayClass(component);
}

Result<Class*> loadClassOfDescriptor(Thread& thread, Loader& loader, std::string_view descriptor) {
    const BasicType type = basicTypeOf(descriptor[0]);
    return type != BasicType::Reference ? vm.classOf(type)
                                        : loadClass(thread, loader, classNameOfDescriptor(descriptor));
}

Result<Class*> loadClass(Thread& thread, Loader& loader, std::string_view name) {
    if (!name.starts_with('[')) {
        return loadNamedClass(thread, loader, name, name);
    }
    const size_t dimensions = name.find_first_not_of('[');
    const std::string_view element = name.substr(dimensions);
    Class* type = element.size() == 1 ? vm.classOf(basicTypeOf(element[0]))
                                      : TRY(loadNamedClass(thread, loader, classNameOfDescriptor(element), name));
    for (size_t count = 0; count < dimensions; count++) {
        type = arrayClassOf(type);
    }
    return type;
}

Result<> recordInitiatingLoader(Thread& thread, Loader& loader, Class* type) {
    TRY(satisfyConstraint(thread, loader, type->name, *type->loader));
    Class* known = loader.classes.emplace(type->name, type).first->second;
    if (known != type) {
        return raiseDuplicate(thread, loader, known);
    }
    if (type->anchor != nullptr) {
        loader.group.dependOn(*type->group);
    }
    return {};
}

Result<> checkPackageAccess(Thread& thread, Loader& loader, Object* protectionDomain, Class* type) {
    Class* element = type->elementClass();
    if (protectionDomain == nullptr || securityManager() == nullptr || element->isPrimitive() ||
        element->loader == &loader || element->name.starts_with("java/") ||
        loader.approvedPackages.contains(element->package)) {
        return {};
    }
    return thread.upcall(checkPackageUpcall, loader.object(), element->mirror(), protectionDomain);
}

Result<Class*> defineClass(Thread& thread, Loader& loader, std::vector<u8> bytes, const Definition& definition) {
    auto parsed =
        parseClassFile(std::move(bytes), {.requestedName = definition.name, .privileged = definition.privileged});
    if (!parsed) {
        return thread.raise(parsed.error().errorClass, parsed.error().message);
    }
    const ClassFile& file = **parsed;
    if (!definition.hidden && !definition.name.empty() && definition.name != file.name) {
        return thread.raise(errors::NoClassDefFound, concat(definition.name, " (wrong name: ", file.name, ")"));
    }

    Class candidate;
    candidate.name = definition.hidden && !definition.name.empty() ? definition.name : file.name;
    if (!loader.builtIn && candidate.name.starts_with("java/")) {
        return thread.raise("java/lang/SecurityException",
                            concat("Prohibited package name: ", dotted(packageNameOf(candidate.name))));
    }
    if (file.superName.empty()) {
        return thread.raise(errors::Linkage, "only the bootstrap loader can define java.lang.Object");
    }
    candidate.loader = &loader;
    candidate.package = &loader.package(packageNameOf(candidate.name));
    candidate.accessFlags = file.accessFlags;
    candidate.privileged = definition.privileged;

    std::vector<Class*> interfaces;
    for (const std::string_view name : file.interfaceNames) {
        interfaces.push_back(TRY(loadSupertype(thread, loader, file, name, definition.protectionDomain)));
    }
    Class* super = TRY(loadSupertype(thread, loader, file, file.superName, definition.protectionDomain));
    TRY(checkSupertype(thread, candidate, super, false));
    for (Class* interface : interfaces) {
        TRY(checkSupertype(thread, candidate, interface, true));
    }
    if (!definition.privileged) {
        TRY(checkFinalMethods(thread, candidate, file, super));
    }
    if (Class* existing = definition.hidden ? nullptr : loader.find(candidate.name)) {
        return raiseDuplicate(thread, loader, existing);
    }
    const size_t classBytes = classBytesFor(file);
    if (!definition.privileged) {
        TRY(checkHierarchySize(thread, candidate, super, interfaces));
        TRY(reserveClassBytes(thread, classBytes));
    }
    if (!definition.hidden) {
        TRY(satisfyConstraint(thread, loader, candidate.name, loader));
    }

    ClassGroup* group = &loader.group;
    if (definition.hidden && !definition.strong) {
        group = vm.hiddenGroups.emplace_back(std::make_unique<ClassGroup>()).get();
        group->dependOn(loader.group);
    }
    std::string name = definition.hidden ? hiddenName(candidate.name) : candidate.name;
    Class* type = createClass(std::move(*parsed), std::move(name), loader, *group, super, std::move(interfaces));
    type->privileged = definition.privileged;
    type->hidden = definition.hidden;
    if (definition.hidden) {
        type->nestHost = definition.nestHost != nullptr ? definition.nestHost : type;
        group->dependOn(*type->nestHost->group);
    }
    mirrorDomain(type->mirror()) = definition.protectionDomain;
    mirrorClassData(type->mirror()) = definition.classData;
    if (type->anchor != nullptr) {
        heap.noteExternal(classBytes);
    }
    announce(type, definition.source);
    return type;
}

void loadFirstClasses() {
    Loader& loader = *vm.loaders.emplace_back(std::make_unique<Loader>(nullptr));
    vm.javaBase =
        loader.modules
            .emplace_back(std::make_unique<Module>(Module{.name = "java.base", .loader = &loader, .id = ~u32{0}}))
            .get();
    vm.objectClass = bootClass("java/lang/Object");
    linkPrivilegedClass(vm.objectClass);
    vm.objectArrayClass = arrayClassOf(vm.objectClass);
    vm.javaBase->object = loader.group.newRoot();
    loader.unnamedModule().object = loader.group.newRoot();

    for (const std::string_view descriptor : {"Z", "C", "F", "D", "B", "S", "I", "J", "V"}) {
        const BasicType type = basicTypeOf(descriptor[0]);
        vm.basicClasses[static_cast<size_t>(type)] = createPrimitiveClass(type, sourceTypeName(descriptor));
    }
    vm.basicClasses[static_cast<size_t>(BasicType::Reference)] = vm.objectClass;
    vm.classClass = JavaClass("java/lang/Class");
    vm.stringClass = JavaClass("java/lang/String");
    vm.throwableClass = JavaClass("java/lang/Throwable");
}

} // namespace rebrew
