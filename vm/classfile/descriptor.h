// Names (JVMS 4.2) and descriptors (JVMS 4.3). Only the `isLegal` functions accept malformed text.
#pragma once

#include <string>
#include <string_view>

#include "support/types.h"

namespace rebrew {

inline constexpr u32 maxArrayDimensions = 255;
inline constexpr u32 maxArgumentSlots = 255;

// Before version 49, names had to be Java identifiers; since then almost any text will do.
enum class NameRules : u8 { Identifiers, Unqualified };

bool isLegalFieldName(std::string_view name, NameRules rules);
bool isLegalMethodName(std::string_view name, NameRules rules);
// A name in internal form, or the descriptor of an array.
bool isLegalClassName(std::string_view name, NameRules rules);
bool isLegalFieldDescriptor(std::string_view descriptor, NameRules rules);
bool isLegalMethodDescriptor(std::string_view descriptor, NameRules rules);

// The field descriptor (or "V") that `text` starts with.
inline std::string_view firstDescriptor(std::string_view text) {
    size_t last = 0;
    while (text[last] == '[') {
        last++;
    }
    if (text[last] == 'L') {
        last = text.find(';', last);
    }
    return {text.data(), last + 1};
}

// The stack slots that a value takes, by the first character of its descriptor.
constexpr u32 slotsOfDescriptor(char first) {
    if (first == 'V') {
        return 0;
    }
    return first == 'J' || first == 'D' ? 2 : 1;
}

// `for (std::string_view parameter : Parameters(methodDescriptor))` visits each parameter's descriptor.
class Parameters {
public:
    struct End {};

    explicit Parameters(std::string_view methodDescriptor) : rest_(methodDescriptor.substr(1)) { read(); }

    Parameters begin() const { return *this; }
    static End end() { return {}; }
    std::string_view operator*() const { return current_; }
    void operator++() { read(); }
    bool operator==(End /*end*/) const { return current_.empty(); }

    // What follows the parameters, once they have all been visited.
    std::string_view result() const { return rest_.substr(1); }

private:
    void read() {
        current_ = rest_[0] == ')' ? std::string_view() : firstDescriptor(rest_);
        rest_.remove_prefix(current_.size());
    }

    std::string_view rest_;
    std::string_view current_;
};

std::string_view returnDescriptor(std::string_view methodDescriptor);
// Not counting a receiver.
u32 parameterSlots(std::string_view methodDescriptor);

// The name that a Class constant would hold: "Ljava/lang/String;" gives "java/lang/String", and "[I" stays.
inline std::string_view classNameOfDescriptor(std::string_view descriptor) {
    return descriptor[0] == 'L' ? descriptor.substr(1, descriptor.size() - 2) : descriptor;
}

// As in source code: "[Ljava/lang/String;" gives "java.lang.String[]".
std::string sourceTypeName(std::string_view descriptor);
// "(I[J)V" gives "int, long[]".
std::string sourceParameterList(std::string_view methodDescriptor);

} // namespace rebrew
