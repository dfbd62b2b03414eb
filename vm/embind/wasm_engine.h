#pragma once

#include "jit/engine.h"

namespace rebrew {

// The host's WebAssembly engine, through the imports that web/host/compiled_code.ts supplies.
class WasmEngine final : public jit::Engine {
public:
    bool install(std::span<const u8> module, std::span<const Place> places) override;
    void release(Place place) override;
    void releaseAll() override;
    u32 firstVmSlot() override;
};

} // namespace rebrew
