// classfile/ turns bytes into a checked class description. It knows nothing of a running VM.
// Every name is a view of the class's own bytes, in modified UTF-8, and lives as long as they do.
#pragma once

#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/types.h"

namespace rebrew {

using Bytes = std::span<const u8>;

namespace access {
constexpr u16 Public = 0x0001;
constexpr u16 Private = 0x0002;
constexpr u16 Protected = 0x0004;
constexpr u16 Static = 0x0008;
constexpr u16 Final = 0x0010;
constexpr u16 Super = 0x0020;
constexpr u16 Synchronized = 0x0020;
constexpr u16 Volatile = 0x0040;
constexpr u16 Bridge = 0x0040;
constexpr u16 Transient = 0x0080;
constexpr u16 Varargs = 0x0080;
constexpr u16 Native = 0x0100;
constexpr u16 Interface = 0x0200;
constexpr u16 Abstract = 0x0400;
constexpr u16 Strict = 0x0800;
constexpr u16 Synthetic = 0x1000;
constexpr u16 Annotation = 0x2000;
constexpr u16 Enum = 0x4000;
constexpr u16 Module = 0x8000;
} // namespace access

// The major version that each release of Java introduced.
namespace version {
constexpr u16 Java1 = 45;
constexpr u16 Java4 = 48;
constexpr u16 Java5 = 49;
constexpr u16 Java6 = 50;
constexpr u16 Java7 = 51;
constexpr u16 Java8 = 52;
constexpr u16 Java9 = 53;
constexpr u16 Java11 = 55;
constexpr u16 Java12 = 56;
constexpr u16 Java16 = 60;
constexpr u16 Java17 = 61;
} // namespace version

// The JDK's annotations that speak to the VM. They count only in privileged classes.
namespace hint {
constexpr u8 Hidden = 1;
constexpr u8 CallerSensitive = 2;
constexpr u8 ForceInline = 4;
constexpr u8 DontInline = 8;
constexpr u8 LambdaForm = 16;
constexpr u8 Stable = 32;
} // namespace hint

enum class ConstantTag : u8 {
    Unusable = 0,
    Utf8 = 1,
    Integer = 3,
    Float,
    Long,
    Double,
    Class,
    String,
    Fieldref,
    Methodref,
    InterfaceMethodref,
    NameAndType,
    MethodHandle = 15,
    MethodType,
    Dynamic,
    InvokeDynamic,
    Module,
    Package,
};

struct NameAndType {
    std::string_view name;
    std::string_view descriptor;
};

struct MemberReference {
    u16 classIndex;
    std::string_view name;
    std::string_view descriptor;
};

struct DynamicReference {
    u16 bootstrapIndex;
    std::string_view name;
    std::string_view descriptor;
};

struct MethodHandleReference {
    u8 kind;
    u16 memberIndex;
};

// Each accessor requires an entry of its own tag.
class ConstantPool {
public:
    [[nodiscard]] u32 size() const { return static_cast<u32>(entries_.size()); }
    // `Unusable` for an index out of range.
    [[nodiscard]] ConstantTag tag(u32 index) const {
        return index < size() ? static_cast<ConstantTag>(entries_[index] & ((1U << tagBits) - 1))
                              : ConstantTag::Unusable;
    }
    [[nodiscard]] std::string_view utf8(u32 index) const;
    // The text that a Class, String or MethodType entry points to.
    [[nodiscard]] std::string_view text(u32 index) const;
    // The bits of an Integer or Float entry.
    [[nodiscard]] u32 bits32(u32 index) const;
    // The bits of a Long or Double entry.
    [[nodiscard]] u64 bits64(u32 index) const;
    [[nodiscard]] NameAndType nameAndType(u32 index) const;
    [[nodiscard]] MemberReference member(u32 index) const;
    [[nodiscard]] DynamicReference dynamic(u32 index) const;
    [[nodiscard]] MethodHandleReference methodHandle(u32 index) const;
    // The first or second 16-bit field of an entry that refers to others.
    [[nodiscard]] u16 firstIndex(u32 index) const;
    [[nodiscard]] u16 secondIndex(u32 index) const;

private:
    friend class Parser;
    static constexpr u32 tagBits = 5;

    [[nodiscard]] const u8* contents(u32 index) const { return bytes_ + (entries_[index] >> tagBits); }

    const u8* bytes_ = nullptr;
    // For each entry its tag, and above that where its contents lie in `bytes_`.
    std::vector<u32> entries_;
};

struct Attribute {
    u16 nameIndex;
    Bytes body;
};

// A checked attribute table. The rarely used attributes are read from it on demand.
struct Attributes {
    // The attributes, without their count.
    Bytes table;

    // The body of the first attribute of that name.
    [[nodiscard]] std::optional<Bytes> find(const ConstantPool& pool, std::string_view name) const;
    // Removes the first attribute from this view, if there is one.
    std::optional<Attribute> takeFirst();
};

struct MemberInfo {
    std::string_view name;
    std::string_view descriptor;
    u16 accessFlags = 0;
    u8 hints = 0;
    Attributes attributes;
};

struct FieldInfo : MemberInfo {
    u16 constantValueIndex = 0;
};

// Covers the bytecode [start, end).
struct ExceptionTableEntry {
    u16 start;
    u16 end;
    u16 handler;
    // A class constant, or 0 for any exception.
    u16 catchType;
};

struct MethodInfo : MemberInfo {
    // With the receiver.
    u16 argumentSlots = 0;
    u16 maxLocals = 0;
    u16 maxStack = 0;
    // Empty for abstract and native methods. Subroutines are inlined, so verified code has no jsr or ret.
    Bytes bytecode;
    Bytes exceptionTable;
    Attributes codeAttributes;
    // Why the subroutines could not be inlined, for the verifier to report; else null.
    const char* subroutineFault = nullptr;

    [[nodiscard]] bool isStatic() const { return (accessFlags & access::Static) != 0; }
    [[nodiscard]] u32 handlerCount() const { return static_cast<u32>(exceptionTable.size() / 8); }
    [[nodiscard]] ExceptionTableEntry handler(u32 index) const;
};

struct BootstrapMethod {
    u16 methodHandleIndex;
    std::vector<u16> argumentIndexes;
};

struct ClassFile {
    std::vector<u8> bytes;
    u16 minorVersion = 0;
    u16 majorVersion = 0;
    ConstantPool pool;
    u16 accessFlags = 0;
    u16 thisClassIndex = 0;
    std::string_view name;
    // Empty for java/lang/Object.
    std::string_view superName;
    std::vector<std::string_view> interfaceNames;
    std::vector<FieldInfo> fields;
    std::vector<MethodInfo> methods;
    Attributes attributes;
    std::string_view sourceFile;
    u16 nestHostIndex = 0;
    std::vector<u16> nestMemberIndexes;
    std::optional<std::vector<u16>> permittedSubclassIndexes;
    std::vector<BootstrapMethod> bootstrapMethods;
    // As in ParseOptions.
    bool privileged = false;
    // The bodies of the Code attributes that had subroutines, as rewritten.
    std::vector<std::vector<u8>> inlinedCode;

    // The source line of a bytecode index, or -1.
    [[nodiscard]] int lineNumber(const MethodInfo& method, u32 bytecodeIndex) const;
    // How the source declares a local variable at a bytecode index; empty if the class does not say.
    [[nodiscard]] NameAndType localVariable(const MethodInfo& method, u32 local, u32 bytecodeIndex) const;
};

// A Java error that the runtime is to throw.
struct ClassError {
    // Such as "java/lang/ClassFormatError".
    std::string_view errorClass;
    std::string message;
};

struct ParseOptions {
    // The name under which the class was asked for, for messages. May be empty.
    std::string_view requestedName;
    // From the class library or made by the VM: the costly checks are skipped, and `hints` are read.
    bool privileged = false;
};

constexpr size_t maxClassFileBytes = size_t{64} << 20;

// Applies the format checks of JVMS 4.8. Faults that the first compilers made are repaired in version 45.
std::expected<std::unique_ptr<ClassFile>, ClassError> parseClassFile(std::vector<u8> bytes,
                                                                     const ParseOptions& options);

} // namespace rebrew
