#pragma once

#include "code/code.h"

namespace rebrew {

// Whether every path leaves as many monitors as it has entered, and never more, as all that compilers write does.
bool balancesMonitors(const ConstantPool& pool, const Code& code);

} // namespace rebrew
