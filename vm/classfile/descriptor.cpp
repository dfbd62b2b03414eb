#include "classfile/descriptor.h"

#include "support/text.h"

namespace rebrew {
namespace {

// Characters beyond ASCII are all taken for letters: they mean nothing to the VM.
bool isIdentifierCharacter(char character, bool isFirst) {
    const auto code = static_cast<u8>(character);
    const bool isLetter = (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
    const bool isDigit = code >= '0' && code <= '9';
    return isLetter || code == '_' || code == '$' || code >= 0x80 || (isDigit && !isFirst);
}

bool isLegalCharacter(char character, bool isFirst, NameRules rules) {
    if (rules == NameRules::Identifiers) {
        return isIdentifierCharacter(character, isFirst);
    }
    return character != '.' && character != ';' && character != '[' && character != '/';
}

bool isLegalInternalName(std::string_view name, NameRules rules) {
    for (size_t index = 0; index < name.size(); index++) {
        if (name[index] != '/') {
            if (!isLegalCharacter(name[index], index == 0, rules)) {
                return false;
            }
        } else if (index > 0 && name[index - 1] == '/') {
            return false;
        }
    }
    return !name.empty() && (rules == NameRules::Identifiers || (name.front() != '/' && name.back() != '/'));
}

// Removes one field descriptor from the front of `text`, if one is there.
bool skipFieldDescriptor(std::string_view& text, NameRules rules) {
    const size_t dimensions = text.find_first_not_of('[');
    if (dimensions > maxArrayDimensions) {
        return false;
    }
    text.remove_prefix(dimensions);
    if (text[0] != 'L') {
        const bool isPrimitive = std::string_view("BCDFIJSZ").contains(text[0]);
        text.remove_prefix(1);
        return isPrimitive;
    }
    const size_t end = text.find(';');
    if (end == std::string_view::npos || !isLegalInternalName(text.substr(1, end - 1), rules)) {
        return false;
    }
    text.remove_prefix(end + 1);
    return true;
}

std::string_view primitiveName(char descriptor) {
    static constexpr std::string_view names[] = {"byte", "char",  "double",  "float", "int",
                                                 "long", "short", "boolean", "void"};
    return names[std::string_view("BCDFIJSZV").find(descriptor)];
}

} // namespace

bool isLegalFieldName(std::string_view name, NameRules rules) {
    for (size_t index = 0; index < name.size(); index++) {
        if (!isLegalCharacter(name[index], index == 0, rules)) {
            return false;
        }
    }
    return !name.empty();
}

bool isLegalMethodName(std::string_view name, NameRules rules) {
    if (name.contains('<') || name.contains('>')) {
        return name == "<init>" || name == "<clinit>";
    }
    return isLegalFieldName(name, rules);
}

bool isLegalClassName(std::string_view name, NameRules rules) {
    return name.starts_with('[') ? isLegalFieldDescriptor(name, rules) : isLegalInternalName(name, rules);
}

bool isLegalFieldDescriptor(std::string_view descriptor, NameRules rules) {
    return skipFieldDescriptor(descriptor, rules) && descriptor.empty();
}

bool isLegalMethodDescriptor(std::string_view descriptor, NameRules rules) {
    if (!descriptor.starts_with('(')) {
        return false;
    }
    descriptor.remove_prefix(1);
    while (!descriptor.starts_with(')')) {
        if (!skipFieldDescriptor(descriptor, rules)) {
            return false;
        }
    }
    descriptor.remove_prefix(1);
    return descriptor == "V" || isLegalFieldDescriptor(descriptor, rules);
}

// A class name may hold ')', so the parameters have to be walked.
std::string_view returnDescriptor(std::string_view methodDescriptor) {
    Parameters parameters(methodDescriptor);
    while (parameters != Parameters::end()) {
        ++parameters;
    }
    return parameters.result();
}

u32 parameterSlots(std::string_view methodDescriptor) {
    u32 slots = 0;
    for (const std::string_view parameter : Parameters(methodDescriptor)) {
        slots += slotsOfDescriptor(parameter[0]);
    }
    return slots;
}

std::string sourceTypeName(std::string_view descriptor) {
    const size_t dimensions = descriptor.find_first_not_of('[');
    descriptor.remove_prefix(dimensions);
    std::string name =
        descriptor[0] == 'L' ? dotted(classNameOfDescriptor(descriptor)) : std::string(primitiveName(descriptor[0]));
    for (size_t count = 0; count < dimensions; count++) {
        name += "[]";
    }
    return name;
}

std::string sourceParameterList(std::string_view methodDescriptor) {
    std::string list;
    for (const std::string_view parameter : Parameters(methodDescriptor)) {
        list += list.empty() ? "" : ", ";
        list += sourceTypeName(parameter);
    }
    return list;
}

} // namespace rebrew
