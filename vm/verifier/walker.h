// Takes a frame through instructions, and offers it to every place that they can lead to.
#pragma once

#include "verifier/rules.h"

namespace rebrew::verifier {

enum class Edge : u8 { Branch, Handler, FallThrough };

class Walker {
protected:
    Walker(Proof& proof, ClassHierarchy& hierarchy, const MethodInfo& method);
    ~Walker() = default;

    // To be called whenever `frame_` is replaced.
    void noteNewLocals() { localsVersion_++; }
    // Leaves in `frame_` what the next instruction would see.
    void step(const Bytecode& bytecode);
    virtual void flowTo(u32 offset, Edge edge) = 0;

    Proof& proof_;
    const MethodInfo& method_;
    Structure structure_;
    Frame frame_;

private:
    void flowToHandlers(u32 offset);

    Rules rules_;
    // A handler need not see the same variables twice.
    u32 localsVersion_ = 1;
    std::vector<u32> versionsSeenByHandlers_;
    std::vector<Type> handlerStack_;
};

// JVMS 4.10.1
void checkTypes(Proof& proof, ClassHierarchy& hierarchy, const MethodInfo& method);
// JVMS 4.10.2
void inferTypes(Proof& proof, ClassHierarchy& hierarchy, const MethodInfo& method);

} // namespace rebrew::verifier
