// The imports of wasm_engine.cpp. web/host/instance.ts supplies `code`.
addToLibrary({
  code_install: (module, length, places, count) => Module.code.install(module, length, places, count),
  code_release: (table, slot) => Module.code.release(table, slot),
  code_release_all: () => Module.code.releaseAll(),
  code_first_slot: () => Module.code.firstSlot(),
});
