#include "natives/native.h"
#include "runtime/access.h"
#include "runtime/linking.h"

namespace rebrew {
namespace {

// The flags of Lookup.defineClass's family.
constexpr jint nestmateClass = 1;
constexpr jint hiddenClass = 2;
constexpr jint strongLoaderLink = 4;
constexpr jint usesVmAnnotations = 8;

Result<Class*> define(Thread& thread, Loader& loader, String* name, ByteArray* bytes, jint offset, jint length,
                      Definition definition) {
    TRY(requireRange(thread, bytes, offset, length));
    const std::string internalName = name != nullptr ? toInternalName(name) : "";
    definition.name = internalName;
    execution.charge(static_cast<u64>(length) * 16);
    return defineClass(thread, loader, {bytes->bytes() + offset, bytes->bytes() + offset + length}, definition);
}

Result<Class*> defineClass1(Thread& thread, Object* classLoader, String* name, ByteArray* bytes, jint offset,
                            jint length, Object* domain, String* source) {
    Loader& loader = Loader::of(classLoader);
    const std::string origin = source != nullptr ? toUtf8(source) : "__JVM_DefineClass__";
    const bool fromLibrary = loader.isBootstrap() || (loader.builtIn && origin.starts_with("jrt:/"));
    return define(thread, loader, name, bytes, offset, length,
                  {.source = origin, .privileged = fromLibrary, .protectionDomain = domain});
}

Result<Class*> defineForLookup(Thread& thread, Object* classLoader, Class* lookup, String* name, ByteArray* bytes,
                               jint offset, jint length, Object* domain, jint flags, Object* classData) {
    // Its packages are open to every program, and a class there could use the JDK's unchecked Unsafe.
    if (lookup->privileged && moduleOf(lookup).name == "jdk.unsupported") {
        return thread.raise("java/lang/SecurityException",
                            "Defining a class in jdk.unsupported is denied; no option allows this");
    }
    Class* nestHost = (flags & nestmateClass) != 0 ? TRY(nestHostOf(thread, lookup)) : nullptr;
    const std::string origin = lookup->externalName();
    return define(thread, Loader::of(classLoader), name, bytes, offset, length,
                  {.source = origin,
                   .privileged = classLoader == nullptr || (flags & usesVmAnnotations) != 0,
                   .hidden = (flags & hiddenClass) != 0,
                   .strong = (flags & strongLoaderLink) != 0,
                   .nestHost = nestHost,
                   .protectionDomain = domain,
                   .classData = classData});
}

Result<> link(Thread& thread, Class* type, bool andInitialize) {
    return andInitialize ? initialize(thread, type) : linkClass(thread, type);
}

Result<Class*> findBootstrapClass(Thread& thread, String* name) {
    return name != nullptr ? findBootClass(thread, toInternalName(name)) : nullptr;
}

Class* findLoadedClass(Object* self, String* name) {
    return name != nullptr ? Loader::of(self).find(toInternalName(name)) : nullptr;
}

// A primitive type, too, has a name that a class may have.
Result<jboolean> recordLoaded(Thread& thread, Object* self, String* name, Class* type) {
    if (type == nullptr || type->file == nullptr || type->hidden || type->name != toInternalName(name)) {
        return false;
    }
    TRY(recordInitiatingLoader(thread, Loader::of(self), type));
    return true;
}

void recordFailure(Thread& thread, String* name, Object* failure) {
    thread.loadFailure = failure;
    thread.loadFailureName = toInternalName(name);
}

void approvePackage(Object* self, Class* type) { Loader::of(self).approvedPackages.insert(type->package); }

bool assertionsAreEnabled() { return vm.options.assertions; }

// The modules of proxy classes have no location.
bool isSystemPackage(const Package& package) { return package.hasClasses && !package.module->location.empty(); }

ObjectArray* getSystemPackageNames() {
    std::vector<std::string_view> names;
    for (const auto& [name, package] : vm.bootLoader().packages) {
        if (isSystemPackage(package)) {
            names.push_back(name);
        }
    }
    return allocateObjectArray(vm.stringClass, names, [](std::string_view name) { return newString(name); });
}

String* getSystemPackageLocation(String* name) {
    const auto found = vm.bootLoader().packages.find(toInternalName(name));
    if (found == vm.bootLoader().packages.end() || !isSystemPackage(found->second)) {
        return nullptr;
    }
    return newString(found->second.module->location);
}

void setUnnamedModule(Object* module) { *vm.bootLoader().unnamedModule().object = module; }

const NativeClass loaderNatives{"java/lang/ClassLoader",
                                {native<defineClass1>("defineClass1"), native<defineForLookup>("vm$defineForLookup"),
                                 native<link>("vm$link"), native<findBootstrapClass>("findBootstrapClass"),
                                 native<findLoadedClass>("findLoadedClass0"), native<recordLoaded>("vm$recordLoaded"),
                                 native<recordFailure>("vm$recordFailure"), native<approvePackage>("vm$approvePackage"),
                                 native<assertionsAreEnabled>("vm$assertionsAreEnabled")}};
const NativeClass bootLoaderNatives{"jdk/internal/loader/BootLoader",
                                    {native<getSystemPackageNames>("getSystemPackageNames"),
                                     native<getSystemPackageLocation>("getSystemPackageLocation"),
                                     native<setUnnamedModule>("setBootLoaderUnnamedModule0")}};
const NativeClass classNatives{"java/lang/Class", {native<runInitializers>("vm$initialize")}};

} // namespace
} // namespace rebrew
