// Each native takes the class whose pool it reads, which is what ConstantPool.constantPoolOop holds.
#include <algorithm>

#include "natives/reflection.h"
#include "runtime/resolution.h"

namespace rebrew {
namespace {

using Tag = ConstantTag;
constexpr std::initializer_list<Tag> memberTags = {Tag::Fieldref, Tag::Methodref, Tag::InterfaceMethodref};

Result<jbyte> getTag(Thread& thread, Object* /*self*/, Class* type, jint index) {
    if (index <= 0 || static_cast<u32>(index) >= type->pool().size()) {
        return thread.raise(errors::IllegalArgument, "Constant pool index out of bounds");
    }
    return static_cast<jbyte>(type->pool().tag(index));
}

Result<> requireTag(Thread& thread, Class* type, jint index, std::initializer_list<Tag> allowed) {
    const auto tag = static_cast<Tag>(TRY(getTag(thread, nullptr, type, index)));
    if (std::find(allowed.begin(), allowed.end(), tag) == allowed.end()) {
        return thread.raise(errors::IllegalArgument, "Wrong type at constant pool index");
    }
    return {};
}

Class* loadedClassAt(Class* type, u32 index) {
    Class* loaded = type->loader->find(type->pool().text(index));
    return loaded != nullptr ? loaded : static_cast<Class*>(type->resolved[index]);
}

ObjectArray* stringsOf(std::initializer_list<std::string_view> texts) {
    return allocateObjectArray(vm.stringClass, texts, [](std::string_view text) { return newString(text); });
}

jint getSize(Object* /*self*/, Class* type) { return static_cast<jint>(type->pool().size()); }

template <bool loading>
Result<Class*> getClass(Thread& thread, Object* /*self*/, Class* type, jint index) {
    TRY(requireTag(thread, type, index, {Tag::Class}));
    return loading ? resolveClass(thread, type, index) : loadedClassAt(type, index);
}

template <bool loading>
Result<Object*> getMethod(Thread& thread, Object* self, Class* type, jint index) {
    TRY(requireTag(thread, type, index, {Tag::Methodref, Tag::InterfaceMethodref}));
    const MemberReference member = type->pool().member(index);
    Class* named = TRY(getClass<loading>(thread, self, type, member.classIndex));
    if (named == nullptr) {
        return nullptr;
    }
    Method* method = named->findMethod(member.name, member.descriptor);
    return method != nullptr ? reflectMethod(thread, *method)
                             : thread.raise("java/lang/RuntimeException", "Unable to look up method in target class");
}

template <bool loading>
Result<Object*> getField(Thread& thread, Object* self, Class* type, jint index) {
    TRY(requireTag(thread, type, index, {Tag::Fieldref}));
    const MemberReference member = type->pool().member(index);
    Class* named = TRY(getClass<loading>(thread, self, type, member.classIndex));
    if (named == nullptr) {
        return nullptr;
    }
    Field* field = lookUpField(named, {member.name, member.descriptor});
    return field != nullptr ? reflectField(thread, *field)
                            : thread.raise("java/lang/RuntimeException", "Unable to look up field in target class");
}

Result<jint> getClassRefIndex(Thread& thread, Object* /*self*/, Class* type, jint index) {
    TRY(requireTag(thread, type, index, memberTags));
    return type->pool().member(index).classIndex;
}

Result<ObjectArray*> getMemberRefInfo(Thread& thread, Object* /*self*/, Class* type, jint index) {
    TRY(requireTag(thread, type, index, memberTags));
    const MemberReference member = type->pool().member(index);
    return stringsOf({type->pool().text(member.classIndex), member.name, member.descriptor});
}

Result<jint> getNameAndTypeRefIndex(Thread& thread, Object* /*self*/, Class* type, jint index) {
    TRY(requireTag(thread, type, index, {Tag::Fieldref, Tag::Methodref, Tag::InterfaceMethodref, Tag::InvokeDynamic}));
    return type->pool().secondIndex(index);
}

Result<ObjectArray*> getNameAndTypeRefInfo(Thread& thread, Object* /*self*/, Class* type, jint index) {
    TRY(requireTag(thread, type, index, {Tag::NameAndType}));
    const NameAndType entry = type->pool().nameAndType(index);
    return stringsOf({entry.name, entry.descriptor});
}

template <class T, Tag tag>
Result<T> getNumber(Thread& thread, Object* /*self*/, Class* type, jint index) {
    TRY(requireTag(thread, type, index, {tag}));
    const u64 bits = sizeof(T) == sizeof(u64) ? type->pool().bits64(index) : type->pool().bits32(index);
    return loadUnaligned<T>(&bits);
}

Result<Object*> getString(Thread& thread, Object* /*self*/, Class* type, jint index) {
    TRY(requireTag(thread, type, index, {Tag::String}));
    return resolveString(type, index)->get();
}

Result<String*> getUtf8(Thread& thread, Object* /*self*/, Class* type, jint index) {
    TRY(requireTag(thread, type, index, {Tag::Utf8}));
    return newString(type->pool().utf8(index));
}

const NativeClass natives{"jdk/internal/reflect/ConstantPool",
                          {
                              native<getSize>("getSize0"),
                              native<getTag>("getTagAt0"),
                              native<getClass<true>>("getClassAt0"),
                              native<getClass<false>>("getClassAtIfLoaded0"),
                              native<getMethod<true>>("getMethodAt0"),
                              native<getMethod<false>>("getMethodAtIfLoaded0"),
                              native<getField<true>>("getFieldAt0"),
                              native<getField<false>>("getFieldAtIfLoaded0"),
                              native<getClassRefIndex>("getClassRefIndexAt0"),
                              native<getMemberRefInfo>("getMemberRefInfoAt0"),
                              native<getNameAndTypeRefIndex>("getNameAndTypeRefIndexAt0"),
                              native<getNameAndTypeRefInfo>("getNameAndTypeRefInfoAt0"),
                              native<getNumber<jint, Tag::Integer>>("getIntAt0"),
                              native<getNumber<jlong, Tag::Long>>("getLongAt0"),
                              native<getNumber<jfloat, Tag::Float>>("getFloatAt0"),
                              native<getNumber<jdouble, Tag::Double>>("getDoubleAt0"),
                              native<getString>("getStringAt0"),
                              native<getUtf8>("getUTF8At0"),
                          }};

} // namespace
} // namespace rebrew
