import assert from "node:assert/strict";
import { test } from "node:test";
import { returnMemory, takeMemory } from "../../web/host/vm_memory.ts";

function returnedMemory(limitMb: number, morePages = 0): WebAssembly.Memory {
  const memory = takeMemory(limitMb);
  memory.grow(morePages);
  new Uint8Array(memory.buffer).fill(0xff);
  returnMemory(memory, limitMb);
  return memory;
}

test("a memory that is used again is all zero, and goes to one VM only", () => {
  const used = returnedMemory(64);
  assert.equal(takeMemory(64), used);
  assert.ok(Buffer.from(used.buffer).equals(Buffer.alloc(used.buffer.byteLength)));
  assert.notEqual(takeMemory(64), used);
});

test("a memory that has grown, or has another limit, is not used again", () => {
  const grown = returnedMemory(64, 1);
  assert.notEqual(takeMemory(64), grown);
  returnedMemory(128);
  assert.throws(() => takeMemory(64).grow(33 * 16), RangeError);
});
