// A memory image is the state of a VM between two slices: the words in which its linear memory differs from that of a
// new instance. In little-endian 32-bit words: the memory's size, the count of runs, the address and length of each, and
// then their bytes. The words that no run holds follow, in the form of sparse_words.ts.

import type { VmModule } from "rebrew-vm";
import { joined } from "../../sandbox/gate/parts.ts";
import { fromSparseForm, suitsSparseForm, toSparseForm } from "./sparse_words.ts";

/** A shorter gap between two runs is not worth a run of its own. */
const leastGapWords = 64;
/** Each stretch of so many words goes into a run, or none of it does. */
const blockWords = 128;

/** Text, packed classes and pixels are such, and objects and the VM's own structures are not. */
function isMostlyBytes(block: Uint32Array): boolean {
  return block.filter(suitsSparseForm).length < block.length / 2;
}

/**
 * @param fresh the memory of an instance that has run nothing
 * @param isSmall whether to make it deflate better, and take longer to put back
 */
export function takeImage(memory: Uint8Array, fresh: Uint8Array, isSmall: boolean): Uint8Array {
  const words = new Uint32Array(memory.buffer, 0, memory.length / 4);
  const freshWords = new Uint32Array(fresh.buffer);
  const runs: { start: number; end: number }[] = [];
  const scattered: number[] = [];
  let isInRun = true;
  for (let index = 0; index < words.length; index++) {
    if (isSmall && index % blockWords === 0) {
      isInRun = isMostlyBytes(words.subarray(index, index + blockWords));
    }
    if (words[index] !== (index < freshWords.length ? freshWords[index] : 0)) {
      const last = runs.at(-1);
      if (!isInRun) {
        scattered.push(index);
      } else if (last && index - last.end < leastGapWords) {
        last.end = index + 1;
      } else {
        runs.push({ start: index, end: index + 1 });
      }
    }
  }
  const header = [memory.length, runs.length, ...runs.flatMap(({ start, end }) => [start * 4, (end - start) * 4])];
  return joined([
    new Uint8Array(Uint32Array.from(header).buffer),
    ...runs.map(({ start, end }) => memory.subarray(start * 4, end * 4)),
    toSparseForm(words, scattered),
  ]);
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
  fromSparseForm(image.subarray(next), new Int32Array(memory.buffer));
}
