#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

#include "support/types.h"

namespace rebrew {

// One argument of `concat`: text, a character or a whole number.
class TextPiece {
public:
    TextPiece(std::string_view text) : text_(text) {}
    TextPiece(const std::string& text) : text_(text) {}
    TextPiece(const char* text) : text_(text) {}
    TextPiece(const char& character) : text_(&character, 1) {}
    template <std::integral T>
    TextPiece(T number) : number_(static_cast<i64>(number)), isNumber_(true) {}

    void appendTo(std::string& out) const;

private:
    std::string_view text_;
    i64 number_ = 0;
    bool isNumber_ = false;
};

std::string join(std::initializer_list<TextPiece> pieces);

template <class... Pieces>
std::string concat(const Pieces&... pieces) {
    return join({TextPiece(pieces)...});
}

std::string replaceAll(std::string_view text, char from, char to);

// "java/lang/String" as "java.lang.String".
inline std::string dotted(std::string_view internalName) { return replaceAll(internalName, '/', '.'); }

// Reads UTF-8 in both its standard and its modified form (JVMS 4.4.7). A stray byte gives U+FFFD.
std::u16string decodeUtf8(std::string_view bytes);
std::string encodeModifiedUtf8(std::u16string_view text);
// Standard UTF-8, for text that leaves the VM. A lone surrogate gives '?', as in String.getBytes.
std::string encodeUtf8(std::u16string_view text);

} // namespace rebrew
