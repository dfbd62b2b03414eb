// What the natives of reflection share: the way between the VM's members and java.lang.reflect's.
#pragma once

#include "classfile/big_endian.h"
#include "natives/native.h"

namespace rebrew {

// Reads an attribute that the parser has checked. One that is absent reads as zeros, so as an empty table.
class AttributeReader {
public:
    AttributeReader(const Class& type, const Attributes& attributes, std::string_view name)
        : rest_(attributes.find(type.pool(), name).value_or(Bytes{})) {}
    // An attribute of the class itself, which may be an array or a primitive.
    AttributeReader(const Class& type, std::string_view name)
        : rest_(type.file != nullptr ? type.file->attributes.find(type.pool(), name).value_or(Bytes{}) : Bytes{}) {}

    [[nodiscard]] Bytes rest() const { return rest_; }
    u8 next8() { return rest_.empty() ? 0 : take(1)[0]; }
    u16 next16() { return rest_.size() < 2 ? 0 : loadBig16(take(2).data()); }
    u32 next32() { return rest_.size() < 4 ? 0 : loadBig32(take(4).data()); }
    Bytes take(size_t count) {
        const Bytes taken = rest_.first(std::min(count, rest_.size()));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

private:
    Bytes rest_;
};

constexpr std::string_view annotationsAttribute = "RuntimeVisibleAnnotations";
constexpr std::string_view typeAnnotationsAttribute = "RuntimeVisibleTypeAnnotations";

// Each of these is null where the attribute is absent.
ByteArray* attributeBytes(const Class& type, const Attributes& attributes, std::string_view name);
String* genericSignature(const Class& type, const Attributes& attributes);

ObjectArray* mirrorsOf(std::span<Class* const> classes);

// A new java.lang.reflect.Field.
Result<Object*> reflectField(Thread& thread, Field& field);
// A new java.lang.reflect.Method or Constructor.
Result<Object*> reflectMethod(Thread& thread, Method& method);

Field& fieldOfReflected(Object* field);
Method& methodOfReflected(Object* executable);

bool isRecordClass(const Class& type);
// Whether neither reflection nor a method handle may write to it.
bool isTrustedFinal(const Field& field);

} // namespace rebrew
