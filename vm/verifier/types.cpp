#include "verifier/types.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "support/text.h"

namespace rebrew::verifier {

void appendSlots(std::vector<Type>& slots, Type type) {
    slots.push_back(type);
    if (type.isWide()) {
        slots.emplace_back(Type::Half);
    }
}

Type TypeTable::named(std::string_view name) {
    budget_.spend(name.size() / 4);
    const auto [known, isNew] = nameNumbers_.try_emplace(name, static_cast<u32>(names_.size()));
    if (isNew) {
        budget_.spend(64);
        names_.push_back(name);
    }
    return {Type::Named, known->second};
}

Type TypeTable::ofDescriptor(std::string_view descriptor) {
    switch (descriptor[0]) {
    case 'L':
    case '[': return named(classNameOfDescriptor(descriptor));
    case 'J': return Type::Long;
    case 'F': return Type::Float;
    case 'D': return Type::Double;
    default: return Type::Int;
    }
}

Type TypeTable::arrayOf(Type component) {
    const std::string_view name = nameOf(component);
    std::string arrayName = name.starts_with('[') ? concat('[', name) : concat("[L", name, ';');
    budget_.spend(arrayName.size());
    return named(nameNumbers_.contains(arrayName) ? arrayName : arrayNames_.emplace_back(std::move(arrayName)));
}

std::span<const Type> TypeTable::alternativesOf(const Type& type) const {
    if (type.tag() == Type::Union) {
        budget_.spend(unions_[type.number()].size());
        return unions_[type.number()];
    }
    return {&type, type.tag() == Type::Named ? 1U : 0U};
}

Type TypeTable::merge(Type first, Type second) {
    if (first == second) {
        return first;
    }
    if (!first.isInitializedReference() || !second.isInitializedReference()) {
        return Type::Top;
    }
    if (first == Type::Null || second == Type::Null) {
        return first == Type::Null ? second : first;
    }
    if (const Type object = named(objectName); first == object || second == object) {
        return object;
    }
    const std::span<const Type> left = alternativesOf(first);
    const std::span<const Type> right = alternativesOf(second);
    std::vector<Type> members;
    std::set_union(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(members));
    budget_.spend(32 + (4 * members.size()));
    const auto [known, isNew] = unionNumbers_.try_emplace(std::move(members), static_cast<u32>(unions_.size()));
    if (isNew) {
        unions_.emplace_back(known->first);
    }
    return {Type::Union, known->second};
}

std::string TypeTable::describe(Type type) const {
    if (type.tag() == Type::Uninitialized) {
        return concat("uninitialized ", type.number());
    }
    if (type.tag() < Type::Named) {
        constexpr const char* words[] = {
            "top", "integer",           "float", "long", "double", "second half of a long or double",
            "",    "uninitializedThis", "null"};
        return words[type.tag()];
    }
    std::string text;
    for (const Type alternative : alternativesOf(type)) {
        text += concat(text.empty() ? "'" : " or '", nameOf(alternative), "'");
    }
    return text;
}

} // namespace rebrew::verifier
