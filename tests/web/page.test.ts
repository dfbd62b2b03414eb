import assert from "node:assert/strict";
import { test } from "node:test";
import { readDescription } from "../../web/page/description.ts";
import { keyCharOf, keyCodeOf, undefinedChar } from "../../web/page/key_codes.ts";
import { decode, encode } from "../../web/page/protocol.ts";

const read = (attributes: Record<string, string>, parameters: Record<string, string> = {}) =>
  readDescription(Object.entries(attributes), Object.entries(parameters), "http://site.test/games/page.html");

test("a class is named in any of the old ways", () => {
  for (const code of ["p.A.class", "p.A", "p/A", "./p/A.class", "p\\A.CLASS", " p.A.java "]) {
    assert.equal(read({ code }).className, "p.A");
  }
});

test("a code base is a folder, and archives lie in it", () => {
  for (const codebase of ["../lib", "../lib/", "..\\lib\\", "/lib"]) {
    const { codeBase, archives } = read({ code: "A", codebase, archive: "a.jar, ./b.zip," });
    assert.deepEqual(
      [codeBase, ...archives].map(String),
      ["", "a.jar", "b.zip"].map((name) => `http://site.test/lib/${name}`),
    );
  }
  assert.equal(read({ code: "A" }).codeBase.href, "http://site.test/games/");
});

test("java_ names come before attributes, and attributes before parameters", () => {
  assert.equal(read({ code: "A" }, { Code: "B" }).className, "A");
  assert.equal(read({ code: "A" }, { JAVA_CODE: "C" }).className, "C");
});

test("a code base off the web is refused by name", () => {
  assert.throws(() => read({ code: "A", codebase: "file:///c:/applets" }), /file:\/\/\/c:\/applets.*Serve the folder/);
  assert.throws(() => read({ code: "A", archive: "data:x" }), /data:x is not an http/);
});

test("keys follow the layout for letters, and their place otherwise", () => {
  assert.equal(keyCodeOf({ key: "z", code: "KeyY" }), 90);
  assert.equal(keyCodeOf({ key: "я", code: "KeyZ" }), 90);
  assert.equal(keyCodeOf({ key: "!", code: "Digit1" }), 49);
  assert.equal(keyCodeOf({ key: "4", code: "Numpad4" }), 100);
  assert.equal(keyCodeOf({ key: "ArrowLeft", code: "Numpad4" }), 37);
  assert.equal(keyCharOf({ key: "c", code: "KeyC" }, true), 3);
  assert.equal(keyCharOf({ key: "F1", code: "F1" }, false), undefinedChar);
});

test("messages survive encoding, and one that is cut short is refused", () => {
  const values = ["name", 0, -(2 ** 31), "", "\ud800 lone", 2 ** 31 - 1];
  const bytes = encode(values);
  assert.deepEqual(decode(bytes), values);
  assert.throws(() => decode(bytes.subarray(0, 8)), RangeError);
});
