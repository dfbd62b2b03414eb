#include "jit/module_writer.h"

#include <algorithm>

#include "support/text.h"

namespace rebrew::jit {

namespace {

enum class Section : u8 { Custom, Type, Import, Function, Export = 7, Code = 10 };
enum External : u8 { ExternalFunction, ExternalTable, ExternalMemory };

template <class T>
u32 intern(std::vector<T>& items, const T& item) {
    const auto index = static_cast<u32>(std::find(items.begin(), items.end(), item) - items.begin());
    if (index == items.size()) {
        items.push_back(item);
    }
    return index;
}

} // namespace

void Assembler::declareLocals(std::span<const Kind> kinds, u32 vectorCount) {
    constexpr u8 vectorType = 0x7B;
    ByteWriter runs;
    u32 runCount = 0;
    for (size_t start = 0, end = 0; start < kinds.size(); start = end, runCount++) {
        while (end < kinds.size() && kinds[end] == kinds[start]) {
            end++;
        }
        runs.unsignedNumber(static_cast<u32>(end - start));
        runs.byte(valueTypeOf(kinds[start]));
    }
    code_.unsignedNumber(runCount + 1);
    code_.append(runs.bytes);
    code_.unsignedNumber(vectorCount);
    code_.byte(vectorType);
}

void Assembler::op(Wasm code) {
    const auto bits = static_cast<u32>(code);
    if (bits > 0xFF) {
        code_.byte(bits >> 8);
    }
    code_.byte(bits);
    // After a prefix it is a number, whose eighth bit calls for another byte.
    if (bits > 0xFF && (bits & 0x80) != 0) {
        code_.byte(1);
    }
}

void Assembler::op(Wasm code, u32 immediate) {
    op(code);
    number(immediate);
}

void Assembler::constant(Kind kind, i64 bits) {
    if (kind == Kind::Float || kind == Kind::Double) {
        op(kind == Kind::Float ? Wasm::F32Const : Wasm::F64Const);
        code_.append({reinterpret_cast<const u8*>(&bits), slotsOf(kind) * sizeof(u32)});
    } else {
        op(kind == Kind::Long ? Wasm::I64Const : Wasm::I32Const);
        code_.signedNumber(bits);
    }
}

void Assembler::with(Wasm code, u32 value) {
    integer(value);
    op(code);
}

void Assembler::access(Wasm code, u32 offset) {
    // No engine makes use of the alignment.
    op(code, 0);
    number(offset);
}

void Assembler::loadWord(const void* address) {
    integer(0);
    access(Wasm::I32Load, addressOf(address));
}

u32 Assembler::open(Wasm code, Kind result) {
    op(code, valueTypeOf(result));
    return openBlocks_++;
}

void Assembler::openIf(Hint hint, Kind result) {
    noteHint(hint);
    open(Wasm::If, result);
}

void Assembler::close() {
    op(Wasm::End);
    openBlocks_--;
}

void Assembler::branchIf(u32 label, Hint hint) {
    noteHint(hint);
    op(Wasm::BrIf, depthOf(label));
}

void Assembler::noteHint(Hint hint) {
    if (hint != Hint::None) {
        hints_.unsignedNumber(code_.size());
        hints_.byte(1);
        hints_.byte(static_cast<u32>(hint));
        hintCount_++;
    }
}

void Assembler::call(const Helper& helper) { op(Wasm::Call, module_.importOf(helper)); }

void Assembler::callSibling(u32 function) {
    op(Wasm::Call);
    siblingCalls_.push_back(code_.size());
    code_.byte(function);
    code_.byte(function >> 8);
}

void Assembler::callThroughTable(const Signature& signature) {
    module_.usesTable_ = true;
    op(Wasm::CallIndirect, module_.typeOf(signature));
    number(0);
}

u32 ModuleWriter::typeOf(const Signature& signature) { return intern(types_, signature); }

u32 ModuleWriter::importOf(const Helper& helper) { return intern(imports_, &helper); }

ByteWriter ModuleWriter::typeSection() const {
    ByteWriter out;
    out.unsignedNumber(static_cast<u32>(types_.size()));
    for (const std::string_view signature : types_) {
        const size_t parameterCount = signature.size() - 1;
        out.byte(0x60);
        out.name(signature.substr(0, parameterCount));
        out.name(signature.back() == valueTypeOf(Kind::Void) ? "" : signature.substr(parameterCount));
    }
    return out;
}

ByteWriter ModuleWriter::importSection() {
    constexpr u8 functionReference = 0x70;
    constexpr u8 noLimits[] = {0, 0};
    ByteWriter out;
    const auto begin = [&out](std::string_view name, External kind) {
        out.name("vm");
        out.name(name);
        out.byte(kind);
    };
    out.unsignedNumber(static_cast<u32>(imports_.size()) + (usesTable_ ? 2 : 1));
    for (const Helper* helper : imports_) {
        begin(concat(helper->tableIndex()), ExternalFunction);
        out.unsignedNumber(typeOf(helper->signature));
    }
    begin("memory", ExternalMemory);
    out.append(noLimits);
    if (usesTable_) {
        begin("table", ExternalTable);
        out.byte(functionReference);
        out.append(noLimits);
    }
    return out;
}

ByteWriter ModuleWriter::hintSection() const {
    ByteWriter out;
    out.name("metadata.code.branch_hint");
    out.unsignedNumber(static_cast<u32>(functions_.size()));
    auto index = static_cast<u32>(imports_.size());
    for (const Assembler& function : functions_) {
        out.unsignedNumber(index++);
        out.unsignedNumber(function.hintCount_);
        out.append(function.hints_.bytes);
    }
    return out;
}

// With this, the engine's profiler shows Java's method names.
ByteWriter ModuleWriter::nameSection() const {
    constexpr u8 functionNames = 1;
    ByteWriter names;
    names.unsignedNumber(static_cast<u32>(functions_.size()));
    auto index = static_cast<u32>(imports_.size());
    for (const Assembler& function : functions_) {
        names.unsignedNumber(index++);
        names.name(function.name_);
    }
    ByteWriter out;
    out.name("name");
    out.byte(functionNames);
    out.nested(names);
    return out;
}

ByteWriter ModuleWriter::codeSection() {
    ByteWriter out;
    out.unsignedNumber(static_cast<u32>(functions_.size()));
    for (Assembler& function : functions_) {
        for (const u32 position : function.siblingCalls_) {
            u8* number = &function.code_.bytes[position];
            const auto index = static_cast<u32>(loadUnaligned<u16>(number) + imports_.size());
            number[0] = static_cast<u8>(index | 0x80);
            number[1] = static_cast<u8>(index >> 7);
        }
        function.op(Wasm::End);
        out.nested(function.code_);
    }
    return out;
}

std::vector<u8> ModuleWriter::finish() {
    const auto count = static_cast<u32>(functions_.size());
    ByteWriter declarations;
    ByteWriter exports;
    declarations.unsignedNumber(count);
    exports.unsignedNumber(count);
    for (u32 index = 0; index < count; index++) {
        declarations.unsignedNumber(typeOf(functions_[index].signature_));
        exports.name(concat(index));
        exports.byte(ExternalFunction);
        exports.unsignedNumber(static_cast<u32>(imports_.size()) + index);
    }
    const ByteWriter imports = importSection();

    ByteWriter out{{0, 'a', 's', 'm', 1, 0, 0, 0}};
    const auto section = [&out](Section id, const ByteWriter& contents) {
        out.byte(static_cast<u32>(id));
        out.nested(contents);
    };
    section(Section::Type, typeSection());
    section(Section::Import, imports);
    section(Section::Function, declarations);
    section(Section::Export, exports);
    section(Section::Custom, hintSection());
    section(Section::Code, codeSection());
    section(Section::Custom, nameSection());
    return std::move(out.bytes);
}

} // namespace rebrew::jit
