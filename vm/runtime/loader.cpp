#include "runtime/loader.h"

#include <algorithm>

#include "runtime/class_factory.h"
#include "runtime/constraints.h"
#include "runtime/java_members.h"
#include "runtime/monitors.h"
#include "runtime/strings.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

constexpr std::string_view loaderClassName = "java/lang/ClassLoader";
constinit JavaField<Loader*> loaderState{loaderClassName, "vm$loader"};
constinit JavaField<Ref<>> loaderAnchor{loaderClassName, "vm$anchor"};
constinit JavaField<Ref<>> loaderUnnamedModule{loaderClassName, "unnamedModule"};
constinit JavaField<Ref<String>> loaderNameAndId{loaderClassName, "nameAndId"};
constinit JavaField<Module*> moduleState{"java/lang/Module", "vm$module"};
constinit JavaField<Ref<>> moduleLoader{"java/lang/Module", "loader"};

ObjectArray* allocateRootBlock(jint length) {
    auto* block = static_cast<ObjectArray*>(
        heap.allocatePinned(vm.objectArrayClass, static_cast<u32>(ArrayBase::bytesFor(length, 2))));
    block->length = length;
    return block;
}

} // namespace

ClassGroup::~ClassGroup() { std::ranges::for_each(classes, destroyClass); }

// Each block's first element leads to the next block.
Object* ClassGroup::anchor() {
    constexpr jint firstLength = 64;
    if (first_ == nullptr) {
        first_ = allocateRootBlock(firstLength);
        last_ = first_;
        used_ = 1;
    }
    return first_;
}

Ref<>* ClassGroup::newRoot(Object* value) {
    constexpr jint longestBlock = 4096;
    anchor();
    if (used_ == last_->length) {
        ObjectArray* block = allocateRootBlock(std::min(used_ * 2, longestBlock));
        (*last_)[0] = block;
        last_ = block;
        used_ = 1;
    }
    return &((*last_)[used_++] = value);
}

void ClassGroup::dependOn(ClassGroup& other) {
    if (&other != this && dependencies_.insert(&other).second) {
        newRoot(other.anchor());
    }
}

Module* Module::ofObject(Object* module) {
    Module* named = moduleState(module);
    return named != nullptr ? named : &Loader::of(moduleLoader(module)).unnamedModule();
}

Loader::Loader(Object* object) : builtIn(object == nullptr) {
    if (object == nullptr) {
        // Its roots come later, since they need the class Object[].
        modules.push_back(std::make_unique<Module>(Module{.loader = this}));
        return;
    }
    Class* type = object->type();
    builtIn = type->loader->isBootstrap() && type->name.starts_with("jdk/internal/loader/ClassLoaders$");
    object_ = group.newRoot(object);
    loaderState(object) = this;
    loaderAnchor(object) = group.anchor();
    *addModule("").object = loaderUnnamedModule(object);
}

Loader::~Loader() { leaveConstraints(*this); }

Loader& Loader::of(Object* classLoader) {
    if (classLoader == nullptr) {
        return vm.bootLoader();
    }
    Loader* known = loaderState(classLoader);
    return known != nullptr ? *known : *vm.loaders.emplace_back(std::make_unique<Loader>(classLoader));
}

Class* Loader::find(std::string_view name) const {
    const auto found = classes.find(name);
    return found != classes.end() ? found->second : nullptr;
}

Module& Loader::addModule(std::string name) {
    static u32 lastId = 0;
    return *modules.emplace_back(std::make_unique<Module>(
        Module{.name = std::move(name), .loader = this, .object = group.newRoot(), .id = ++lastId}));
}

Package& Loader::package(std::string_view name) {
    auto found = packages.find(name);
    if (found == packages.end()) {
        found = packages.emplace(name, Package{.module = &unnamedModule()}).first;
        found->second.name = found->first;
    }
    return found->second;
}

std::string Loader::describe() const {
    if (isBootstrap()) {
        return "'bootstrap'";
    }
    String* nameAndId = loaderNameAndId(object());
    return nameAndId != nullptr ? toUtf8(nameAndId) : object()->type()->externalName();
}

std::string_view packageNameOf(std::string_view className) {
    const size_t slash = className.rfind('/');
    return className.substr(0, slash != std::string_view::npos ? slash : 0);
}

Module& moduleOf(Class* type) {
    const Package* package = type->elementClass()->package;
    return package != nullptr ? *package->module : *vm.javaBase;
}

} // namespace rebrew
