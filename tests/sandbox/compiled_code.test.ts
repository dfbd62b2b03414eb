// What the host makes of modules that a corrupted VM could hand it in the compiler's name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CompiledCode } from "../../web/host/compiled_code.ts";

const sized = (bytes: number[]) => [(bytes.length & 0x7f) | 0x80, bytes.length >> 7, ...bytes];
const section = (id: number, ...bytes: number[]) => [id, ...sized(bytes)];
const name = (text: string) => sized([...Buffer.from(text)]);

const plainType = section(1, 1, 0x60, 0, 0);
const importing = (module: string, field: string) => section(2, 1, ...name(module), ...name(field), 0, 0);

/** A module that exports one empty function. `others` stand where a memory or a table would. */
function moduleWith({ types = plainType, imports = [] as number[], others = [] as number[] }): number[] {
  const header = [0, ...Buffer.from("asm"), 1, 0, 0, 0];
  const [functions, exports, code] = [section(3, 1, 0), section(7, 1, ...name("0"), 0, 0), section(10, 1, 2, 0, 0x0b)];
  return [...header, ...types, ...imports, ...functions, ...others, ...exports, ...code];
}

function newHost(memoryMb: number) {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const code = new CompiledCode(memoryMb);
  code.attach(memory, new WebAssembly.Table({ element: "anyfunc", initial: 1 }));
  const install = (bytes: number[], slot = 0) => {
    assert.ok(WebAssembly.validate(Uint8Array.from(bytes)));
    new Uint32Array(memory.buffer).set([1, slot]);
    new Uint8Array(memory.buffer).set(bytes, 8);
    return code.install(8, bytes.length, 0, 1);
  };
  return { code, install };
}

test("a module may define only functions of numbers, and import only the VM's own", () => {
  const { install } = newHost(64);
  assert.equal(install(moduleWith({})), true);
  const refused = {
    table: { others: section(4, 1, 0x70, 0, 1) },
    memory: { others: section(5, 1, 0, 1) },
    global: { others: section(6, 1, 0x7f, 0, 0x41, 0, 0x0b) },
    "reference parameter": { types: section(1, 1, 0x60, 1, 0x6f, 0) },
  };
  for (const [what, parts] of Object.entries(refused)) {
    assert.equal(install(moduleWith(parts)), false, what);
  }
  for (const imports of [importing("vm", "1"), importing("vm", "toString"), importing("constructor", "keys")]) {
    assert.throws(() => install(moduleWith({ imports })), /Import #0/);
  }
});

test("compiled code is capped, and releasing it in a loop does not get round that", () => {
  const large = moduleWith({ others: section(0, ...name("padding"), ...Array(15_000).fill(0)) });
  const countInstalls = (slotOf: (turn: number) => number) => {
    const { code, install } = newHost(1);
    let turn = 0;
    for (; turn < 100 && install(large, slotOf(turn)); turn++) {
      code.release(1, 0);
    }
    return turn;
  };
  assert.equal(
    countInstalls((turn) => turn + 1),
    4,
  );
  assert.equal(
    countInstalls(() => 0),
    17,
  );
});
