#pragma once

#include "runtime/class.h"

namespace rebrew {

// Loaded classes in the form that downloads best. What parsing gave is dropped, and their bytes become class streams.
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
    std::vector<u8> streams_;
};

} // namespace rebrew
