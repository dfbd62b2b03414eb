#include "runtime/boxing.h"

#include "runtime/allocation.h"
#include "runtime/java_members.h"
#include "runtime/linking.h"

namespace rebrew {
namespace {

// In the order of BasicType.
constinit JavaClass boxClasses[] = {
    JavaClass{"java/lang/Boolean"}, JavaClass{"java/lang/Character"}, JavaClass{"java/lang/Float"},
    JavaClass{"java/lang/Double"},  JavaClass{"java/lang/Byte"},      JavaClass{"java/lang/Short"},
    JavaClass{"java/lang/Integer"}, JavaClass{"java/lang/Long"},
};

// A box has one field, which follows the header.
void* valueIn(Object* boxed) { return &boxed->at<u8>(sizeof(Object)); }

template <class T>
TypedValue valueOf(BasicType type, T value) {
    TypedValue result{type};
    storeUnaligned(&result.bits, value);
    return result;
}

// Each numeric type widens to those of a higher rank, except that nothing widens to char.
int rankOf(BasicType type) {
    constexpr int ranks[] = {0, 2, 5, 6, 1, 2, 3, 4, 0, 0};
    return ranks[static_cast<int>(type) - static_cast<int>(BasicType::Boolean)];
}

} // namespace

TypedValue TypedValue::load(BasicType type, const void* address) {
    switch (type) {
    case BasicType::Boolean:
    case BasicType::Byte: return valueOf<jint>(type, loadUnaligned<jbyte>(address));
    case BasicType::Char: return valueOf<jint>(type, loadUnaligned<jchar>(address));
    case BasicType::Short: return valueOf<jint>(type, loadUnaligned<jshort>(address));
    case BasicType::Long:
    case BasicType::Double: return {type, loadUnaligned<u64>(address)};
    default: return {type, loadUnaligned<u32>(address)};
    }
}

void TypedValue::store(void* address) const { std::memcpy(address, &bits, size_t{1} << shiftOf(type)); }

std::optional<TypedValue> TypedValue::widenedTo(BasicType target) const {
    if (target == type) {
        return *this;
    }
    if (rankOf(type) == 0 || rankOf(target) <= rankOf(type) || target == BasicType::Char) {
        return std::nullopt;
    }
    if (type == BasicType::Float) {
        return valueOf<jdouble>(target, as<jfloat>());
    }
    const jlong whole = type == BasicType::Long ? as<jlong>() : as<jint>();
    switch (target) {
    case BasicType::Long: return valueOf(target, whole);
    case BasicType::Float: return valueOf(target, static_cast<jfloat>(whole));
    case BasicType::Double: return valueOf(target, static_cast<jdouble>(whole));
    default: return TypedValue{target, bits};
    }
}

Class* boxClassOf(BasicType primitive) {
    return boxClasses[static_cast<int>(primitive) - static_cast<int>(BasicType::Boolean)];
}

BasicType primitiveOfBox(const Class* type) {
    for (int index = std::size(boxClasses) - 1; index >= 0; index--) {
        if (boxClasses[index].get() == type) {
            return static_cast<BasicType>(index + static_cast<int>(BasicType::Boolean));
        }
    }
    return BasicType::Void;
}

Result<Object*> box(Thread& thread, TypedValue value) {
    Class* type = boxClassOf(value.type);
    TRY(initialize(thread, type));
    Object* boxed = allocateObject(type);
    value.store(valueIn(boxed));
    return boxed;
}

TypedValue unbox(Object* object) {
    const BasicType type = object != nullptr ? primitiveOfBox(object->type()) : BasicType::Void;
    return type != BasicType::Void ? TypedValue::load(type, valueIn(object)) : TypedValue{};
}

} // namespace rebrew
