#pragma once

#include "verifier/structure.h"

namespace rebrew::verifier {

struct StackMap {
    u32 offset;
    Frame frame;
};

// The frames of the method's StackMapTable (JVMS 4.7.4), in full and in order. `entry` is the implicit first.
std::vector<StackMap> readStackMaps(Proof& proof, const MethodInfo& method, const Structure& structure,
                                    const Frame& entry);

// The cost of keeping a frame, here and then in the method's liveness.
size_t stepsToKeep(const Frame& frame, const MethodInfo& method);

} // namespace rebrew::verifier
