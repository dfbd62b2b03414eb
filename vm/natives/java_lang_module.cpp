#include "natives/native.h"

namespace rebrew {
namespace {

constexpr std::string_view moduleName = "java/lang/Module";
constinit JavaField<Module*> state{moduleName, "vm$module"};
constinit JavaField<Ref<String>> nameField{moduleName, "name"};
constinit JavaField<Ref<>> loaderField{moduleName, "loader"};
constinit JavaField<Ref<>> mirrorModule{"java/lang/Class", "module"};

// The classes that were loaded before there was a java.base to belong to.
void adoptEarlyClasses(Object* javaBase) {
    for (const Class* type : vm.bootLoader().group.classes) {
        if (type->mirrorRoot != nullptr) {
            mirrorModule(*type->mirrorRoot) = javaBase;
        }
    }
    vm.modulesAreDefined = true;
}

Result<> defineModule(Thread& thread, Object* object, bool open, String* version, String* location,
                      ObjectArray* packageNames) {
    Loader& loader = Loader::of(loaderField(object));
    const std::string name = toUtf8(nameField(object));
    const bool isJavaBase = loader.isBootstrap() && name == "java.base";
    std::vector<Package*> packages;
    for (Object* element : packageNames->elements()) {
        Package& package = loader.package(toInternalName(static_cast<String*>(element)));
        if (!loader.builtIn && (package.name == "java" || package.name.starts_with("java/"))) {
            return thread.raise(errors::IllegalArgument,
                                concat("Class loader (instance of): ", loader.object()->type()->externalName(),
                                       " tried to define prohibited package name: ", dotted(package.name)));
        }
        if (!isJavaBase && (package.module->isNamed() || package.hasClasses)) {
            return thread.raise("java/lang/IllegalStateException",
                                concat("Package ", dotted(package.name), " for module ", name, " is already in ",
                                       package.module->isNamed() ? "another module, " + package.module->name + ","
                                                                 : "the unnamed module",
                                       " defined to the class loader"));
        }
        packages.push_back(&package);
    }

    Module& module = isJavaBase ? *vm.javaBase : loader.addModule(name);
    module.open = open;
    module.version = version != nullptr ? toUtf8(version) : "";
    module.location = location != nullptr ? toUtf8(location) : "";
    *module.object = object;
    state(object) = &module;
    for (Package* package : packages) {
        package->module = &module;
    }
    if (isJavaBase) {
        adoptEarlyClasses(object);
    }
    return {};
}

// A null `to` stands for every unnamed module.
void addReads(Object* from, Object* to) {
    if (to == nullptr) {
        Module::ofObject(from)->readsAllUnnamed = true;
    } else {
        Module::ofObject(from)->reads.insert(Module::ofObject(to)->id);
    }
}

Package& packageOf(Object* module, String* name) {
    return Module::ofObject(module)->loader->package(toInternalName(name));
}

void addExports(Object* from, String* name, Object* to) {
    packageOf(from, name).exportedTo.insert(Module::ofObject(to)->id);
}
void addExportsToAll(Object* from, String* name) { packageOf(from, name).exportedToAll = true; }
void addExportsToAllUnnamed(Object* from, String* name) { packageOf(from, name).exportedToUnnamed = true; }

const NativeClass natives{moduleName,
                          {native<defineModule>("defineModule0"), native<addReads>("addReads0"),
                           native<addExports>("addExports0"), native<addExportsToAll>("addExportsToAll0"),
                           native<addExportsToAllUnnamed>("addExportsToAllUnnamed0")}};

} // namespace
} // namespace rebrew
