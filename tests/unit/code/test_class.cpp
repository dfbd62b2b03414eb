#include "code/test_class.h"

namespace rebrew::testing {
namespace {

constexpr u16 fieldName = 5;
constexpr u16 fieldType = 6;
constexpr u16 methodName = 9;
constexpr u16 methodType = 10;
constexpr u16 codeName = 18;
constexpr u16 stackMapsName = 19;

struct Writer {
    std::vector<u8> bytes;

    Writer& words(std::initializer_list<size_t> values) {
        for (const size_t value : values) {
            bytes.insert(bytes.end(), {static_cast<u8>(value >> 8), static_cast<u8>(value)});
        }
        return *this;
    }
    Writer& sized(const std::vector<u8>& body) {
        words({body.size() >> 16, body.size()});
        bytes.insert(bytes.end(), body.begin(), body.end());
        return *this;
    }
    Writer& entry(ConstantTag tag, std::initializer_list<size_t> values) {
        bytes.push_back(static_cast<u8>(tag));
        return words(values);
    }
    Writer& utf8(std::string_view text) {
        entry(ConstantTag::Utf8, {text.size()});
        bytes.insert(bytes.end(), text.begin(), text.end());
        return *this;
    }
};

std::vector<u8> codeAttribute(const TestClass& sample) {
    Writer out;
    out.words({sample.maxStack, sample.maxLocals}).sized(sample.instructions).words({sample.handlers.size()});
    for (const ExceptionTableEntry& entry : sample.handlers) {
        out.words({entry.start, entry.end, entry.handler, entry.catchType});
    }
    return (sample.stackMaps.empty() ? out.words({0}) : out.words({1, stackMapsName}).sized(sample.stackMaps)).bytes;
}

} // namespace

CodeBytes code(std::initializer_list<std::variant<Opcode, int>> parts) {
    CodeBytes bytes;
    for (const auto& part : parts) {
        bytes.push_back(std::visit([](auto value) { return static_cast<u8>(value); }, part));
    }
    return bytes;
}

std::vector<u8> TestClass::bytes() const {
    using Tag = ConstantTag;
    Writer out;
    out.words({0xCAFE, 0xBABE, minorVersion, majorVersion, constant::Count});
    out.utf8("Sample").entry(Tag::Class, {1}).utf8("java/lang/Object").entry(Tag::Class, {3});
    out.utf8("field").utf8(fieldDescriptor).entry(Tag::NameAndType, {fieldName, fieldType});
    out.entry(Tag::Fieldref, {constant::ThisClass, 7});
    out.utf8("run").utf8(descriptor).entry(Tag::NameAndType, {methodName, methodType});
    out.entry(Tag::Methodref, {constant::ThisClass, 11});
    out.utf8("<init>").utf8("()V").entry(Tag::NameAndType, {13, 14}).entry(Tag::Methodref, {constant::ObjectClass, 15});
    out.entry(Tag::String, {1}).utf8("Code").utf8("StackMapTable").entry(Tag::Long, {1, 2, 3, 4});
    out.words({access::Public, constant::ThisClass, constant::ObjectClass, 0});
    out.words({1, fieldFlags, fieldName, fieldType, 0});
    out.words({1, access::Static, methodName, methodType, 1, codeName}).sized(codeAttribute(*this));
    return out.words({0}).bytes;
}

} // namespace rebrew::testing
