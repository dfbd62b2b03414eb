// The Code attribute (JVMS 4.7.3). Its instructions are the verifier's business.
#include <algorithm>
#include <bit>

#include "classfile/bytecode.h"
#include "classfile/parser.h"
#include "classfile/subroutines.h"

namespace rebrew {
namespace {

// Before 45.3, the Code attribute had narrower fields.
constexpr u16 firstReleasedMinorVersion = 3;

// Leaves the reader at the count of attributes.
u32 readCodeHeader(ByteReader& reader, MethodInfo& method) {
    method.maxStack = reader.read16();
    method.maxLocals = reader.read16();
    const u32 length = reader.read32();
    method.bytecode = reader.take(length);
    method.exceptionTable = reader.take(size_t{8} * reader.read16());
    return length;
}

bool hasEntries(Bytes body, size_t entryBytes) {
    return body.size() >= 2 && body.size() == 2 + (entryBytes * loadBig16(body.data()));
}

bool hasSubroutines(Bytes code) {
    for (const Bytecode& bytecode : Bytecodes(code)) {
        if (bytecode.flow() == Flow::Call || bytecode.flow() == Flow::Resume) {
            return true;
        }
    }
    return false;
}

// The first compilers wrote a lookupswitch's cases in source order.
void sortCases(std::span<u8> table) {
    constexpr u64 signBit = u64{1} << 63;
    std::vector<u64> cases(table.size() / 8);
    for (size_t index = 0; index < cases.size(); index++) {
        cases[index] = loadBig64(&table[8 * index]) ^ signBit;
    }
    std::sort(cases.begin(), cases.end());
    for (size_t index = 0; index < cases.size(); index++) {
        storeUnaligned(&table[8 * index], std::byteswap(cases[index] ^ signBit));
    }
}

// They also made a byte[] where the source asked for a boolean[].
bool storesBooleanArray(const ConstantPool& pool, const Bytecode& bytecode) {
    return bytecode.length() != 0 &&
           (bytecode.opcode() == Opcode::putstatic || bytecode.opcode() == Opcode::putfield) &&
           pool.tag(bytecode.constantIndex()) == ConstantTag::Fieldref &&
           pool.member(bytecode.constantIndex()).descriptor == "[Z";
}

} // namespace

bool Parser::parseCode(MethodInfo& method, Bytes body) {
    ByteReader reader(body);
    const u32 length = readCodeHeader(reader, method);
    if (repairs()) {
        method.maxLocals = std::max(method.maxLocals, method.argumentSlots);
    }
    if (method.maxLocals < method.argumentSlots) {
        return fail({"Arguments can't fit into locals"});
    }
    if (length == 0 || length > maxCodeBytes) {
        if (repairs() && file_.minorVersion < firstReleasedMinorVersion) {
            return failWith(
                "java/lang/UnsupportedClassVersionError",
                {name_, " (class file version 45.", file_.minorVersion, ") was compiled for an alpha release of Java"});
        }
        return fail({"Invalid method Code length ", length});
    }
    if (checks_ && !checkExceptionTable(method)) {
        return false;
    }
    // Nothing depends on the debugging tables, and the first compilers and obfuscators let them go stale.
    const bool checksDebugTables = checks_ && !repairs();
    std::vector<u64> variables;
    std::vector<u64> types;
    AttributeCursor cursor(*this, reader, AttributeOwner::Code);
    while (cursor.next()) {
        const AttributeKind kind = cursor.kind();
        const bool hasTypes = kind == AttributeKind::LocalVariableTypeTable;
        if (checksDebugTables && kind == AttributeKind::LineNumberTable && !checkLineNumbers(method, cursor.body())) {
            return false;
        }
        if (checksDebugTables && (hasTypes || kind == AttributeKind::LocalVariableTable) &&
            !checkLocalVariables(method, cursor.body(), hasTypes, hasTypes ? types : variables)) {
            return false;
        }
    }
    if (cursor.failed()) {
        return false;
    }
    if (!reader.endedExactly()) {
        return fail({"Code segment has wrong length"});
    }
    method.codeAttributes = cursor.table();
    if (since(version::Java5) && !variables.empty() && !checkLocalVariableKeys(variables, types)) {
        return false;
    }
    if (repairs()) {
        repairInstructions(method);
    }
    if (!since(version::Java7) && hasSubroutines(method.bytecode)) {
        removeSubroutines(method);
    }
    return true;
}

bool Parser::checkExceptionTable(const MethodInfo& method) {
    for (u32 index = 0; index < method.handlerCount(); index++) {
        const ExceptionTableEntry entry = method.handler(index);
        if (entry.start >= entry.end || entry.end > method.bytecode.size()) {
            return fail({"Illegal exception table range"});
        }
        if (entry.handler >= method.bytecode.size()) {
            return fail({"Illegal exception table handler"});
        }
        if (entry.catchType != 0 && !isClass(entry.catchType)) {
            return fail({"Catch type in exception table has bad constant type"});
        }
    }
    return true;
}

bool Parser::checkLineNumbers(const MethodInfo& method, Bytes body) {
    if (!hasEntries(body, 4)) {
        return fail({"LineNumberTable attribute has wrong length"});
    }
    for (size_t at = 2; at < body.size(); at += 4) {
        if (loadBig16(&body[at]) >= method.bytecode.size()) {
            return fail({"Invalid pc in LineNumberTable"});
        }
    }
    return true;
}

// A key holds what identifies a variable: its range, its index and, lowest, its name.
bool Parser::checkLocalVariables(const MethodInfo& method, Bytes body, bool hasTypes, std::vector<u64>& keys) {
    const std::string_view table = hasTypes ? "LocalVariableTypeTable" : "LocalVariableTable";
    if (!hasEntries(body, 10)) {
        return fail({table, " has wrong length"});
    }
    for (ByteReader reader(body.subspan(2)); !reader.rest().empty();) {
        const u32 start = reader.read16();
        const u32 length = reader.read16();
        const u16 nameIndex = reader.read16();
        const u16 descriptorIndex = reader.read16();
        const u32 local = reader.read16();
        if (start >= method.bytecode.size()) {
            return fail({"Invalid start_pc ", start, " in ", table});
        }
        if (start + length > method.bytecode.size()) {
            return fail({"Invalid length ", length, " in ", table});
        }
        if (!isUtf8(nameIndex)) {
            return fail({"Name index ", nameIndex, " in ", table, " has bad constant type"});
        }
        if (!isUtf8(descriptorIndex)) {
            return fail({"Signature index ", descriptorIndex, " in ", table, " has bad constant type"});
        }
        const std::string_view name = pool_.utf8(nameIndex);
        const std::string_view descriptor = pool_.utf8(descriptorIndex);
        if (!checkFieldName(name) || (!hasTypes && !checkFieldDescriptor(name, descriptor))) {
            return false;
        }
        if (local + (hasTypes ? 1 : slotsOfDescriptor(descriptor[0])) > method.maxLocals) {
            return fail({"Invalid index ", local, " in ", table});
        }
        keys.push_back(u64{start} << 48 | u64{length} << 32 | local << 16 | nameIndex);
    }
    return true;
}

bool Parser::checkLocalVariableKeys(std::vector<u64>& variables, std::vector<u64>& types) {
    const auto nameOf = [&](u64 key) { return pool_.utf8(static_cast<u16>(key)); };
    for (std::vector<u64>* keys : {&variables, &types}) {
        std::sort(keys->begin(), keys->end());
        if (const auto twin = std::adjacent_find(keys->begin(), keys->end()); twin != keys->end()) {
            return fail({"Duplicated LocalVariable", keys == &types ? "Type" : "", "Table attribute entry for '",
                         nameOf(*twin), "'"});
        }
    }
    for (const u64 key : types) {
        if (!std::binary_search(variables.begin(), variables.end(), key)) {
            return failExactly(
                {"LVTT entry for '", nameOf(key), "' in class file ", name_, " does not match any LVT entry"});
        }
    }
    return true;
}

void Parser::repairInstructions(const MethodInfo& method) {
    const auto writable = [&](Bytes bytes) {
        return std::span(file_.bytes).subspan(bytes.data() - file_.bytes.data(), bytes.size());
    };
    for (const Bytecode& bytecode : Bytecodes(method.bytecode)) {
        if (bytecode.opcode() == Opcode::lookupswitch) {
            sortCases(writable(bytecode.bytes().last(size_t{8} * bytecode.caseCount())));
        } else if (bytecode.opcode() == Opcode::newarray && bytecode.immediate() == static_cast<i32>(BasicType::Byte) &&
                   storesBooleanArray(pool_, Bytecode(method.bytecode, bytecode.nextOffset()))) {
            writable(bytecode.bytes())[1] = static_cast<u8>(BasicType::Boolean);
        }
    }
}

void Parser::removeSubroutines(MethodInfo& method) {
    auto inlined = inlineSubroutines(pool_, method, inliningBudget_);
    if (!inlined) {
        method.subroutineFault = inlined.error();
        return;
    }
    ByteReader reader(file_.inlinedCode.emplace_back(std::move(*inlined)));
    readCodeHeader(reader, method);
    reader.read16();
    method.codeAttributes = {reader.rest()};
}

} // namespace rebrew
