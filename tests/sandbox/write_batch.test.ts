import assert from "node:assert/strict";
import { test } from "node:test";
import { WriteBatch } from "../../web/host/write_batch.ts";

test("a slice's first writes go at once, and a flood in order by its end", async () => {
  const sent: [string, number[]][] = [];
  const batch = new WriteBatch<string>((target, parts) => sent.push([target, parts.map(([byte]) => byte)]));
  for (let byte = 0; byte < 16; byte++) batch.add("out", Uint8Array.of(byte));
  assert.equal(sent.splice(0).length, 16);
  for (const [byte, target] of ["out", "out", "err", "out", "out"].entries()) batch.add(target, Uint8Array.of(byte));
  await null;
  batch.add("out", Uint8Array.of(5));
  assert.deepEqual(sent, [
    ["out", [0, 1]],
    ["err", [2]],
    ["out", [3, 4]],
    ["out", [5]],
  ]);
});
