// What all attribute tables have in common (JVMS 4.7).
#include "classfile/parser.h"

namespace rebrew {
namespace {

constexpr u8 bitOf(AttributeOwner owner) { return 1 << static_cast<u8>(owner); }

constexpr u8 inClass = bitOf(AttributeOwner::Class);
constexpr u8 inField = bitOf(AttributeOwner::Field);
constexpr u8 inMethod = bitOf(AttributeOwner::Method);
constexpr u8 inCode = bitOf(AttributeOwner::Code);
constexpr u8 inDeclaration = inClass | inField | inMethod;
constexpr u8 inAnnotatable = inDeclaration | bitOf(AttributeOwner::RecordComponent);

struct AttributeRule {
    std::string_view name;
    u8 owners;
    u16 since;
    bool repeatable = false;
};

// In the order of AttributeKind, without `Other`.
constexpr AttributeRule rules[] = {
    {"Code", inMethod, version::Java1},
    {"LineNumberTable", inCode, version::Java1, true},
    {"LocalVariableTable", inCode, version::Java1, true},
    {"LocalVariableTypeTable", inCode, version::Java5, true},
    {"StackMapTable", inCode, version::Java6},
    {"ConstantValue", inField, version::Java1, true},
    {"Exceptions", inMethod, version::Java1},
    {"MethodParameters", inMethod, version::Java1},
    {"Synthetic", inDeclaration, version::Java1, true},
    {"Deprecated", inDeclaration, version::Java1, true},
    {"Signature", inAnnotatable, version::Java5},
    {"RuntimeVisibleAnnotations", inAnnotatable, version::Java5},
    {"RuntimeInvisibleAnnotations", inAnnotatable, version::Java5},
    {"RuntimeVisibleTypeAnnotations", inAnnotatable, version::Java5},
    {"RuntimeInvisibleTypeAnnotations", inAnnotatable, version::Java5},
    {"RuntimeVisibleParameterAnnotations", inMethod, version::Java5},
    {"RuntimeInvisibleParameterAnnotations", inMethod, version::Java5},
    {"AnnotationDefault", inMethod, version::Java5},
    {"SourceFile", inClass, version::Java1},
    {"SourceDebugExtension", inClass, version::Java1},
    {"InnerClasses", inClass, version::Java1},
    {"EnclosingMethod", inClass, version::Java5},
    {"BootstrapMethods", inClass, version::Java7},
    {"NestHost", inClass, version::Java11},
    {"NestMembers", inClass, version::Java11},
    {"Record", inClass, version::Java16},
    {"PermittedSubclasses", inClass, version::Java17},
};
static_assert(std::size(rules) == static_cast<size_t>(AttributeKind::PermittedSubclasses));

struct OwnerWording {
    std::string_view badName;
    std::string_view noun;
    std::string_view qualifier;
};

// In the order of AttributeOwner.
constexpr OwnerWording wordings[] = {
    {"Attribute name has bad constant pool index ", "classfile", ""},
    {"Invalid field attribute index ", "field", " for field"},
    {"Invalid method attribute name index ", "method", " for method"},
    {"Invalid code attribute name index ", "code", ""},
    {"Invalid Record attribute name index ", "Record component", " for Record component"},
};

void skipElementValue(ByteReader& reader);

void skipElementPairs(ByteReader& reader) {
    for (u32 count = reader.read16(); count > 0; count--) {
        reader.read16();
        skipElementValue(reader);
    }
}

// JVMS 4.7.16.1. Only privileged classes get here, so the nesting is shallow.
void skipElementValue(ByteReader& reader) {
    const u8 tag = reader.read8();
    const u16 first = reader.read16();
    if (tag == 'e') {
        reader.read16();
    } else if (tag == '@') {
        skipElementPairs(reader);
    } else if (tag == '[') {
        for (u32 index = 0; index < first; index++) {
            skipElementValue(reader);
        }
    }
}

u8 hintOf(std::string_view annotation) {
    static constexpr std::pair<std::string_view, u8> hints[] = {
        {"Ljdk/internal/vm/annotation/Hidden;", hint::Hidden},
        {"Ljdk/internal/reflect/CallerSensitive;", hint::CallerSensitive},
        {"Ljdk/internal/vm/annotation/ForceInline;", hint::ForceInline},
        {"Ljdk/internal/vm/annotation/DontInline;", hint::DontInline},
        {"Ljava/lang/invoke/LambdaForm$Compiled;", hint::LambdaForm},
        {"Ljdk/internal/vm/annotation/Stable;", hint::Stable},
    };
    for (const auto& [name, bit] : hints) {
        if (name == annotation) {
            return bit;
        }
    }
    return 0;
}

} // namespace

u8 readHints(const ConstantPool& pool, Bytes annotations) {
    ByteReader reader(annotations);
    u8 hints = 0;
    for (u32 count = reader.read16(); count > 0; count--) {
        const u16 type = reader.read16();
        hints |= pool.tag(type) == ConstantTag::Utf8 ? hintOf(pool.utf8(type)) : 0;
        skipElementPairs(reader);
    }
    return hints;
}

Parser::AttributeCursor::AttributeCursor(Parser& parser, ByteReader& reader, AttributeOwner owner)
    : parser_(parser), reader_(reader), owner_(owner), remaining_(reader.read16()), start_(reader.rest()) {}

bool Parser::AttributeCursor::next() {
    if (remaining_ == 0) {
        return false;
    }
    remaining_--;
    failed_ = !read();
    return !failed_;
}

bool Parser::AttributeCursor::read() {
    const u16 nameIndex = reader_.read16();
    const u32 length = reader_.read32();
    if (!parser_.isUtf8(nameIndex)) {
        return parser_.fail({wordings[static_cast<u8>(owner_)].badName, nameIndex});
    }
    body_ = reader_.take(length);
    const std::string_view name = parser_.pool_.utf8(nameIndex);
    if (reader_.overran()) {
        return parser_.fail({name, " attribute has wrong length"});
    }
    kind_ = AttributeKind::Other;
    for (const AttributeRule& rule : rules) {
        if ((rule.owners & bitOf(owner_)) != 0 && rule.name == name && parser_.since(rule.since)) {
            kind_ = static_cast<AttributeKind>(&rule - rules + 1);
            if (saw(kind_) && !rule.repeatable) {
                const bool isQualified = kind_ >= AttributeKind::Signature;
                return parser_.fail(
                    {"Multiple ", name, " attributes", isQualified ? wordings[static_cast<u8>(owner_)].qualifier : ""});
            }
            seen_ |= 1U << static_cast<u32>(kind_);
            return !parser_.checks_ || check(name);
        }
    }
    return true;
}

bool Parser::AttributeCursor::check(std::string_view name) {
    const bool isMarker = kind_ == AttributeKind::Synthetic || kind_ == AttributeKind::Deprecated;
    if (!isMarker && kind_ != AttributeKind::Signature) {
        return true;
    }
    if (body_.size() != (isMarker ? 0 : 2)) {
        return parser_.fail(
            {"Invalid ", name, " ", wordings[static_cast<u8>(owner_)].noun, " attribute length ", body_.size()});
    }
    if (isMarker || parser_.isUtf8(loadBig16(body_.data()))) {
        return true;
    }
    if (owner_ == AttributeOwner::Class) {
        return parser_.fail({"Invalid constant pool index ", loadBig16(body_.data()), " in Signature attribute"});
    }
    return parser_.fail({"Invalid Signature attribute at constant pool index ", loadBig16(body_.data())});
}

} // namespace rebrew
