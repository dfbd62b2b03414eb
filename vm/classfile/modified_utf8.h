// Modified UTF-8 (JVMS 4.4.7): each UTF-16 unit is encoded alone, and NUL takes two bytes.
#pragma once

#include <string>
#include <string_view>

namespace rebrew {

// Class files before version 48 may spend more bytes on a character than it needs.
bool isLegalModifiedUtf8(std::string_view text, bool allowOverlong);

bool isAscii(std::string_view text);

// A byte that starts no complete sequence stands for itself.
std::u16string decodeModifiedUtf8(std::string_view text);

void appendModifiedUtf8(std::string& text, char16_t unit);

} // namespace rebrew
