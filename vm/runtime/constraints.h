// Loader constraints (JVMS 5.3.4). The verifier compares types by name, which is safe only while the
// loaders on both sides of a field, a call or an override mean the same class by each name in its descriptor.
// A violation is a LinkageError.
#pragma once

#include "runtime/loader.h"
#include "runtime/thread.h"

namespace rebrew {

// For a member that `from` refers to.
Result<> constrainUse(Thread& thread, Class* from, const Member& member);
// For the methods that a class overrides or implements. Its supertypes are linked.
Result<> constrainOverrides(Thread& thread, Class* type);
// Before `loader` first gives the class of this name that `definer` defines.
Result<> satisfyConstraint(Thread& thread, Loader& loader, std::string_view name, Loader& definer);
// For a loader that is being unloaded.
void leaveConstraints(Loader& loader);

} // namespace rebrew
