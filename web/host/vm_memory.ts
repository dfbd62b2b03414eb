// A new Wasm memory costs a short run more than its own work does: a fault for each page that it touches, and a full
// collection of the JavaScript heap. So a thread's next VM gets the memory of its last, with every byte zeroed.

const pageBytes = 2 ** 16;
const pagesInMegabyte = 16;
/** Enough for a small program. A memory that has grown is not used again, so its size tells nothing of an earlier VM. */
const firstPages = 32 * pagesInMegabyte;

/** Held weakly, as there may be no next VM. */
let spare: { memory: WeakRef<WebAssembly.Memory>; limitMb: number } | undefined;

/** One that cannot be told from a new one. */
export function takeMemory(limitMb: number): WebAssembly.Memory {
  const memory = spare?.limitMb === limitMb ? spare.memory.deref() : undefined;
  if (!memory) {
    return new WebAssembly.Memory({ initial: firstPages, maximum: Math.floor(limitMb * pagesInMegabyte) });
  }
  spare = undefined;
  new Uint8Array(memory.buffer).fill(0);
  return memory;
}

/** The instance that had it must never be entered again. */
export function returnMemory(memory: WebAssembly.Memory, limitMb: number): void {
  if (memory.buffer.byteLength === firstPages * pageBytes) {
    spare = { memory: new WeakRef(memory), limitMb };
  }
}
