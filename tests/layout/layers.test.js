// The folders depend on each other in one direction only.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { filesUnder } from "../../scripts/lib/files.js";
import { root } from "../../scripts/lib/paths.js";

const table = readFileSync(join(root, "docs/architecture.md"), "utf8").matchAll(/^\| `((?:vm\/)?\w+)` \|/gm);
const folders = Array.from(table, ([, folder]) => folder);

const sourcesIn = (folder, ...suffixes) =>
  suffixes.flatMap((suffix) => filesUnder(join(root, folder), suffix)).map((file) => relative(root, file));
const namedIn = (file, pattern) =>
  Array.from(readFileSync(join(root, file), "utf8").matchAll(pattern), ([, name]) => name);
const rankOf = (file) => folders.findIndex((folder) => file.startsWith(`${folder}/`));

test("the architecture lists each folder of the VM once", () => {
  const present = readdirSync(join(root, "vm")).map((name) => `vm/${name}`);
  assert.deepEqual(folders.filter((folder) => folder.startsWith("vm/")).sort(), present.sort());
});

test("a C++ folder includes only those that the architecture lists above it", () => {
  const includes = folders
    .flatMap((folder) => sourcesIn(folder, ".h", ".cpp"))
    .flatMap((file) => namedIn(file, /^#include "(.+)"/gm).map((name) => [file, name]))
    .map(([file, name]) => [file, existsSync(join(root, "vm", name)) ? `vm/${name}` : name]);
  assert.ok(includes.length > 500);
  assert.deepEqual(
    includes.filter(([file, header]) => rankOf(header) > rankOf(file)),
    [],
  );
});

test("no TypeScript file needs itself, however indirectly, and the gate needs nothing outside it", () => {
  const checked = new Set();
  const visit = (file, importers) => {
    assert.ok(!importers.includes(file), [...importers, file].join(" imports "));
    if (checked.has(file)) return;
    checked.add(file);
    for (const name of namedIn(file, /^(?:import|export) (?!type )[^;]*?from "(\.[^"]+\.ts)"/gm)) {
      const imported = join(dirname(file), name);
      assert.ok(!file.startsWith("sandbox/") || imported.startsWith("sandbox/"), `${file} imports ${imported}`);
      visit(imported, [...importers, file]);
    }
  };
  for (const file of ["sandbox", "web", "demo-site/scripts"].flatMap((folder) => sourcesIn(folder, ".ts")))
    visit(file, []);
});
