#pragma once

#include <string>

#include "support/text.h"

namespace rebrew {

// Writes JSON, and puts in the commas.
class Json {
public:
    Json& key(std::string_view name);
    // From UTF-8, standard or modified.
    Json& value(std::string_view text) { return value(decodeUtf8(text)); }
    Json& value(std::u16string_view text);
    template <std::integral T>
    Json& value(T number) {
        if constexpr (std::same_as<T, bool>) {
            return put(number ? "true" : "false");
        } else {
            return put(concat(static_cast<i64>(number)));
        }
    }
    template <class T>
    Json& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    template <class Body>
    Json& object(Body body) {
        put("{");
        body();
        return close('}');
    }
    // A field that holds an array, for which `write` is called with each item.
    template <class Items, class Write>
    Json& array(std::string_view name, Items&& items, Write write) {
        key(name).put("[");
        for (const auto& item : std::forward<Items>(items)) {
            write(item);
        }
        return close(']');
    }
    // The same, where `write` gives the fields of an object.
    template <class Items, class Write>
    Json& objects(std::string_view name, Items&& items, Write write) {
        return array(name, std::forward<Items>(items), [&](const auto& item) { object([&] { write(item); }); });
    }

    // Adds a value that is JSON already.
    Json& put(std::string_view token);

    std::string take() { return std::move(text_); }

private:
    Json& close(char bracket);

    std::string text_;
};

} // namespace rebrew
