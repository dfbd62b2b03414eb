// The attributes of the class itself (JVMS 4.7).
#include <algorithm>

#include "classfile/parser.h"

namespace rebrew {
namespace {

// JVMS 4.4, table 4.4-C
bool isLoadable(ConstantTag tag) {
    return (tag >= ConstantTag::Integer && tag <= ConstantTag::String) ||
           (tag >= ConstantTag::MethodHandle && tag <= ConstantTag::Dynamic);
}

} // namespace

bool Parser::parseClassAttributes() {
    AttributeCursor cursor(*this, reader_, AttributeOwner::Class);
    while (cursor.next()) {
        if (!parseClassAttribute(cursor)) {
            return false;
        }
    }
    if (cursor.failed()) {
        return false;
    }
    file_.attributes = cursor.table();
    file_.accessFlags |= cursor.saw(AttributeKind::Synthetic) ? access::Synthetic : 0;
    return bootstrapMethodsNeeded_ == 0 || cursor.saw(AttributeKind::BootstrapMethods) ||
           fail({"Missing BootstrapMethods attribute"});
}

bool Parser::parseClassAttribute(const AttributeCursor& cursor) {
    const Bytes body = cursor.body();
    const u16 first = ByteReader(body).read16();
    switch (cursor.kind()) {
    case AttributeKind::SourceFile:
        if (body.size() != 2) {
            return fail({"Wrong SourceFile attribute length"});
        }
        if (!isUtf8(first)) {
            return fail({"Invalid SourceFile attribute at constant pool index ", first});
        }
        file_.sourceFile = pool_.utf8(first);
        return true;
    case AttributeKind::NestHost:
        if (cursor.saw(AttributeKind::NestMembers)) {
            return fail({"Conflicting NestMembers and NestHost attributes"});
        }
        if (body.size() != 2) {
            return fail({"Wrong NestHost attribute length"});
        }
        file_.nestHostIndex = first;
        return isClass(first) || fail({"Nest-host class_info_index ", first, " has bad constant type"});
    case AttributeKind::NestMembers:
        if (cursor.saw(AttributeKind::NestHost)) {
            return fail({"Conflicting NestHost and NestMembers attributes"});
        }
        return parseClassList(body, "NestMembers", "Nest member", file_.nestMemberIndexes);
    case AttributeKind::PermittedSubclasses:
        if ((file_.accessFlags & access::Final) != 0) {
            return failExactly({"PermittedSubclasses attribute in final class file ", name_});
        }
        return parseClassList(body, "PermittedSubclasses", "Permitted subclass",
                              file_.permittedSubclassIndexes.emplace());
    case AttributeKind::BootstrapMethods: return parseBootstrapMethods(body);
    case AttributeKind::InnerClasses: return !checks_ || parseInnerClasses(body);
    case AttributeKind::EnclosingMethod: return parseEnclosingMethod(body);
    case AttributeKind::Record: return !checks_ || parseRecord(body);
    default: return true;
    }
}

bool Parser::parseClassList(Bytes body, std::string_view attribute, std::string_view entry, std::vector<u16>& indexes) {
    ByteReader reader(body);
    indexes.resize(reader.read16());
    if (reader.overran() || reader.rest().size() != 2 * indexes.size()) {
        return fail({"Wrong ", attribute, " attribute length"});
    }
    for (u16& index : indexes) {
        index = reader.read16();
        if (!isClass(index)) {
            return fail({entry, " class_info_index ", index, " has bad constant type"});
        }
    }
    return true;
}

bool Parser::parseInnerClasses(Bytes body) {
    using namespace access;
    constexpr u16 recognized = Public | Private | Protected | Static | Final | Super | Interface | Abstract |
                               Synthetic | Annotation | Enum | Module;
    ByteReader reader(body);
    std::vector<u64> entries(reader.read16());
    const size_t needed = 8 * entries.size();
    if (reader.overran() || reader.rest().size() < needed || (reader.rest().size() > needed && since(version::Java5))) {
        return fail({"Wrong InnerClasses attribute length"});
    }
    for (u64& entry : entries) {
        const u16 inner = reader.read16();
        const u16 outer = reader.read16();
        const u16 name = reader.read16();
        if (!isClass(inner)) {
            return fail({"inner_class_info_index ", inner, " has bad constant type"});
        }
        if (outer != 0 && !isClass(outer)) {
            return fail({"outer_class_info_index ", outer, " has bad constant type"});
        }
        if (outer != 0 && pool_.text(outer).starts_with('[')) {
            return fail({"Outer class is an array class"});
        }
        if (name != 0 && !isUtf8(name)) {
            return fail({"inner_name_index ", name, " has bad constant type"});
        }
        if (inner == outer) {
            return fail({"Class is both outer and inner class"});
        }
        u16 flags = 0;
        if (!parseClassFlags(reader.read16() & recognized, flags)) {
            return false;
        }
        entry = u64{inner} << 48 | u64{outer} << 32 | u64{name} << 16 | flags;
    }
    std::sort(entries.begin(), entries.end());
    return !since(version::Java5) || std::adjacent_find(entries.begin(), entries.end()) == entries.end() ||
           fail({"Duplicate entry in InnerClasses attribute"});
}

bool Parser::parseEnclosingMethod(Bytes body) {
    if (body.size() != 4) {
        return fail({"Wrong EnclosingMethod attribute length ", body.size()});
    }
    const u16 type = loadBig16(body.data());
    const u16 method = loadBig16(&body[2]);
    if (!isClass(type)) {
        return fail({"Invalid", type == 0 ? "" : " or out-of-bounds", " class index in EnclosingMethod attribute"});
    }
    return method == 0 || is(method, ConstantTag::NameAndType) ||
           fail({"Invalid or out-of-bounds method index in EnclosingMethod attribute"});
}

bool Parser::parseBootstrapMethods(Bytes body) {
    ByteReader reader(body);
    const u32 count = reader.read16();
    if (reader.overran()) {
        return fail({"Invalid BootstrapMethods attribute length ", body.size()});
    }
    if (count < bootstrapMethodsNeeded_) {
        return fail({"Short length on BootstrapMethods"});
    }
    for (u32 index = 0; index < count; index++) {
        BootstrapMethod& method = file_.bootstrapMethods.emplace_back();
        method.methodHandleIndex = reader.read16();
        method.argumentIndexes.resize(reader.read16());
        if (!reader.overran() && !is(method.methodHandleIndex, ConstantTag::MethodHandle)) {
            return fail({"bootstrap_method_index ", method.methodHandleIndex, " has bad constant type"});
        }
        if (reader.overran() || reader.rest().size() < 2 * method.argumentIndexes.size()) {
            return fail({"Invalid BootstrapMethods num_bootstrap_methods or num_bootstrap_arguments value"});
        }
        for (u16& argument : method.argumentIndexes) {
            argument = reader.read16();
            if (!isLoadable(pool_.tag(argument))) {
                return fail({"argument_index ", argument, " has bad constant type"});
            }
        }
    }
    return reader.endedExactly() || fail({"Bad length on BootstrapMethods"});
}

bool Parser::parseRecord(Bytes body) {
    ByteReader reader(body);
    for (u32 count = reader.read16(); count > 0; count--) {
        const u16 name = reader.read16();
        const u16 descriptor = reader.read16();
        if (reader.overran()) {
            break;
        }
        if (!isUtf8(name)) {
            return fail({"Invalid constant pool index ", name, " for name in Record attribute"});
        }
        if (!checkFieldName(pool_.utf8(name))) {
            return false;
        }
        if (!isUtf8(descriptor)) {
            return fail({"Invalid constant pool index ", descriptor, " for descriptor in Record attribute"});
        }
        if (!checkFieldDescriptor(pool_.utf8(name), pool_.utf8(descriptor))) {
            return false;
        }
        AttributeCursor cursor(*this, reader, AttributeOwner::RecordComponent);
        while (cursor.next()) {
            // The cursor's own checks are all that a component's attributes need.
        }
        if (cursor.failed()) {
            return false;
        }
    }
    return reader.endedExactly() || fail({"Record attribute has wrong length"});
}

} // namespace rebrew
