// A memory image is the state of a VM between two slices: the runs of bytes in which its linear memory differs from
// that of a new instance. In little-endian 32-bit words: the memory's size, the count of runs, the address and length
// of each, and then their bytes.

import type { VmModule } from "rebrew-vm";

/** A shorter gap between two runs is not worth a run of its own. */
const leastGapWords = 64;

/** `fresh` is the memory of an instance that has run nothing. */
export function takeImage(memory: Uint8Array, fresh: Uint8Array): Uint8Array {
  const words = new Uint32Array(memory.buffer, 0, memory.length / 4);
  const freshWords = new Uint32Array(fresh.buffer);
  const runs: { start: number; end: number }[] = [];
  for (let index = 0; index < words.length; index++) {
    if (words[index] !== (index < freshWords.length ? freshWords[index] : 0)) {
      const last = runs.at(-1);
      if (last && index - last.end < leastGapWords) {
        last.end = index + 1;
      } else {
        runs.push({ start: index, end: index + 1 });
      }
    }
  }
  const header = [memory.length, runs.length, ...runs.flatMap(({ start, end }) => [start * 4, (end - start) * 4])];
  const image = new Uint32Array(runs.reduce((size, { start, end }) => size + end - start, header.length));
  image.set(header);
  let next = header.length;
  for (const { start, end } of runs) {
    image.set(words.subarray(start, end), next);
    next += end - start;
  }
  return new Uint8Array(image.buffer);
}

/** Gives the instance's memory, grown to at least this size. */
export function reserveMemory(instance: VmModule, size: number): Uint8Array {
  if (!instance.growMemory(size)) {
    throw new RangeError("Could not start: the host has no memory left for the VM");
  }
  return instance.HEAPU8;
}

/** `instance` must have run nothing. */
export function putImage(instance: VmModule, image: Uint8Array): void {
  const header = new DataView(image.buffer, image.byteOffset);
  const word = (index: number) => header.getUint32(index * 4, true);
  const memory = reserveMemory(instance, word(0));
  const headerWords = 2 + 2 * word(1);
  let next = headerWords * 4;
  for (let index = 2; index < headerWords; index += 2) {
    const length = word(index + 1);
    memory.set(image.subarray(next, next + length), word(index));
    next += length;
  }
}
