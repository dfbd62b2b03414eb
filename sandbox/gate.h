#pragma once

#include "sandbox/volume.h"

namespace rebrew {

// What the VM can ask the host for by name.
enum class Topic : int32_t { Http, Message, TimeZone, Environment, Plugin };

// Pixels that travel with a message: `height` rows of `width`, each `scan` pixels after the one before.
struct PixelRectangle {
    const int32_t* first = nullptr;
    int32_t scan = 0;
    int32_t width = 0;
    int32_t height = 0;
};

// The VM's only way out. In Wasm each function is one import, which sandbox/gate/gate.ts checks against a policy
// that the VM cannot see. As a volume it holds the host's mounted files; handles 0 to 2 are the standard streams.
class Gate : public Volume {
public:
    // Gives a handle from which to read the answer.
    virtual Outcome request(Topic topic, std::span<const uint8_t> bytes) = 0;
    virtual Outcome post(int32_t kind, std::span<const uint8_t> bytes, const PixelRectangle& pixels) = 0;
    // Fills some or all of `target` with secure random bytes, and gives their count.
    virtual Outcome random(std::span<uint8_t> target) = 0;
    // Adds to the run's list of denials one that was decided inside the VM.
    virtual void deny(int32_t action, std::string_view target) = 0;
};

} // namespace rebrew
