#include "runtime/invoke/class_writer.h"

#include "classfile/big_endian.h"
#include "classfile/descriptor.h"
#include "runtime/access.h"
#include "runtime/boxing.h"
#include "runtime/java_members.h"
#include "runtime/linking.h"
#include "runtime/loading.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

constinit JavaClass numberClass{"java/lang/Number"};
u32 writtenClassCount = 0;

// Instructions come in runs of int, long, float, double and reference, which is Kind's order too.
int stepOf(BasicType type) { return static_cast<int>(kindOf(type)) - static_cast<int>(Kind::Int); }

void appendAll16(std::vector<u8>& bytes, std::initializer_list<size_t> values) {
    for (const size_t value : values) {
        appendBig16(bytes, static_cast<u32>(value));
    }
}

void appendBytes(std::vector<u8>& bytes, const std::vector<u8>& more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
}

} // namespace

ClassWriter::ClassWriter(Class* host, std::string_view role)
    : host_(host), name_(concat(host->name, "$$", role, '$', ++writtenClassCount)),
      ownClass_(link(ConstantTag::Class, {utf8(name_)})) {}

u16 ClassWriter::intern(const std::vector<u8>& entry, u16 width) {
    const auto [found, isNew] = constants_.try_emplace(std::string(entry.begin(), entry.end()), poolSize_);
    if (isNew) {
        appendBytes(pool_, entry);
        poolSize_ += width;
    }
    return found->second;
}

u16 ClassWriter::utf8(std::string_view text) {
    hasLongText_ |= text.size() > UINT16_MAX;
    std::vector<u8> entry{static_cast<u8>(ConstantTag::Utf8)};
    appendBig16(entry, static_cast<u32>(text.size()));
    entry.insert(entry.end(), text.begin(), text.end());
    return intern(entry);
}

u16 ClassWriter::link(ConstantTag tag, std::initializer_list<u16> indexes) {
    std::vector<u8> entry{static_cast<u8>(tag)};
    for (const u16 index : indexes) {
        appendBig16(entry, index);
    }
    return intern(entry);
}

u16 ClassWriter::memberConstant(ConstantTag tag, u16 classConstant, std::string_view name,
                                std::string_view descriptor) {
    return link(tag, {classConstant, link(ConstantTag::NameAndType, {utf8(name), utf8(descriptor)})});
}

// Two classes of one name, from different loaders, get a constant each.
u16 ClassWriter::constantFor(Class* type) {
    const auto [found, isNew] = constants_.try_emplace(concat("class ", addressOf(type)), 0);
    u16& constant = found->second;
    if (isNew) {
        const u16 name = utf8(type->name);
        pool_.push_back(static_cast<u8>(ConstantTag::Class));
        appendBig16(pool_, name);
        constant = poolSize_++;
        resolved_.emplace_back(constant, type);
    }
    return constant;
}

u16 ClassWriter::constantFor(Field& field) {
    const u16 constant = memberConstant(ConstantTag::Fieldref, constantFor(field.holder), field.name, field.descriptor);
    resolved_.emplace_back(constant, &field);
    return constant;
}

u16 ClassWriter::addField(u16 accessFlags, std::string_view name, const Class* type) {
    const std::string descriptor = type->descriptor();
    appendAll16(fields_, {accessFlags, utf8(name), utf8(descriptor), 0});
    fieldCount_++;
    return memberConstant(ConstantTag::Fieldref, ownClass_, name, descriptor);
}

void ClassWriter::beginMethod(u16 accessFlags, std::string_view name, std::string_view descriptor, u32 stackSlots) {
    methods_.push_back({accessFlags, utf8(name), utf8(descriptor), static_cast<u16>(stackSlots)});
    variables_.clear();
    if ((accessFlags & access::Static) == 0) {
        addVariable(BasicType::Reference);
    }
    for (const std::string_view parameter : Parameters(descriptor)) {
        addVariable(basicTypeOf(parameter[0]));
    }
}

u32 ClassWriter::addVariable(BasicType type) {
    variables_.push_back({type, method().variableSlots});
    method().variableSlots += slotsOf(kindOf(type));
    return static_cast<u32>(variables_.size() - 1);
}

void ClassWriter::emit(Opcode opcode, u16 constant) {
    emit(opcode);
    appendBig16(method().code, constant);
}

void ClassWriter::branch(Opcode opcode, Label& label) {
    label.push_back(method().code.size());
    emit(opcode, 0);
}

void ClassWriter::place(const Label& label) {
    std::vector<u8>& code = method().code;
    for (const size_t source : label) {
        const size_t distance = code.size() - source;
        code[source + 1] = static_cast<u8>(distance >> 8);
        code[source + 2] = static_cast<u8>(distance);
    }
}

void ClassWriter::access(Opcode forInt, u32 variable) {
    emit(Opcode::wide);
    emit(forInt + stepOf(variables_[variable].type), variables_[variable].slot);
}

void ClassWriter::push(jint value) {
    std::vector<u8> entry{static_cast<u8>(ConstantTag::Integer)};
    appendBig32(entry, value);
    emit(Opcode::ldc_w, intern(entry));
}

void ClassWriter::push(jlong value) {
    std::vector<u8> entry{static_cast<u8>(ConstantTag::Long)};
    appendBig32(entry, static_cast<u32>(static_cast<u64>(value) >> 32));
    appendBig32(entry, static_cast<u32>(value));
    emit(Opcode::ldc2_w, intern(entry, 2));
}

void ClassWriter::pushString(std::string_view text) { emit(Opcode::ldc_w, link(ConstantTag::String, {utf8(text)})); }

void ClassWriter::returnValue(const Class* type) {
    const BasicType valueType = valueTypeOf(type);
    emit(valueType == BasicType::Void ? Opcode::return_ : Opcode::ireturn + stepOf(valueType));
}

void ClassWriter::invoke(Method& target, Class* named) {
    named = named != nullptr ? named : target.holder;
    const ConstantTag tag = named->isInterface() ? ConstantTag::InterfaceMethodref : ConstantTag::Methodref;
    const u16 constant = memberConstant(tag, constantFor(named), target.name, target.descriptor);
    resolved_.emplace_back(constant, &target);
    classesToLink_.push_back(named);
    if (target.isStatic()) {
        emit(Opcode::invokestatic, constant);
    } else if (target.isConstructor()) {
        emit(Opcode::invokespecial, constant);
    } else if (named->isInterface()) {
        emit(Opcode::invokeinterface, constant);
        method().code.insert(method().code.end(), {static_cast<u8>(target.info->argumentSlots), 0});
    } else {
        emit(Opcode::invokevirtual, constant);
    }
}

void ClassWriter::invoke(std::string_view bootClassName, std::string_view name, std::string_view descriptor) {
    Method* target = bootClass(bootClassName)->findMethod(name, descriptor);
    if (target == nullptr) {
        fatal("the class library lacks a method", concat(bootClassName, '.', name, descriptor));
    }
    invoke(*target);
}

void ClassWriter::invokePolymorphic(Method& declaration, std::string_view descriptor) {
    emit(declaration.isStatic() ? Opcode::invokestatic : Opcode::invokevirtual,
         memberConstant(ConstantTag::Methodref, constantFor(declaration.holder), declaration.name, descriptor));
}

// The conversions between int, long, float and double are listed by source, and then by target.
void ClassWriter::widen(BasicType from, BasicType to) {
    if (stepOf(from) != stepOf(to)) {
        emit(Opcode::i2l + ((stepOf(from) * 3) + stepOf(to) - 1));
    }
}

void ClassWriter::convert(Class* from, Class* to) {
    const BasicType source = valueTypeOf(from);
    const BasicType target = valueTypeOf(to);
    if (source == BasicType::Void) {
        return;
    }
    if (target == BasicType::Void) {
        emit(slotsOf(kindOf(source)) == 2 ? Opcode::pop2 : Opcode::pop);
    } else if (from->isPrimitive() && to->isPrimitive()) {
        widen(source, target);
    } else if (from->isPrimitive()) {
        Class* boxClass = boxClassOf(source);
        invoke(boxClass->name, "valueOf", concat('(', descriptorOf(source), ')', boxClass->descriptor()));
    } else if (to->isPrimitive()) {
        // What is not known to be a box may be any Number.
        const BasicType boxed = primitiveOfBox(from);
        const BasicType unboxed = boxed != BasicType::Void ? boxed : target;
        const bool anyNumber = boxed == BasicType::Void && target != BasicType::Boolean && target != BasicType::Char;
        Class* boxClass = anyNumber ? numberClass.get() : boxClassOf(unboxed);
        convert(from, boxClass);
        invoke(boxClass->name, concat(vm.classOf(unboxed)->name, "Value"), concat("()", descriptorOf(unboxed)));
        widen(unboxed, target);
    } else if (!from->isSubtypeOf(to)) {
        emit(Opcode::checkcast, constantFor(to));
    }
}

std::vector<u8> ClassWriter::assemble() {
    // The last version whose final fields any method of the class may set.
    constexpr u16 version = 52;
    constexpr u32 codeOverheadBytes = 12;
    const u16 codeName = utf8("Code");

    std::vector<u8> body;
    appendAll16(body, {access::Final | access::Super | access::Synthetic, ownClass_, constantFor(vm.objectClass),
                       interfaces_.size()});
    for (Class* type : interfaces_) {
        appendBig16(body, constantFor(type));
    }
    appendBig16(body, fieldCount_);
    appendBytes(body, fields_);
    appendAll16(body, {methods_.size()});
    for (const MethodBody& method : methods_) {
        appendAll16(body, {method.accessFlags, method.name, method.descriptor, 1, codeName});
        appendBig32(body, static_cast<u32>(method.code.size()) + codeOverheadBytes);
        appendAll16(body, {method.stackSlots, method.variableSlots, 0, method.code.size()});
        appendBytes(body, method.code);
        appendAll16(body, {0, 0});
    }
    appendBig16(body, 0);

    std::vector<u8> bytes;
    appendAll16(bytes, {0xCAFE, 0xBABE, 0, version, poolSize_});
    appendBytes(bytes, pool_);
    appendBytes(bytes, body);
    return bytes;
}

Result<Method*> ClassWriter::define(Thread& thread) {
    std::vector<u8> bytes = assemble();
    if (hasLongText_) {
        return nullptr;
    }
    for (Class* type : classesToLink_) {
        TRY(linkClass(thread, type));
    }
    const std::string source = host_->externalName();
    const Definition definition{
        .name = name_,
        .source = source,
        .privileged = true,
        .hidden = true,
        .strong = host_->group == &host_->loader->group,
        .nestHost = TRY(nestHostOf(thread, host_)),
        .protectionDomain = host_->protectionDomain(),
    };
    Class* type = TRY(defineClass(thread, *host_->loader, std::move(bytes), definition));
    if (type->group != host_->group) {
        type->group->dependOn(*host_->group);
        host_->group->dependOn(*type->group);
    }
    type->resolved.resize(type->pool().size());
    type->resolved[ownClass_] = type;
    for (const auto& [constant, target] : resolved_) {
        type->resolved[constant] = target;
    }
    for (Method& method : type->methods) {
        method.hints |= hint::Hidden | hint::ForceInline;
    }
    return &type->methods.front();
}

} // namespace rebrew
