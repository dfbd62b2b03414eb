// The limits on classes, where `java` is no oracle: it has no limit on their memory, and reports none in this form.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { digestFiles } from "../../scripts/lib/files.js";
import { cacheFolder, root } from "../../scripts/lib/paths.js";
import { compileEach } from "../../scripts/testing/javac.js";
import { runJava, runtimes } from "../../scripts/testing/runtimes.js";

const sources = ["tests/conformance/ManyClasses.java", "tests/helpers/Assembler.java"].map((path) => join(root, path));
const folder = join(cacheFolder, "differential", `ManyClasses-${digestFiles(sources)}`);
await compileEach([{ folder, args: sources }]);

/** @param {string[]} args */
async function defineClasses(...args) {
  const launch = ["--stats", "-Xmx32m", "-cp", folder, "ManyClasses", ...args];
  const { code, stdout, stderr } = await runJava(runtimes.rebrew, launch, 300_000);
  assert.equal(code, 0, stderr);
  return { stdout, usage: JSON.parse(stderr) };
}

// With their arrays, they would overfill the heap if they were kept.
test("100,000 classes that are defined and dropped take little memory", async (context) => {
  const { usage } = await defineClasses("drop", "100000");
  context.diagnostic(`${usage.memoryBytes >> 20} MB`);
  assert.ok(usage.classes > 100_000);
  assert.ok(usage.memoryBytes < 80 << 20);
});

test("classes that are kept end in an OutOfMemoryError, from which the program recovers", async () => {
  assert.equal((await defineClasses("keep")).stdout, "java.lang.OutOfMemoryError: Metaspace, then class Large\n");
});

test("a hierarchy past the limit is refused, and one at the limit works", async () => {
  assert.equal((await defineClasses("nest")).stdout, "class C2001 has over 2000 supertypes, then class C2000\n");
});
