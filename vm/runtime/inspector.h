#pragma once

#include "runtime/thread.h"

namespace rebrew {

// What the runtime tells whoever looks inside it. See inspection/.
class Inspector {
public:
    enum class Stage : u8 { Loaded, Linked, Initialized };

    virtual void classReached(Class& type, Stage stage) = 0;
    virtual void collectionStarting() = 0;
    virtual void collectionEnded(double pauseMillis) = 0;
    // Whether the class's methods are to have a Step before each bytecode. Such a run has no compiler.
    [[nodiscard]] virtual bool stepsThrough(const Class& type) const = 0;
    // Runs a Step.
    virtual Result<> step(Thread& thread) = 0;

protected:
    ~Inspector() = default;
};

// Null unless the host has asked to look.
inline Inspector* inspector = nullptr;

inline void reportClass(Class& type, Inspector::Stage stage) {
    if (inspector != nullptr) {
        inspector->classReached(type, stage);
    }
}

} // namespace rebrew
