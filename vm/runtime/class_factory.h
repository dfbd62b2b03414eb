// Builds Class structures and lays out their objects. Whether a class may exist is loading.h's business.
#pragma once

#include "runtime/loader.h"

namespace rebrew {

Class* createClass(std::unique_ptr<ClassFile> file, std::string name, Loader& loader, ClassGroup& group, Class* super,
                   std::vector<Class*> interfaces);
Class* createArrayClass(Class* component);
Class* createPrimitiveClass(BasicType type, std::string_view name);
void destroyClass(Class* type);

// About how much memory a class takes outside the heap, and how much all may take before OutOfMemoryError.
size_t classBytesFor(const ClassFile& file);
u64 classBytesLimit();

} // namespace rebrew
