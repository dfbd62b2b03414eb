#pragma once

#include "runtime/class.h"

namespace rebrew {

struct NativeBinding {
    std::string_view name;
    // Needed only where overloads differ in nothing but their reference types.
    std::string_view descriptor;
    // A letter for each parameter, the receiver too, and then the result. Any reference is 'L'.
    std::string_view shape;
    NativeFunction function;
};

// Registers the natives of one class of the library, by being defined. A class may have several.
class NativeClass {
public:
    NativeClass(std::string_view className, std::initializer_list<NativeBinding> bindings);
};

// Gives a privileged class's methods the functions that are registered for them.
void bindNatives(Class& type);

} // namespace rebrew
