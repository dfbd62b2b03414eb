#pragma once

#include <unordered_set>

#include "runtime/class.h"

namespace rebrew {

// The classes that are unloaded together: those of one loader, or one hidden class. The group lives
// while its anchor is reachable. Instances, frames, mirrors and the loader object all lead to that.
class ClassGroup {
public:
    std::vector<Class*> classes;

    ClassGroup() = default;
    ClassGroup(const ClassGroup&) = delete;
    ClassGroup& operator=(const ClassGroup&) = delete;
    ~ClassGroup();

    // A slot at a fixed address, which keeps its object alive for as long as the group lives.
    Ref<>* newRoot(Object* value = nullptr);
    // Keeps another group loaded for as long as this one is.
    void dependOn(ClassGroup& other);
    // The first of the pinned arrays that hold the roots.
    Object* anchor();

private:
    ObjectArray* first_ = nullptr;
    ObjectArray* last_ = nullptr;
    jint used_ = 0;
    std::unordered_set<const ClassGroup*> dependencies_;
};

struct Module {
    // Empty for an unnamed module.
    std::string name;
    std::string version;
    std::string location;
    Loader* loader = nullptr;
    // A root with the java.lang.Module, which is null until Java has defined it.
    Ref<>* object = nullptr;
    // Modules name each other by this, as one may be unloaded before another.
    u32 id = 0;
    bool open = false;
    bool readsAllUnnamed = false;
    std::unordered_set<u32> reads;

    [[nodiscard]] bool isNamed() const { return !name.empty(); }
    static Module* ofObject(Object* module);
};

// A run-time package (JVMS 5.3).
struct Package {
    // With slashes.
    std::string_view name;
    Module* module = nullptr;
    bool exportedToAll = false;
    bool exportedToUnnamed = false;
    bool hasClasses = false;
    std::unordered_set<u32> exportedTo;
};

struct TextHash {
    using is_transparent = void;
    size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};
template <class T>
using TextMap = std::unordered_map<std::string, T, TextHash, std::equal_to<>>;

struct LoaderConstraint;

class Loader {
public:
    ClassGroup group;
    // The classes that it has defined or has initiated loading of. No arrays, and no hidden classes.
    std::unordered_map<std::string_view, Class*> classes;
    TextMap<Package> packages;
    std::vector<std::unique_ptr<Module>> modules;
    // The bootstrap, platform or application loader. These are never unloaded.
    bool builtIn = false;
    // Other loaders' packages that the security manager has let its classes use.
    std::unordered_set<const Package*> approvedPackages;
    // By class name. See runtime/constraints.h.
    TextMap<std::shared_ptr<LoaderConstraint>> constraints;

    explicit Loader(Object* object);
    ~Loader();

    // The state of a java.lang.ClassLoader, made on first use; for null, the bootstrap loader.
    static Loader& of(Object* classLoader);

    [[nodiscard]] Object* object() const { return object_ != nullptr ? object_->get() : nullptr; }
    [[nodiscard]] bool isBootstrap() const { return object_ == nullptr; }
    [[nodiscard]] Class* find(std::string_view name) const;
    [[nodiscard]] Module& unnamedModule() const { return *modules.front(); }
    Module& addModule(std::string name);
    // A package that no module has declared belongs to the unnamed one.
    Package& package(std::string_view name);
    // As HotSpot's messages name it: "'app'", or "a.Loader @1b6d3586".
    [[nodiscard]] std::string describe() const;

private:
    Ref<>* object_ = nullptr;
};

// "java/lang" for "java/lang/String".
std::string_view packageNameOf(std::string_view className);
Module& moduleOf(Class* type);

} // namespace rebrew
