// A patch that would not do what it says must stop the build. The VM's own tests cover the patches that merge.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { jdkTool, root } from "../../scripts/lib/paths.js";
import { capture } from "../../scripts/lib/process.js";
import { groupsFolder, preparePacker } from "../../scripts/targets/classlib.js";

const emptyReplacement = "@Replace boolean empty() { return true; }";

/** @type {[fault: string, patches: string[], message: RegExp][]} */
const faults = [
  [
    "replaces nothing",
    ["@Replace int empty() { return 0; }"],
    /Patch0: empty\(\)I replaces nothing in java\/util\/Stack/,
  ],
  ["aliases nothing", ["@Alias long elementCount;"], /field elementCount J is an alias of nothing/],
  ["repeats a member", ["boolean empty() { return true; }"], /empty\(\)Z is already in the target/],
  ["initialises an instance field", ["int added = 1;"], /field added has an initialiser/],
  ["replaces what another does", [emptyReplacement, emptyReplacement], /is also replaced by java\/util\/Patch0/],
];

for (const [fault, patches, message] of faults) {
  test(`a patch that ${fault} is refused`, async (context) => {
    const scratch = mkdtempSync(join(tmpdir(), "rebrew-"));
    context.after(() => rmSync(scratch, { recursive: true }));
    const sources = join(scratch, "java.base");
    cpSync(join(root, "vm/classlib/java.base/rebrew/patch"), join(sources, "rebrew/patch"), { recursive: true });
    mkdirSync(join(sources, "java/util"), { recursive: true });
    for (const [number, members] of patches.entries()) {
      const source = `package java.util; import rebrew.patch.*; @Patch(Stack.class) class Patch${number} { ${members} }`;
      writeFileSync(join(sources, `java/util/Patch${number}.java`), source);
    }

    const args = [...(await preparePacker()), groupsFolder, join(scratch, "library"), sources];
    const { code, stderr } = await capture(jdkTool("java"), args);
    assert.match(stderr, message);
    assert.equal(code, 1);
  });
}
