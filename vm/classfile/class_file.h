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
    [[nodiscard]] u32 size() const;
    // `Unusable` for an index out of range.
    [[nodiscard]] ConstantTag tag(u32 index) const;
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
};

// A checked attribute table. The rarely used attributes are read from it on demand.
struct Attributes {
    Bytes table;

    [[nodiscard]] std::optional<Bytes> find(const ConstantPool& pool, std::string_view name) const;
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

struct MethodInfo : MemberInfo {
    // With the receiver.
    u16 argumentSlots = 0;
    u16 maxLocals = 0;
    u16 maxStack = 0;
    // Empty for abstract and native methods.
    Bytes bytecode;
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

    // The source line of a bytecode index, or -1.
    [[nodiscard]] int lineNumber(const MethodInfo& method, u32 bytecodeIndex) const;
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

std::expected<std::unique_ptr<ClassFile>, ClassError> parseClassFile(std::vector<u8> bytes, const ParseOptions& options);

} // namespace rebrew
