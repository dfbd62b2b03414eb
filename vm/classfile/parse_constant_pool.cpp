// The constant pool (JVMS 4.4), and the names and descriptors in it.
#include "classfile/parser.h"
#include "classfile/reference_kind.h"

namespace rebrew {
namespace {

struct TagFormat {
    // 0 for no such tag. A Utf8 entry's text follows these bytes.
    u8 bytes;
    u16 since;
};

constexpr TagFormat formatOf(ConstantTag tag) {
    switch (tag) {
    case ConstantTag::Utf8:
    case ConstantTag::Class:
    case ConstantTag::String: return {2, version::Java1};
    case ConstantTag::Integer:
    case ConstantTag::Float:
    case ConstantTag::Fieldref:
    case ConstantTag::Methodref:
    case ConstantTag::InterfaceMethodref:
    case ConstantTag::NameAndType: return {4, version::Java1};
    case ConstantTag::Long:
    case ConstantTag::Double: return {8, version::Java1};
    case ConstantTag::MethodHandle: return {3, version::Java7};
    case ConstantTag::MethodType: return {2, version::Java7};
    case ConstantTag::InvokeDynamic: return {4, version::Java7};
    case ConstantTag::Dynamic: return {4, version::Java11};
    case ConstantTag::Module:
    case ConstantTag::Package: return {2, version::Java9};
    default: return {0, version::Java1};
    }
}

// JVMS 4.4.7. Classes before version 48 may spend more bytes on a character than it needs.
bool isLegalModifiedUtf8(Bytes text, bool allowOverlong) {
    const auto continues = [&](size_t at) { return at < text.size() && (text[at] & 0xC0) == 0x80; };
    for (size_t at = 0; at < text.size(); at++) {
        const u32 lead = text[at];
        if (lead > 0 && lead < 0x80) {
            continue;
        }
        bool overlong = false;
        if ((lead & 0xE0) == 0xC0 && continues(at + 1)) {
            overlong = lead < 0xC2 && (lead != 0xC0 || text[at + 1] != 0x80);
            at += 1;
        } else if ((lead & 0xF0) == 0xE0 && continues(at + 1) && continues(at + 2)) {
            overlong = lead == 0xE0 && text[at + 1] < 0xA0;
            at += 2;
        } else {
            return false;
        }
        if (overlong && !allowOverlong) {
            return false;
        }
    }
    return true;
}

} // namespace

bool Parser::parseConstantPool() {
    const u32 count = reader_.read16();
    if (count == 0) {
        return fail({"Illegal constant pool size 0"});
    }
    pool_.bytes_ = file_.bytes.data();
    pool_.entries_.resize(count);
    for (u32 index = 1; index < count; index++) {
        const u8 code = reader_.read8();
        const auto tag = static_cast<ConstantTag>(code);
        const TagFormat format = formatOf(tag);
        if (format.bytes == 0 || !since(format.since)) {
            const bool isKnown = format.bytes != 0 && format.since != version::Java9;
            return fail({isKnown ? "Class file version does not support" : "Unknown", " constant tag ", code});
        }
        pool_.entries_[index] = static_cast<u32>(reader_.rest().data() - pool_.bytes_) << ConstantPool::tagBits | code;
        if (tag == ConstantTag::Utf8) {
            const Bytes text = reader_.take(reader_.read16());
            if (checks_ && !isLegalModifiedUtf8(text, !since(version::Java4))) {
                return fail({"Illegal UTF8 string in constant pool"});
            }
            continue;
        }
        if (format.bytes == 8 && ++index == count) {
            return fail({"Invalid constant pool entry ", index - 1});
        }
        reader_.take(format.bytes);
        if (tag == ConstantTag::Dynamic || tag == ConstantTag::InvokeDynamic) {
            bootstrapMethodsNeeded_ =
                reader_.overran() ? 0 : std::max(bootstrapMethodsNeeded_, pool_.firstIndex(index) + 1U);
        }
    }
    if (reader_.overran()) {
        return failTruncated();
    }
    for (u32 index = 1; checks_ && index < count; index++) {
        if (!checkConstantIndexes(index)) {
            return false;
        }
    }
    for (u32 index = 1; checks_ && index < count; index++) {
        if (!checkConstantText(index)) {
            return false;
        }
    }
    return true;
}

bool Parser::checkConstantIndexes(u32 index) {
    const auto expect = [&](u16 target, ConstantTag tag) {
        return is(target, tag) || fail({"Invalid constant pool index ", target});
    };
    switch (pool_.tag(index)) {
    case ConstantTag::Class:
    case ConstantTag::String:
    case ConstantTag::MethodType: return expect(pool_.firstIndex(index), ConstantTag::Utf8);
    case ConstantTag::NameAndType:
        return expect(pool_.firstIndex(index), ConstantTag::Utf8) &&
               expect(pool_.secondIndex(index), ConstantTag::Utf8);
    case ConstantTag::Fieldref:
    case ConstantTag::Methodref:
    case ConstantTag::InterfaceMethodref:
        return expect(pool_.firstIndex(index), ConstantTag::Class) &&
               expect(pool_.secondIndex(index), ConstantTag::NameAndType);
    case ConstantTag::Dynamic:
    case ConstantTag::InvokeDynamic: return expect(pool_.secondIndex(index), ConstantTag::NameAndType);
    case ConstantTag::MethodHandle: return checkMethodHandleIndexes(index);
    default: return true;
    }
}

bool Parser::checkMethodHandleIndexes(u32 index) {
    const auto [kind, member] = pool_.methodHandle(index);
    if (member == 0 || member >= pool_.size()) {
        return fail({"Invalid constant pool index ", member});
    }
    const auto expect = [&](bool holds, std::string_view what) {
        return holds ||
               failExactly({"Invalid constant pool index ", member, " in class file ", name_, " (not ", what, ")"});
    };
    const bool isMethod = is(member, ConstantTag::Methodref);
    const bool isInterfaceMethod = is(member, ConstantTag::InterfaceMethodref);
    switch (static_cast<ReferenceKind>(kind)) {
    case ReferenceKind::GetField:
    case ReferenceKind::GetStatic:
    case ReferenceKind::PutField:
    case ReferenceKind::PutStatic: return expect(is(member, ConstantTag::Fieldref), "a field");
    case ReferenceKind::InvokeVirtual:
    case ReferenceKind::NewInvokeSpecial: return expect(isMethod, "a method");
    case ReferenceKind::InvokeStatic:
    case ReferenceKind::InvokeSpecial:
        return expect(isMethod || (isInterfaceMethod && since(version::Java8)), "a method");
    case ReferenceKind::InvokeInterface: return expect(isInterfaceMethod, "an interface method");
    }
    return fail({"Bad method handle kind at constant pool index ", index});
}

bool Parser::checkConstantText(u32 index) {
    const ConstantTag tag = pool_.tag(index);
    switch (tag) {
    case ConstantTag::Class:
        return isLegalClassName(pool_.text(index), nameRules()) ||
               fail({"Illegal class name \"", pool_.text(index), "\""});
    case ConstantTag::NameAndType: return checkNameAndType(index);
    case ConstantTag::MethodType: return checkMethodDescriptor("", pool_.text(index));
    case ConstantTag::MethodHandle: return checkMethodHandleName(index);
    case ConstantTag::Fieldref:
    case ConstantTag::Dynamic: {
        const auto [name, descriptor] = pool_.nameAndType(pool_.secondIndex(index));
        return !descriptor.starts_with('(') ||
               failDescriptor(tag == ConstantTag::Dynamic ? "CONSTANT_Dynamic" : "Field", name, descriptor);
    }
    case ConstantTag::Methodref:
    case ConstantTag::InterfaceMethodref:
    case ConstantTag::InvokeDynamic: {
        const auto [name, descriptor] = pool_.nameAndType(pool_.secondIndex(index));
        if (!descriptor.starts_with('(')) {
            return failDescriptor("Method", name, descriptor);
        }
        return tag != ConstantTag::Methodref || !name.starts_with('<') || name == "<init>" ||
               fail({"Bad method name at constant pool index ", pool_.firstIndex(pool_.secondIndex(index))});
    }
    default: return true;
    }
}

bool Parser::checkNameAndType(u32 index) {
    const auto [name, descriptor] = pool_.nameAndType(index);
    if (descriptor.empty() || name.empty()) {
        const u16 empty = descriptor.empty() ? pool_.secondIndex(index) : pool_.firstIndex(index);
        return failExactly({"Illegal zero length constant pool entry at ", empty, " in class ", name_});
    }
    if (descriptor.starts_with('(')) {
        return checkMethodName(name) && checkMethodDescriptor(name, descriptor);
    }
    return checkFieldName(name) && checkFieldDescriptor(name, descriptor);
}

bool Parser::checkMethodHandleName(u32 index) {
    const auto [kind, member] = pool_.methodHandle(index);
    const u16 nameIndex = pool_.firstIndex(pool_.secondIndex(member));
    const std::string_view name = pool_.utf8(nameIndex);
    if (static_cast<ReferenceKind>(kind) == ReferenceKind::NewInvokeSpecial) {
        return name == "<init>" || fail({"Bad constructor name at constant pool index ", nameIndex});
    }
    return is(member, ConstantTag::Fieldref) || !name.starts_with('<') ||
           fail({"Bad method name at constant pool index ", nameIndex});
}

bool Parser::checkFieldName(std::string_view name) {
    return isLegalFieldName(name, nameRules()) || failExactly({"Illegal field name \"", name, "\" in class ", name_});
}

bool Parser::checkMethodName(std::string_view name) {
    return isLegalMethodName(name, nameRules()) || failExactly({"Illegal method name \"", name, "\" in class ", name_});
}

bool Parser::checkFieldDescriptor(std::string_view name, std::string_view descriptor) {
    return isLegalFieldDescriptor(descriptor, nameRules()) || failDescriptor("Field", name, descriptor);
}

bool Parser::checkMethodDescriptor(std::string_view name, std::string_view descriptor) {
    const bool isLegal = isLegalMethodDescriptor(descriptor, nameRules()) &&
                         (!name.starts_with('<') || descriptor.ends_with(")V")) &&
                         (name != "<clinit>" || descriptor == "()V" || !since(version::Java7));
    return isLegal || failDescriptor("Method", name, descriptor);
}

bool Parser::failDescriptor(std::string_view what, std::string_view name, std::string_view descriptor) {
    return failExactly({what, " \"", name, "\" in class ", name_, " has illegal signature \"", descriptor, "\""});
}

} // namespace rebrew
