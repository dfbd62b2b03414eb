// The imports that Emscripten's runtime brings. They trust their arguments, and hostile code may call any of them.

const longestDiagnostic = 1000;
const mostVectors = 16;

export interface RuntimeHost {
  memory(): Uint8Array;
  /** Text from the C library, which the VM uses only to say why it is about to crash. */
  diagnostic(text: string): void;
  /** The memory could not grow. */
  memoryRefused(): void;
}

/** Changes `imports` in place. Returns what to call once the module's bindings are registered. */
export function confineRuntime(imports: WebAssembly.Imports, host: RuntimeHost): () => void {
  const { env, wasi_snapshot_preview1: system } = imports as Record<string, Record<string, CallableFunction>>;
  let isRegistered = false;
  // These define JavaScript classes and properties under names that come from linear memory.
  for (const [name, register] of Object.entries(env).filter(([name]) => name.startsWith("_embind_"))) {
    env[name] = (...values: unknown[]) => {
      if (isRegistered) {
        throw new Error(`${name} was called after start-up`);
      }
      return register(...values);
    };
  }
  const grow = env.emscripten_resize_heap;
  env.emscripten_resize_heap = (bytes: number) => grow(bytes) || host.memoryRefused();
  // Emscripten's own would buffer a line of any length.
  system.fd_write = (_stream: number, vectors: number, count: number, written: number) => {
    const memory = host.memory();
    const words = new DataView(memory.buffer);
    let total = 0;
    for (let index = 0; index < Math.min(count, mostVectors); index++) {
      const [start, length] = [0, 4].map((field) => words.getUint32(vectors + index * 8 + field, true));
      host.diagnostic(new TextDecoder().decode(memory.subarray(start, start + Math.min(length, longestDiagnostic))));
      total += length;
    }
    words.setUint32(written, total, true);
    return 0;
  };
  return () => {
    isRegistered = true;
  };
}
