#pragma once

#include "runtime/thread.h"

namespace rebrew {

// JVMS 5.4.1. It loads the classes that it needs, and initialises none. Privileged classes pass unchecked.
Result<> verifyClass(Thread& thread, Class* type);

} // namespace rebrew
