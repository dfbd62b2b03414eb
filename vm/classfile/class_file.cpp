#include "classfile/class_file.h"

#include "classfile/big_endian.h"

namespace rebrew {

std::string_view ConstantPool::utf8(u32 index) const {
    const u8* entry = contents(index);
    return {reinterpret_cast<const char*>(entry + 2), loadBig16(entry)};
}

u16 ConstantPool::firstIndex(u32 index) const { return loadBig16(contents(index)); }

u16 ConstantPool::secondIndex(u32 index) const { return loadBig16(contents(index) + 2); }

std::string_view ConstantPool::text(u32 index) const { return utf8(firstIndex(index)); }

u32 ConstantPool::bits32(u32 index) const { return loadBig32(contents(index)); }

u64 ConstantPool::bits64(u32 index) const { return loadBig64(contents(index)); }

NameAndType ConstantPool::nameAndType(u32 index) const { return {utf8(firstIndex(index)), utf8(secondIndex(index))}; }

MemberReference ConstantPool::member(u32 index) const {
    const auto [name, descriptor] = nameAndType(secondIndex(index));
    return {firstIndex(index), name, descriptor};
}

DynamicReference ConstantPool::dynamic(u32 index) const {
    const auto [name, descriptor] = nameAndType(secondIndex(index));
    return {firstIndex(index), name, descriptor};
}

MethodHandleReference ConstantPool::methodHandle(u32 index) const {
    return {*contents(index), loadBig16(contents(index) + 1)};
}

std::optional<Attribute> Attributes::takeFirst() {
    if (table.empty()) {
        return std::nullopt;
    }
    const Attribute first{loadBig16(table.data()), table.subspan(6, loadBig32(&table[2]))};
    table = table.subspan(6 + first.body.size());
    return first;
}

std::optional<Bytes> Attributes::find(const ConstantPool& pool, std::string_view name) const {
    for (Attributes rest = *this; const auto attribute = rest.takeFirst();) {
        if (pool.utf8(attribute->nameIndex) == name) {
            return attribute->body;
        }
    }
    return std::nullopt;
}

ExceptionTableEntry MethodInfo::handler(u32 index) const {
    const u8* entry = &exceptionTable[size_t{8} * index];
    return {loadBig16(entry), loadBig16(entry + 2), loadBig16(entry + 4), loadBig16(entry + 6)};
}

// Entries come in any order and any number of tables. Of several for one index, HotSpot takes the first
// on an exact match and otherwise the last.
int ClassFile::lineNumber(const MethodInfo& method, u32 bytecodeIndex) const {
    int line = -1;
    u32 nearestStart = 0;
    for (Attributes rest = method.codeAttributes; const auto attribute = rest.takeFirst();) {
        if (pool.utf8(attribute->nameIndex) != "LineNumberTable") {
            continue;
        }
        const Bytes body = attribute->body;
        for (size_t at = 2; at + 4 <= body.size(); at += 4) {
            const u32 start = loadBig16(&body[at]);
            if (start == bytecodeIndex) {
                return loadBig16(&body[at + 2]);
            }
            if (start < bytecodeIndex && start >= nearestStart) {
                nearestStart = start;
                line = loadBig16(&body[at + 2]);
            }
        }
    }
    return line;
}

NameAndType ClassFile::localVariable(const MethodInfo& method, u32 local, u32 bytecodeIndex) const {
    for (Attributes rest = method.codeAttributes; const auto attribute = rest.takeFirst();) {
        if (pool.utf8(attribute->nameIndex) != "LocalVariableTable") {
            continue;
        }
        const Bytes body = attribute->body;
        for (size_t at = 2; at + 10 <= body.size(); at += 10) {
            const u32 start = loadBig16(&body[at]);
            const u16 nameIndex = loadBig16(&body[at + 4]);
            const bool covers = bytecodeIndex >= start && bytecodeIndex - start <= loadBig16(&body[at + 2]);
            if (covers && loadBig16(&body[at + 8]) == local && pool.tag(nameIndex) == ConstantTag::Utf8) {
                const u16 typeIndex = loadBig16(&body[at + 6]);
                return {pool.utf8(nameIndex), pool.tag(typeIndex) == ConstantTag::Utf8 ? pool.utf8(typeIndex) : ""};
            }
        }
    }
    return {};
}

} // namespace rebrew
