// The `equals`, `hashCode` and `toString` that a record gets when it declares none.
#include "runtime/boxing.h"
#include "runtime/invoke/class_writer.h"
#include "runtime/invoke/member_names.h"
#include "runtime/invoke/shortcuts.h"
#include "runtime/loading.h"
#include "runtime/resolution.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

using Components = std::vector<Field*>;

constexpr std::string_view objects = "java/util/Objects";
constexpr std::string_view builder = "java/lang/StringBuilder";

void loadComponent(ClassWriter& writer, u32 variable, Field& field) {
    writer.load(variable);
    writer.emit(Opcode::getfield, writer.constantFor(field));
}

// The last component is compared first, as in the JDK.
void writeEquals(ClassWriter& writer, Class* record, const Components& components) {
    ClassWriter::Label same;
    ClassWriter::Label different;
    writer.load(0);
    writer.load(1);
    writer.branch(Opcode::if_acmpeq, same);
    writer.load(1);
    writer.emit(Opcode::instanceof, writer.constantFor(record));
    writer.branch(Opcode::ifeq, different);
    for (auto component = components.rbegin(); component != components.rend(); ++component) {
        Field& field = **component;
        loadComponent(writer, 0, field);
        loadComponent(writer, 1, field);
        if (field.type == BasicType::Reference) {
            writer.invoke(objects, "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
            writer.branch(Opcode::ifeq, different);
        } else if (kindOf(field.type) == Kind::Int) {
            writer.branch(Opcode::if_icmpne, different);
        } else {
            writer.invoke(boxClassOf(field.type)->name, "compare",
                          concat('(', field.descriptor, field.descriptor, ")I"));
            writer.branch(Opcode::ifne, different);
        }
    }
    writer.place(same);
    writer.emit(Opcode::iconst_1);
    writer.emit(Opcode::ireturn);
    writer.place(different);
    writer.emit(Opcode::iconst_0);
}

void writeHashCode(ClassWriter& writer, const Components& components) {
    writer.emit(Opcode::iconst_0);
    for (Field* field : components) {
        writer.push(jint{31});
        writer.emit(Opcode::imul);
        loadComponent(writer, 0, *field);
        if (field->type == BasicType::Reference) {
            writer.invoke(objects, "hashCode", "(Ljava/lang/Object;)I");
        } else {
            writer.invoke(boxClassOf(field->type)->name, "hashCode", concat('(', field->descriptor, ")I"));
        }
        writer.emit(Opcode::iadd);
    }
}

void append(ClassWriter& writer, std::string_view descriptor = "Ljava/lang/String;") {
    writer.invoke(builder, "append", concat('(', descriptor, ")Ljava/lang/StringBuilder;"));
}

void writeToString(ClassWriter& writer, Class* record, const Components& components) {
    writer.emit(Opcode::new_, writer.constantFor(bootClass(builder)));
    writer.emit(Opcode::dup);
    writer.emit(Opcode::ldc_w, writer.constantFor(record));
    writer.invoke("java/lang/Class", "getSimpleName", "()Ljava/lang/String;");
    writer.invoke(builder, "<init>", "(Ljava/lang/String;)V");
    std::string_view separator = "[";
    for (Field* field : components) {
        writer.pushString(concat(std::exchange(separator, ", "), field->name, '='));
        append(writer);
        loadComponent(writer, 0, *field);
        if (field->type == BasicType::Reference) {
            writer.invoke(objects, "toString", "(Ljava/lang/Object;)Ljava/lang/String;");
            append(writer);
        } else {
            append(writer, field->type == BasicType::Byte || field->type == BasicType::Short ? "I" : field->descriptor);
        }
    }
    writer.pushString(components.empty() ? "[]" : "]");
    append(writer);
    writer.invoke(builder, "toString", "()Ljava/lang/String;");
}

bool hasSignature(const DynamicSite& site, const std::vector<Class*>& parameters, const Class* result) {
    return site.signature.parameters == parameters && site.signature.result == result;
}

} // namespace

Result<Method*> writeRecordMethod(Thread& thread, const DynamicSite& site) {
    constexpr size_t firstGetter = 2;
    constexpr size_t mostComponents = 255;
    constexpr size_t longestNames = 60000;
    Class* record = site.caller;
    if (!site.hasArgument(0, ConstantTag::Class) || !site.hasArgument(1, ConstantTag::String) ||
        site.arguments.size() > firstGetter + mostComponents ||
        TRY(resolveClass(thread, record, site.arguments[0])) != record) {
        return nullptr;
    }
    Components components;
    std::string names;
    for (size_t index = firstGetter; index < site.arguments.size(); index++) {
        if (!site.hasArgument(index, ConstantTag::MethodHandle)) {
            return nullptr;
        }
        const HandleTarget getter = TRY(resolveHandleTarget(thread, record, site.arguments[index]));
        if (getter.kind != ReferenceKind::GetField || getter.named != record || getter.field->isStatic()) {
            return nullptr;
        }
        components.push_back(getter.field);
        names += concat(names.empty() ? "" : ";", getter.field->name);
    }
    if (names != site.textOf(1) || names.size() > longestNames) {
        return nullptr;
    }

    ClassWriter writer(record, "Record");
    writer.beginMethod(access::Static, "apply", site.signature.descriptor(), 4);
    if (site.name == "equals" && hasSignature(site, {record, vm.objectClass}, vm.classOf(BasicType::Boolean))) {
        writeEquals(writer, record, components);
    } else if (site.name == "hashCode" && hasSignature(site, {record}, vm.classOf(BasicType::Int))) {
        writeHashCode(writer, components);
    } else if (site.name == "toString" && hasSignature(site, {record}, vm.stringClass)) {
        writeToString(writer, record, components);
    } else {
        return nullptr;
    }
    writer.returnValue(site.signature.result);
    return writer.define(thread);
}

} // namespace rebrew
