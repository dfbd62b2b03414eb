// The verifier's types (JVMS 4.10.1.2), and the frames that hold them.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "classfile/work_budget.h"

namespace rebrew::verifier {

class Type {
public:
    enum Tag : u8 {
        Top,
        Int,
        Float,
        Long,
        Double,
        // The second slot of a long or double.
        Half,
        // With the offset of its `new`.
        Uninitialized,
        UninitializedThis,
        Null,
        // A class or an array, with the number of its name.
        Named,
        // Any of several named types, with the number of that set. Where paths meet, type inference keeps
        // them all rather than load classes to find a common superclass.
        Union,
    };

    constexpr Type(Tag tag = Top, u32 number = 0) : bits_(number << 4 | tag) {}

    [[nodiscard]] Tag tag() const { return static_cast<Tag>(bits_ & 15); }
    [[nodiscard]] u32 number() const { return bits_ >> 4; }
    [[nodiscard]] bool isWide() const { return tag() == Long || tag() == Double; }
    [[nodiscard]] bool isReference() const { return tag() >= Uninitialized; }
    [[nodiscard]] bool isInitializedReference() const { return tag() >= Null; }

    auto operator<=>(const Type&) const = default;

private:
    u32 bits_;
};

struct Frame {
    // Variables beyond these are Top. A long or double is followed by its Half, here and on the stack.
    std::vector<Type> locals;
    std::vector<Type> stack;
    // Until a constructor has called another, it may not return.
    bool thisIsUninitialized = false;

    [[nodiscard]] Type local(size_t index) const { return index < locals.size() ? locals[index] : Type::Top; }
    [[nodiscard]] size_t size() const { return locals.size() + stack.size(); }
};

// Appends a type with its Half, if it has one.
void appendSlots(std::vector<Type>& slots, Type type);

// Numbers the names and unions of one class's verification, so that equal types have equal bits.
class TypeTable {
public:
    explicit TypeTable(WorkBudget& budget) : budget_(budget) {}

    // `name` is as in a Class constant, and outlives the table.
    Type named(std::string_view name);
    Type ofDescriptor(std::string_view descriptor);
    Type arrayOf(Type component);
    [[nodiscard]] std::string_view nameOf(Type type) const { return names_[type.number()]; }

    // The named types that an initialised reference may have: none for null. The view may be of `type` itself.
    [[nodiscard]] std::span<const Type> alternativesOf(const Type& type) const;
    // The least type to which both are assignable.
    Type merge(Type first, Type second);

    [[nodiscard]] std::string describe(Type type) const;

private:
    WorkBudget& budget_;
    std::vector<std::string_view> names_;
    std::unordered_map<std::string_view, u32> nameNumbers_;
    std::deque<std::string> arrayNames_;
    // Sorted.
    std::vector<std::span<const Type>> unions_;
    std::map<std::vector<Type>, u32> unionNumbers_;
};

constexpr std::string_view objectName = "java/lang/Object";

} // namespace rebrew::verifier
