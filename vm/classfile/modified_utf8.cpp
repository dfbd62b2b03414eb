#include "classfile/modified_utf8.h"

#include <cstdint>

namespace rebrew {
namespace {

struct Sequence {
    char16_t unit;
    uint8_t length;
};

Sequence sequenceAt(std::string_view text, size_t index) {
    const auto byte = [&](size_t ahead) -> unsigned {
        return index + ahead < text.size() ? static_cast<uint8_t>(text[index + ahead]) : 0;
    };
    const auto continues = [&](size_t ahead) { return (byte(ahead) & 0xC0) == 0x80; };
    if ((byte(0) & 0xE0) == 0xC0 && continues(1)) {
        return {static_cast<char16_t>((byte(0) & 0x1F) << 6 | (byte(1) & 0x3F)), 2};
    }
    if ((byte(0) & 0xF0) == 0xE0 && continues(1) && continues(2)) {
        return {static_cast<char16_t>((byte(0) & 0x0F) << 12 | (byte(1) & 0x3F) << 6 | (byte(2) & 0x3F)), 3};
    }
    return {static_cast<char16_t>(byte(0)), 1};
}

uint8_t encodedLength(char16_t unit) {
    if (unit >= 0x800) {
        return 3;
    }
    return unit == 0 || unit >= 0x80 ? 2 : 1;
}

} // namespace

bool isAscii(std::string_view text) {
    uint8_t bits = 0;
    for (const char character : text) {
        bits |= static_cast<uint8_t>(character);
    }
    return bits < 0x80;
}

bool isLegalModifiedUtf8(std::string_view text, bool allowOverlong) {
    if (isAscii(text)) {
        return !text.contains('\0');
    }
    for (size_t index = 0; index < text.size();) {
        const auto [unit, length] = sequenceAt(text, index);
        if (length < encodedLength(unit) || (length > encodedLength(unit) && !allowOverlong)) {
            return false;
        }
        index += length;
    }
    return true;
}

std::u16string decodeModifiedUtf8(std::string_view text) {
    std::u16string units;
    units.reserve(text.size());
    for (size_t index = 0; index < text.size();) {
        const auto [unit, length] = sequenceAt(text, index);
        units.push_back(unit);
        index += length;
    }
    return units;
}

void appendModifiedUtf8(std::string& text, char16_t unit) {
    const uint8_t length = encodedLength(unit);
    if (length == 1) {
        text.push_back(static_cast<char>(unit));
        return;
    }
    if (length == 2) {
        text.push_back(static_cast<char>(0xC0 | unit >> 6));
    } else {
        text.push_back(static_cast<char>(0xE0 | unit >> 12));
        text.push_back(static_cast<char>(0x80 | (unit >> 6 & 0x3F)));
    }
    text.push_back(static_cast<char>(0x80 | (unit & 0x3F)));
}

} // namespace rebrew
