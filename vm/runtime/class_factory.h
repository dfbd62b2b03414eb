// Builds Class structures and lays out their objects. Whether a class may exist is loading.h's business.
#pragma once

#include "runtime/loader.h"

namespace rebrew {

Class* createClass(std::unique_ptr<ClassFile> file, std::string name, Loader& loader, ClassGroup& group, Class* super,
                   std::vector<Class*> interfaces);
Class* createArrayClass(Class* component);
Class* createPrimitiveClass(BasicType type, std::string_view name);
void destroyClass(Class* type);

} // namespace rebrew
