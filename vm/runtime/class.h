#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "classfile/class_file.h"
#include "code/code.h"
#include "heap/object.h"

namespace rebrew {

class ClassGroup;
class Loader;
class Thread;
class Verification;
struct Frame;
struct Package;

// Reads its arguments from `slots` and writes its result over them. False when it ended abruptly.
using NativeFunction = bool (*)(Thread& thread, Slot* slots);

// Runs a method from its start or from a loop header, given its frame. See runtime/compiler.h.
using CompiledEntry = void (*)(Frame* frame);

struct Member {
    Class* holder = nullptr;
    std::string_view name;
    std::string_view descriptor;
    u16 accessFlags = 0;
    u8 hints = 0;

    [[nodiscard]] bool is(u16 anyOfFlags) const { return (accessFlags & anyOfFlags) != 0; }
    [[nodiscard]] bool isStatic() const { return is(access::Static); }
    [[nodiscard]] bool hasHint(u8 anyOfHints) const { return (hints & anyOfHints) != 0; }
    // The class library's patches name so what they add for the VM's use. Reflection leaves these out.
    [[nodiscard]] bool isInjected() const;
};

struct Field : Member {
    const FieldInfo* info = nullptr;
    BasicType type = BasicType::Void;
    // From the start of the object; for a static field, its fixed address.
    u32 offset = 0;
};

struct Method : Member {
    static constexpr u32 notVirtual = ~u32{0};

    // Calls left until the interpreter takes its slow path, which decodes the method, asks the
    // compiler, or enters `compiled`.
    i32 countdown = 0;
    // These three are set by `ensureDecoded`.
    u32 frameBytes = 0;
    Instruction* entry = nullptr;
    std::unique_ptr<Code> code;

    // The compiler's own: its entry for the interpreter, its entry for compiled callers (an index in
    // the function table), and whatever else it keeps.
    CompiledEntry compiled = nullptr;
    u32 directEntry = 0;
    u32 compilerRecord = 0;

    const MethodInfo* info = nullptr;
    // Set for a native method, and for a Java method that C++ stands in for.
    NativeFunction native = nullptr;
    // Interface methods have no entry, and neither have those that nothing overrides or can.
    u32 vtableIndex = notVirtual;
    // Whether a linked class overrides it.
    bool overridden = false;

    [[nodiscard]] bool isConstructor() const { return name == "<init>"; }
    // As HotSpot words it: "void java.lang.Thread.sleep(long)".
    [[nodiscard]] std::string describe() const;
};

struct Class : Shape {
    enum class State : u8 { Loaded, Linked, Initializing, Initialized, Erroneous };
    static constexpr u32 displaySize = 8;

    // The superclasses by depth, this one included, and null beyond it.
    Class* display[displaySize] = {};
    // This class's place in the display of its subclasses. `displaySize` when it has none: it is too deep,
    // an interface, or an array of references, and `isSubtypeOf` must search.
    u32 depth = 0;
    // The last such class that a search found among the supertypes.
    const Class* lastSupertype = nullptr;
    // Of an array.
    Class* component = nullptr;
    // For an array, its component's; Reference for any other class but the primitive ones.
    BasicType basicType = BasicType::Reference;
    State state = State::Loaded;
    u16 accessFlags = 0;

    // "java/lang/String", "[I" or "int". That of a hidden class ends in "+0x...".
    std::string name;
    Class* super = nullptr;
    std::vector<Class*> interfaces;
    // Every superinterface, direct or not.
    std::vector<Class*> allInterfaces;
    // The linked classes and interfaces that directly extend or implement this one.
    std::vector<Class*> subtypes;
    Loader* loader = nullptr;
    ClassGroup* group = nullptr;
    // Null for arrays and primitives.
    Package* package = nullptr;
    std::unique_ptr<ClassFile> file;
    std::vector<Field> fields;
    std::vector<Method> methods;
    // From the class library or made by the VM: not verified, and it may have natives.
    bool privileged = false;
    bool hidden = false;

    // By constant pool index: the Class, Field, Method or root that an entry has resolved to.
    std::vector<void*> resolved;
    // Roots that hold the errors of entries that failed, and of initialisation under `initializationError`.
    std::unordered_map<u32, Ref<>*> failures;
    static constexpr u32 initializationError = 0;
    // What `selectMethod` has found for interface methods.
    std::unordered_map<const Method*, Method*> selections;
    // Kept while verification waits for a class to be loaded.
    std::shared_ptr<Verification> verification;
    Class* nestHost = nullptr;
    Class* arrayClass = nullptr;
    Thread* initializer = nullptr;
    Ref<>* mirrorRoot = nullptr;

    // Where a subclass's fields may start.
    u32 fieldsEnd = 0;
    std::vector<u32> ownedReferenceOffsets;
    u32 vtableLength = 0;
    // The size of the block that holds this, then the vtable, then the primitive static fields.
    u32 blockBytes = 0;

    Method** vtable() { return reinterpret_cast<Method**>(this + 1); }

    [[nodiscard]] bool is(u16 anyOfFlags) const { return (accessFlags & anyOfFlags) != 0; }
    [[nodiscard]] bool isInterface() const { return is(access::Interface); }
    [[nodiscard]] bool isPrimitive() const { return file == nullptr && !isArray(); }
    [[nodiscard]] bool isInitialized() const { return state == State::Initialized; }
    [[nodiscard]] const ConstantPool& pool() const { return file->pool; }

    // Whether a value of this class may be assigned to `other` (JVMS 6.5, checkcast).
    [[nodiscard]] bool isSubtypeOf(const Class* other) {
        if (other->depth < displaySize) {
            return display[other->depth] == other;
        }
        return other == this || other == lastSupertype || searchSupertypes(other);
    }

    // Declared here, not inherited.
    [[nodiscard]] Field* findField(std::string_view fieldName, std::string_view descriptor);
    [[nodiscard]] Method* findMethod(std::string_view methodName, std::string_view descriptor);

    // The class of an array's innermost elements; otherwise this one.
    [[nodiscard]] Class* elementClass();
    // As Class.getName gives it.
    [[nodiscard]] std::string externalName() const;
    // As source code has it: "int[]", "java.lang.String".
    [[nodiscard]] std::string sourceName() const;
    [[nodiscard]] std::string descriptor() const;

    // The java.lang.Class object, made on first use.
    Object* mirror() { return mirrorRoot != nullptr ? mirrorRoot->get() : createMirror(); }
    // Null for a class that has every permission.
    [[nodiscard]] Object* protectionDomain() const;
    // Null for null.
    static Class* ofMirror(Object* mirror);

private:
    bool searchSupertypes(const Class* other);
    Object* createMirror();
};

inline bool isInstance(const Object* object, const Class* type) {
    return object != nullptr && object->type()->isSubtypeOf(type);
}

// "void a.B.run(int, long)".
std::string describeMethod(std::string_view className, std::string_view name, std::string_view descriptor);

} // namespace rebrew
