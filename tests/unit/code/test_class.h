// Writes a class with one field and one static method, checking nothing.
#pragma once

#include <initializer_list>
#include <variant>

#include "classfile/class_file.h"
#include "classfile/opcodes.h"

namespace rebrew::testing {

using CodeBytes = std::vector<u8>;

// Instructions and their operand bytes.
CodeBytes code(std::initializer_list<std::variant<Opcode, int>> parts);

// The constants that every such class has.
namespace constant {
constexpr int ThisClass = 2;
constexpr int ObjectClass = 4;
// Sample.field, with the class's `fieldDescriptor`.
constexpr int Field = 8;
// Sample.run, with its `descriptor`.
constexpr int Run = 12;
constexpr int ObjectConstructor = 16;
constexpr int Text = 17;
constexpr int Long = 20;
constexpr int Count = 22;
} // namespace constant

struct TestClass {
    u16 majorVersion = version::Java5;
    u16 minorVersion = 0;
    u16 fieldFlags = access::Static;
    std::string fieldDescriptor = "I";
    std::string descriptor = "()V";
    u16 maxStack = 6;
    u16 maxLocals = 6;
    CodeBytes instructions = code({Opcode::return_});
    std::vector<ExceptionTableEntry> handlers;
    // The body of a StackMapTable attribute, if not empty.
    std::vector<u8> stackMaps;

    [[nodiscard]] std::vector<u8> bytes() const;
};

} // namespace rebrew::testing
