#include "support/text.h"

#include <algorithm>
#include <bit>

namespace rebrew {
namespace {

constexpr u32 firstSupplementary = 0x10000;

bool isHighSurrogate(u32 unit) { return (unit & 0xFC00) == 0xD800; }
bool isLowSurrogate(u32 unit) { return (unit & 0xFC00) == 0xDC00; }

void appendSequence(std::string& out, u32 codePoint) {
    const int trailing = 1 + static_cast<int>(codePoint >= 0x800) + static_cast<int>(codePoint >= firstSupplementary);
    out += static_cast<char>((0xFF80 >> trailing) | (codePoint >> (6 * trailing)));
    for (int index = trailing - 1; index >= 0; index--) {
        out += static_cast<char>(0x80 | ((codePoint >> (6 * index)) & 0x3F));
    }
}

} // namespace

void TextPiece::appendTo(std::string& out) const {
    if (isNumber_) {
        out += std::to_string(number_);
    } else {
        out += text_;
    }
}

std::string join(std::initializer_list<TextPiece> pieces) {
    std::string out;
    for (const TextPiece& piece : pieces) {
        piece.appendTo(out);
    }
    return out;
}

std::string replaceAll(std::string_view text, char from, char to) {
    std::string out(text);
    std::ranges::replace(out, from, to);
    return out;
}

std::u16string decodeUtf8(std::string_view bytes) {
    std::u16string out;
    out.reserve(bytes.size());
    for (size_t at = 0; at < bytes.size();) {
        const auto lead = static_cast<u8>(bytes[at++]);
        const int length = std::countl_one(lead);
        u32 codePoint = lead & (0x7F >> length);
        int read = 1;
        for (; read < length && at < bytes.size() && (bytes[at] & 0xC0) == 0x80; read++) {
            codePoint = (codePoint << 6) | (bytes[at++] & 0x3F);
        }
        if (length == 1 || length > 4 || read < length || codePoint > 0x10FFFF) {
            out += u'\uFFFD';
        } else if (codePoint >= firstSupplementary) {
            out += static_cast<char16_t>(0xD800 + ((codePoint - firstSupplementary) >> 10));
            out += static_cast<char16_t>(0xDC00 + (codePoint & 0x3FF));
        } else {
            out += static_cast<char16_t>(codePoint);
        }
    }
    return out;
}

std::string encodeModifiedUtf8(std::u16string_view text) {
    std::string out;
    out.reserve(text.size());
    for (const char16_t unit : text) {
        if (unit != 0 && unit < 0x80) {
            out += static_cast<char>(unit);
        } else {
            appendSequence(out, unit);
        }
    }
    return out;
}

std::string encodeUtf8(std::u16string_view text) {
    std::string out;
    out.reserve(text.size());
    for (size_t at = 0; at < text.size(); at++) {
        const u32 unit = text[at];
        if (unit < 0x80) {
            out += static_cast<char>(unit);
        } else if (isHighSurrogate(unit) && at + 1 < text.size() && isLowSurrogate(text[at + 1])) {
            appendSequence(out, firstSupplementary + ((unit & 0x3FF) << 10) + (text[++at] & 0x3FF));
        } else if (isHighSurrogate(unit) || isLowSurrogate(unit)) {
            out += '?';
        } else {
            appendSequence(out, unit);
        }
    }
    return out;
}

} // namespace rebrew
