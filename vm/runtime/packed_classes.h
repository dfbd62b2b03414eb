#pragma once

#include <optional>

#include "classfile/class_streams.h"
#include "runtime/class.h"

namespace rebrew {

// Loaded classes in the form that downloads best. What parsing gave is dropped, and their bytes become ClassStreams.
// Every Class, Method and Field keeps its address, and so do the bytes, which names point into.
class PackedClasses {
public:
    // Takes the library's classes from the list. None of them can be used until `unpack`.
    void pack(std::span<Class* const> classes);
    void unpack();

private:
    struct Entry {
        Class* type;
        // Zeroed.
        std::vector<u8> bytes;
    };

    std::vector<std::span<u8>> files();

    std::vector<Entry> entries_;
    std::optional<ClassStreams> streams_;
};

} // namespace rebrew
