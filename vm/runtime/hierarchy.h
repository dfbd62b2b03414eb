// Whether a class may have the supertypes that it names. `candidate` has only the name, loader, package and flags of
// the class to be.
#pragma once

#include <span>

#include "runtime/thread.h"

namespace rebrew {

// JVMS 5.3.5, steps 3 and 4.
Result<> checkSupertype(Thread& thread, Class& candidate, Class* type, bool asInterface);
Result<> checkFinalMethods(Thread& thread, const Class& candidate, const ClassFile& file, Class* super);
// Linking and initialising recurse through supertypes. HotSpot, too, answers a deep enough hierarchy with an error.
Result<> checkHierarchySize(Thread& thread, const Class& candidate, Class* super, std::span<Class* const> interfaces);

// "class", "abstract class" or "interface", for messages.
const char* kindOfClass(const Class* type);

} // namespace rebrew
