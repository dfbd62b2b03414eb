#pragma once

#include "runtime/class.h"

namespace rebrew {

// Makes a java.lang.invoke.MemberName stand for the method. Its name and type are filled in on demand.
void initializeMemberName(Object* memberName, Method& method);

} // namespace rebrew
