// The imports of wasm_gate.cpp. web/host/instance.ts supplies `gate` and `library`.
addToLibrary({
  gate_open: (path, length, flags, mode) => Module.gate.open(path, length, flags, mode),
  gate_status: (path, length, followLinks, result) => Module.gate.status(path, length, followLinks, result),
  gate_change: (path, length, change, first, second) => Module.gate.change(path, length, change, first, second),
  gate_rename: (path, length, target, targetLength) => Module.gate.rename(path, length, target, targetLength),
  gate_read: (handle, target, length, position) => Module.gate.read(handle, target, length, position),
  gate_write: (handle, source, length, position) => Module.gate.write(handle, source, length, position),
  gate_resize: (handle, size) => Module.gate.resize(handle, size),
  gate_sync: (handle) => Module.gate.sync(handle),
  gate_describe: (handle, result) => Module.gate.describe(handle, result),
  gate_close: (handle) => Module.gate.close(handle),
  gate_request: (topic, bytes, length) => Module.gate.request(topic, bytes, length),
  gate_post: (kind, bytes, length, pixels, scan, width, height) =>
    Module.gate.post(kind, bytes, length, pixels, scan, width, height),
  gate_random: (target, length) => Module.gate.random(target, length),
  gate_deny: (action, target, length) => Module.gate.deny(action, target, length),
  library_fetch: (name, length, blocks, size) => Module.library.fetch(name, length, blocks, size),
  library_take: (target) => Module.library.take(target),
});
