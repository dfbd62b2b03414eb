import assert from "node:assert/strict";
import { test } from "node:test";
import type { VmModule } from "rebrew-vm";
import { putImage, takeImage } from "../../web/host/memory_image.ts";

/** Stretches of zeros, of noise, and of words at and around the bounds between the sparse form's kinds. */
function usedMemory(fresh: Uint8Array, seed: number): Uint8Array {
  const random = (bound: number) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
  const words = new Uint32Array(fresh.slice().buffer);
  for (let index = 0; index < words.length; index += random(2) * random(20_000)) {
    const isNoise = random(4) === 0;
    for (let count = random(400); count >= 0; count--, index += isNoise ? 1 : 1 + random(2) * random(40)) {
      const bounds = [0, 2 ** 16, 2 ** 26, index * 4, (index + 8192) * 4, words[index - 1], words[index - 1] - 256];
      words[index] = isNoise ? random(2 ** 32) : bounds[random(bounds.length)] + random(2) * (random(17) - 8);
    }
  }
  return new Uint8Array(words.buffer);
}

for (const isSmall of [false, true]) {
  test(`a ${isSmall ? "small" : "plain"} image gives back the memory that it was taken from`, () => {
    for (let seed = 1; seed <= 10; seed++) {
      const fresh = new Uint8Array(1 << 20).fill(7, 0, 1 << 16);
      const memory = usedMemory(fresh, seed);
      const instance = { HEAPU8: fresh, growMemory: () => true };
      putImage(instance as unknown as VmModule, takeImage(memory, fresh, isSmall));
      assert.ok(Buffer.from(instance.HEAPU8).equals(memory), `seed ${seed}`);
    }
  });
}
