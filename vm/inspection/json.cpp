#include "inspection/json.h"

namespace rebrew {

Json& Json::key(std::string_view name) { return put(concat('"', name, "\":")); }

Json& Json::value(std::u16string_view text) {
    put("\"");
    for (const char16_t unit : text) {
        if (unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\') {
            text_ += static_cast<char>(unit);
            continue;
        }
        text_ += "\\u";
        for (int shift = 12; shift >= 0; shift -= 4) {
            text_ += "0123456789abcdef"[(unit >> shift) & 0xF];
        }
    }
    return close('"');
}

Json& Json::put(std::string_view token) {
    if (!text_.empty() && !std::string_view("{[:").contains(text_.back())) {
        text_ += ',';
    }
    text_ += token;
    return *this;
}

Json& Json::close(char bracket) {
    text_ += bracket;
    return *this;
}

} // namespace rebrew
