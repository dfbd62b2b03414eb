// Access control (JVMS 5.4.4). Each check throws IllegalAccessError.
#pragma once

#include "runtime/thread.h"

namespace rebrew {

struct Module;

bool canAccessClass(Class* from, Class* type);
Result<> checkClassAccess(Thread& thread, Class* from, Class* type);
// Why modules keep a public class from `from`.
std::string describeModuleRefusal(Class* from, Class* type);
// `named` is the class through which the member was found.
Result<bool> canAccessMember(Thread& thread, Class* from, Class* named, const Member& member);

// A class whose claim to a nest does not hold is its own host.
Result<Class*> nestHostOf(Thread& thread, Class* type);

// What to add when a private member is refused: why either class is not in the nest that it claims. Often nothing.
std::string describeNestFaults(Class* from, const Member& member);

// As HotSpot's messages have it: "A and B are in unnamed module of loader 'app'".
std::string describeOrigins(Class* first, Class* second);
// "A is in unnamed module of loader 'mine' @1f, parent loader 'app'".
std::string describeLineage(std::string_view className, const Module& module);

} // namespace rebrew
