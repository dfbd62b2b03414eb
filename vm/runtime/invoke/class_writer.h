#pragma once

#include "classfile/opcodes.h"
#include "runtime/invoke/signature.h"
#include "runtime/loader.h"

namespace rebrew {

// Writes a hidden class in the nest of a host, with the host's protection domain. Its code is not
// verified, and the classes and members that it is given count as resolved, with no access check.
// So whoever uses this must have checked all that the code relies on.
class ClassWriter {
public:
    // Branches forwards, to one place.
    using Label = std::vector<size_t>;

    // The class is named after its host: "a/Host$$Lambda$7" for the role "Lambda".
    ClassWriter(Class* host, std::string_view role);

    void addInterface(Class* type) { interfaces_.push_back(type); }
    // Gives the constant that refers to the new field.
    u16 addField(u16 accessFlags, std::string_view name, const Class* type);
    // The instructions that follow are this method's. `stackSlots` is at least what they need.
    void beginMethod(u16 accessFlags, std::string_view name, std::string_view descriptor, u32 stackSlots);

    [[nodiscard]] u16 ownClass() const { return ownClass_; }
    u16 constantFor(Class* type);
    u16 constantFor(Field& field);

    void emit(Opcode opcode) { method().code.push_back(static_cast<u8>(opcode)); }
    void emit(Opcode opcode, u16 constant);
    void branch(Opcode opcode, Label& label);
    void place(const Label& label);

    // The variables are the receiver if there is one, the parameters, and then those that are added.
    u32 addVariable(BasicType type);
    void load(u32 variable) { access(Opcode::iload, variable); }
    void store(u32 variable) { access(Opcode::istore, variable); }
    void push(jint value);
    void push(jlong value);
    void pushString(std::string_view text);
    void returnValue(const Class* type);

    // Uses the instruction that suits the method. `named` is its class unless given.
    void invoke(Method& target, Class* named = nullptr);
    void invoke(std::string_view bootClassName, std::string_view name, std::string_view descriptor);
    // A signature-polymorphic call, which links as any other does.
    void invokePolymorphic(Method& declaration, std::string_view descriptor);

    // Changes the value on the stack by widening, boxing, unboxing or a checked cast (JLS 5.5), or drops it for void.
    void convert(Class* from, Class* to);

    // Creates the class, and gives the first method, which is how it is used. Null if a name or a
    // descriptor is longer than a class file can hold.
    Result<Method*> define(Thread& thread);

private:
    struct Variable {
        BasicType type;
        u16 slot;
    };
    struct MethodBody {
        u16 accessFlags;
        u16 name;
        u16 descriptor;
        u16 stackSlots;
        u16 variableSlots = 0;
        std::vector<u8> code;
    };

    MethodBody& method() { return methods_.back(); }
    // `entry` is the constant as the class file has it.
    u16 intern(const std::vector<u8>& entry, u16 width = 1);
    u16 utf8(std::string_view text);
    u16 link(ConstantTag tag, std::initializer_list<u16> indexes);
    u16 memberConstant(ConstantTag tag, u16 classConstant, std::string_view name, std::string_view descriptor);
    void access(Opcode forInt, u32 variable);
    void widen(BasicType from, BasicType to);
    std::vector<u8> assemble();

    Class* host_;
    std::string name_;
    std::vector<u8> pool_;
    u16 poolSize_ = 1;
    bool hasLongText_ = false;
    TextMap<u16> constants_;
    std::vector<std::pair<u16, void*>> resolved_;
    std::vector<Class*> classesToLink_;
    u16 ownClass_;
    std::vector<Class*> interfaces_;
    std::vector<u8> fields_;
    u16 fieldCount_ = 0;
    std::vector<MethodBody> methods_;
    std::vector<Variable> variables_;
};

} // namespace rebrew
