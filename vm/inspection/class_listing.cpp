#include "inspection/class_listing.h"

#include <ranges>

#include "classfile/bytecode.h"
#include "classfile/descriptor.h"
#include "inspection/json.h"
#include "natives/native.h"
#include "runtime/linking.h"

namespace rebrew {
namespace {

void writeConstant(Json& json, const ConstantPool& pool, u32 index) {
    const auto refersTo = [&](std::initializer_list<u16> indexes) {
        json.array("references", indexes, [&](u16 other) { json.value(other); });
    };
    json.field("index", index).field("tag", static_cast<u8>(pool.tag(index)));
    switch (pool.tag(index)) {
    case ConstantTag::Utf8: json.field("text", pool.utf8(index)); break;
    case ConstantTag::Integer:
    case ConstantTag::Float: json.field("bits", concat(static_cast<i32>(pool.bits32(index)))); break;
    case ConstantTag::Long:
    case ConstantTag::Double: json.field("bits", concat(static_cast<i64>(pool.bits64(index)))); break;
    case ConstantTag::Fieldref:
    case ConstantTag::Methodref:
    case ConstantTag::InterfaceMethodref:
    case ConstantTag::NameAndType: refersTo({pool.firstIndex(index), pool.secondIndex(index)}); break;
    case ConstantTag::MethodHandle:
        json.field("detail", pool.methodHandle(index).kind);
        refersTo({pool.methodHandle(index).memberIndex});
        break;
    case ConstantTag::Dynamic:
    case ConstantTag::InvokeDynamic:
        json.field("detail", pool.firstIndex(index));
        refersTo({pool.secondIndex(index)});
        break;
    default: refersTo({pool.firstIndex(index)});
    }
}

std::string switchOperands(const Bytecode& bytecode) {
    std::string text;
    for (u32 index = 0; index < bytecode.caseCount(); index++) {
        text += concat(bytecode.caseKey(index), ": ", bytecode.caseTarget(index), ", ");
    }
    return concat(text, "default: ", bytecode.defaultTarget());
}

void writeOperands(Json& json, const Bytecode& bytecode) {
    const Opcode opcode = bytecode.opcode();
    std::string operands;
    if (bytecode.flow() == Flow::Switch) {
        operands = switchOperands(bytecode);
    } else if (bytecode.flow() == Flow::Branch || bytecode.flow() == Flow::Jump || bytecode.flow() == Flow::Call) {
        operands = concat(bytecode.branchTarget());
    } else if (opcode == Opcode::iinc) {
        operands = concat(bytecode.local(), ", ", bytecode.increment());
    } else if (opcode == Opcode::newarray) {
        const std::string_view array = primitiveArrayDescriptor(bytecode.immediate());
        operands = array.empty() ? concat(bytecode.immediate()) : sourceTypeName(array.substr(1));
    } else if (opcode == Opcode::bipush || opcode == Opcode::sipush) {
        operands = concat(bytecode.immediate());
    } else if (bytecode.info().format == OperandFormat::Local) {
        operands = concat(bytecode.local());
    } else if (bytecode.length() > 1) {
        json.field("constant", bytecode.constantIndex());
        operands = concat('#', bytecode.constantIndex());
        if (opcode == Opcode::multianewarray || opcode == Opcode::invokeinterface) {
            operands += concat(", ", bytecode.dimensions());
        }
    }
    json.field("operands", operands);
}

void writeMember(Json& json, const MemberInfo& member) {
    json.field("name", member.name).field("descriptor", member.descriptor).field("flags", member.accessFlags);
}

void writeMethod(Json& json, const ClassFile& file, const MethodInfo& method) {
    writeMember(json, method);
    json.field("maxStack", method.maxStack).field("maxLocals", method.maxLocals);
    json.objects("instructions", Bytecodes(method.bytecode), [&](const Bytecode& bytecode) {
        json.field("offset", bytecode.offset()).field("line", file.lineNumber(method, bytecode.offset()));
        json.field("mnemonic", mnemonicOf(bytecode.opcode()));
        writeOperands(json, bytecode);
    });
    json.objects("handlers", std::views::iota(0U, method.handlerCount()), [&](u32 index) {
        const auto [start, end, handler, catchType] = method.handler(index);
        json.field("start", start).field("end", end).field("target", handler);
        if (file.pool.tag(catchType) == ConstantTag::Class) {
            json.field("type", dotted(file.pool.text(catchType)));
        }
    });
}

void writeClass(Json& json, const ClassFile& file) {
    json.field("name", dotted(file.name)).field("superName", dotted(file.superName));
    json.field("flags", file.accessFlags).field("version", file.majorVersion).field("sourceFile", file.sourceFile);
    json.array("interfaces", file.interfaceNames, [&](std::string_view name) { json.value(dotted(name)); });
    const auto isUsable = [&](u32 index) { return file.pool.tag(index) != ConstantTag::Unusable; };
    json.objects("constants", std::views::iota(0U, file.pool.size()) | std::views::filter(isUsable),
                 [&](u32 index) { writeConstant(json, file.pool, index); });
    json.objects("fields", file.fields, [&](const FieldInfo& field) { writeMember(json, field); });
    json.objects("methods", file.methods, [&](const MethodInfo& method) { writeMethod(json, file, method); });
}

Result<ByteArray*> list(Thread& thread, ByteArray* classFile) {
    const auto file = parseClassFile({classFile->bytes(), classFile->bytes() + classFile->length}, {});
    if (!file) {
        return thread.raise("java/lang/ClassFormatError", file.error().message);
    }
    const std::string text = listClass(**file);
    TRY(reserveHeap(text.size()));
    return allocateByteArray({reinterpret_cast<const u8*>(text.data()), text.size()});
}

const NativeClass natives{"rebrew/compiler/ClassFiles", {native<list>("list"), native<linkClass>("link")}};

} // namespace

std::string listClass(const ClassFile& file) {
    Json json;
    return json.object([&] { writeClass(json, file); }).take();
}

} // namespace rebrew
