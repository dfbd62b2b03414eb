// Fields (JVMS 4.5) and methods (JVMS 4.6).
#include <algorithm>
#include <bit>

#include "classfile/parser.h"

namespace rebrew {
namespace {

using namespace access;

constexpr u16 visibilities = Public | Protected | Private;

bool hasOneVisibilityAtMost(u16 flags) { return std::popcount<u16>(flags & visibilities) <= 1; }

// Java 1.0 had `private protected`, which admitted subclasses but not the package.
u16 repairVisibility(u16 flags) { return (flags & visibilities) == (Private | Protected) ? flags & ~Private : flags; }

bool areLegalFieldFlags(u16 flags, bool inInterface, u16 major) {
    if (inInterface) {
        const u16 ignored = major >= version::Java5 ? Synthetic : Synthetic | Enum;
        return (flags & ~ignored) == (Public | Static | Final);
    }
    return hasOneVisibilityAtMost(flags) && (flags & (Final | Volatile)) != (Final | Volatile);
}

bool areLegalInterfaceMethodFlags(u16 flags, u16 major) {
    if (major >= version::Java8) {
        const u16 notWhenAbstract = major >= version::Java17 ? Private | Static : Private | Static | Strict;
        const u16 visibility = flags & visibilities;
        return (visibility == Public || visibility == Private) && (flags & (Native | Final | Synchronized)) == 0 &&
               ((flags & Abstract) == 0 || (flags & notWhenAbstract) == 0);
    }
    const u16 sinceJava5 = major >= version::Java5 ? Private | Protected | Synchronized | Strict : 0;
    return (flags & (Public | Abstract | Static | Final | Native | sinceJava5)) == (Public | Abstract);
}

bool areLegalClassMethodFlags(u16 flags, bool isConstructor, u16 major) {
    u16 forbidden = 0;
    if (isConstructor) {
        forbidden = Static | Final | Synchronized | Native | Abstract | (major >= version::Java5 ? Bridge : 0);
    } else if ((flags & Abstract) != 0) {
        forbidden = Final | Native | Private | Static;
        if (major >= version::Java5) {
            forbidden |= major >= version::Java17 ? Synchronized : Synchronized | Strict;
        }
    }
    return hasOneVisibilityAtMost(flags) && (flags & forbidden) == 0;
}

ConstantTag constantTagFor(std::string_view descriptor) {
    switch (kindOf(basicTypeOf(descriptor[0]))) {
    case Kind::Int: return ConstantTag::Integer;
    case Kind::Long: return ConstantTag::Long;
    case Kind::Float: return ConstantTag::Float;
    case Kind::Double: return ConstantTag::Double;
    default: return ConstantTag::String;
    }
}

template <class Member>
std::vector<const MemberInfo*> pointersTo(const std::vector<Member>& members) {
    std::vector<const MemberInfo*> pointers;
    pointers.reserve(members.size());
    for (const Member& member : members) {
        pointers.push_back(&member);
    }
    return pointers;
}

} // namespace

bool Parser::checkDistinct(std::string_view what, std::vector<const MemberInfo*> members) {
    const auto precedes = [](const MemberInfo* left, const MemberInfo* right) {
        return left->name == right->name ? left->descriptor < right->descriptor : left->name < right->name;
    };
    std::make_heap(members.begin(), members.end(), precedes);
    std::sort_heap(members.begin(), members.end(), precedes);
    for (size_t index = 1; index < members.size(); index++) {
        const MemberInfo* member = members[index];
        if (!precedes(members[index - 1], member)) {
            return fail({"Duplicate ", what, " name \"", member->name,
                         member->descriptor.empty() ? "" : "\" with signature \"", member->descriptor, "\""});
        }
    }
    return true;
}

bool Parser::parseFields() {
    file_.fields.resize(reader_.read16());
    for (FieldInfo& field : file_.fields) {
        if (!parseField(field)) {
            return false;
        }
    }
    return !checks_ || checkDistinct("field", pointersTo(file_.fields));
}

bool Parser::parseField(FieldInfo& field) {
    const u16 flags = reader_.read16() & (visibilities | Static | Final | Volatile | Transient | Synthetic | Enum);
    const u16 nameIndex = reader_.read16();
    const u16 descriptorIndex = reader_.read16();
    field.accessFlags = repairs() ? repairVisibility(flags) : flags;
    if (checks_ && !areLegalFieldFlags(field.accessFlags, isInterface(), file_.majorVersion)) {
        return failExactly({"Illegal field modifiers in class ", name_, ": ", hexadecimal(flags)});
    }
    if (!isUtf8(nameIndex)) {
        return fail({"Invalid constant pool index ", nameIndex, " for field name"});
    }
    field.name = pool_.utf8(nameIndex);
    if (checks_ && !checkFieldName(field.name)) {
        return false;
    }
    if (!isUtf8(descriptorIndex)) {
        return fail({"Invalid constant pool index ", descriptorIndex, " for field signature"});
    }
    field.descriptor = pool_.utf8(descriptorIndex);
    if (checks_ && !checkFieldDescriptor(field.name, field.descriptor)) {
        return false;
    }
    AttributeCursor cursor(*this, reader_, AttributeOwner::Field);
    while (cursor.next()) {
        if (cursor.kind() == AttributeKind::ConstantValue && (flags & Static) != 0) {
            if (!parseConstantValue(field, cursor.body())) {
                return false;
            }
        } else if (cursor.kind() == AttributeKind::RuntimeVisibleAnnotations && file_.privileged) {
            field.hints = readHints(pool_, cursor.body());
        }
    }
    field.accessFlags |= cursor.saw(AttributeKind::Synthetic) ? Synthetic : 0;
    field.attributes = cursor.table();
    return !cursor.failed();
}

bool Parser::parseConstantValue(FieldInfo& field, Bytes body) {
    if (field.constantValueIndex != 0) {
        return fail({"Duplicate ConstantValue attribute"});
    }
    if (body.size() != 2) {
        return fail({"Invalid ConstantValue field attribute length ", body.size()});
    }
    const u16 index = field.constantValueIndex = loadBig16(body.data());
    if (index == 0 || index >= pool_.size()) {
        return fail({"Bad initial value index ", index, " in ConstantValue attribute"});
    }
    if (field.descriptor[0] == '[') {
        return fail({"Unable to set initial value ", index});
    }
    if (field.descriptor[0] == 'L') {
        return (is(index, ConstantTag::String) && field.descriptor == "Ljava/lang/String;") ||
               fail({"Bad string initial value"});
    }
    return is(index, constantTagFor(field.descriptor)) || fail({"Inconsistent constant value type"});
}

bool Parser::parseMethods() {
    file_.methods.resize(reader_.read16());
    for (MethodInfo& method : file_.methods) {
        if (!parseMethod(method)) {
            return false;
        }
    }
    return !checks_ || checkDistinct("method", pointersTo(file_.methods));
}

bool Parser::parseMethod(MethodInfo& method) {
    const u16 flags = reader_.read16();
    const u16 nameIndex = reader_.read16();
    const u16 descriptorIndex = reader_.read16();
    if (!isUtf8(nameIndex)) {
        return fail({"Illegal constant pool index ", nameIndex, " for method name"});
    }
    method.name = pool_.utf8(nameIndex);
    if (checks_ && !checkMethodName(method.name)) {
        return false;
    }
    if (!isUtf8(descriptorIndex)) {
        return fail({"Illegal constant pool index ", descriptorIndex, " for method signature"});
    }
    method.descriptor = pool_.utf8(descriptorIndex);
    if (!parseMethodFlags(method, flags) || (checks_ && !checkMethodDescriptor(method.name, method.descriptor))) {
        return false;
    }
    const u32 argumentSlots = parameterSlots(method.descriptor) + (method.isStatic() ? 0 : 1);
    if (argumentSlots > maxArgumentSlots) {
        return fail({"Too many arguments in method signature"});
    }
    method.argumentSlots = static_cast<u16>(argumentSlots);
    return parseMethodAttributes(method);
}

bool Parser::parseMethodFlags(MethodInfo& method, u16 written) {
    if (method.name == "<clinit>") {
        const bool keepsStrict = since(version::Java7) && !since(version::Java17);
        method.accessFlags = Static | (keepsStrict ? written & Strict : 0);
        return (written & Static) != 0 || !since(version::Java7) || fail({"Method <clinit> is not static"});
    }
    constexpr u16 recognized =
        visibilities | Static | Final | Synchronized | Bridge | Varargs | Native | Abstract | Strict | Synthetic;
    const u16 flags = method.accessFlags = (repairs() ? repairVisibility(written) : written) & recognized;
    if (!checks_) {
        return true;
    }
    const bool isConstructor = method.name == "<init>";
    if (isInterface() ? !areLegalInterfaceMethodFlags(flags, file_.majorVersion)
                      : !areLegalClassMethodFlags(flags, isConstructor, file_.majorVersion)) {
        return failExactly(
            {"Method ", method.name, " in class ", name_, " has illegal modifiers: ", hexadecimal(written)});
    }
    return !isConstructor || !isInterface() ||
           failExactly({"Interface cannot have a method named <init>, class file ", name_});
}

bool Parser::parseMethodAttributes(MethodInfo& method) {
    const bool needsCode = (method.accessFlags & (Native | Abstract)) == 0;
    AttributeCursor cursor(*this, reader_, AttributeOwner::Method);
    while (cursor.next()) {
        const Bytes body = cursor.body();
        bool isSound = true;
        switch (cursor.kind()) {
        case AttributeKind::Code:
            isSound = needsCode ? parseCode(method, body) : fail({"Code attribute in native or abstract methods"});
            break;
        case AttributeKind::Exceptions: isSound = !checks_ || parseExceptions(body); break;
        case AttributeKind::MethodParameters:
            isSound = (!body.empty() && body.size() == 1 + (size_t{4} * body[0])) ||
                      fail({"Invalid MethodParameters method attribute length ", body.size()});
            break;
        case AttributeKind::RuntimeVisibleAnnotations:
            method.hints = file_.privileged ? readHints(pool_, body) : 0;
            break;
        default: break;
        }
        if (!isSound) {
            return false;
        }
    }
    if (cursor.failed()) {
        return false;
    }
    method.accessFlags |= cursor.saw(AttributeKind::Synthetic) ? Synthetic : 0;
    method.attributes = cursor.table();
    return !needsCode || !method.bytecode.empty() ||
           fail({"Absent Code attribute in method that is not native or abstract"});
}

bool Parser::parseExceptions(Bytes body) {
    ByteReader reader(body);
    for (u32 count = reader.read16(); count > 0; count--) {
        const u16 index = reader.read16();
        if (!isClass(index) && !reader.overran()) {
            return fail({"Exception name has bad type at constant pool ", index});
        }
        if (reader.overran()) {
            break;
        }
    }
    return reader.endedExactly() || fail({"Exceptions attribute has wrong length"});
}

} // namespace rebrew
