#include "embind/wasm_engine.h"

extern "C" {
int32_t code_install(const uint8_t* module, size_t length, const rebrew::jit::Engine::Place* places, size_t count);
void code_release(rebrew::jit::Engine::Table table, uint32_t slot);
void code_release_all();
uint32_t code_first_slot();
}

namespace rebrew {

bool WasmEngine::install(std::span<const u8> module, std::span<const Place> places) {
    return code_install(module.data(), module.size(), places.data(), places.size()) != 0;
}

void WasmEngine::release(Place place) { code_release(place.table, place.slot); }

void WasmEngine::releaseAll() { code_release_all(); }

u32 WasmEngine::firstVmSlot() { return code_first_slot(); }

} // namespace rebrew
