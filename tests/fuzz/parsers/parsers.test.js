import assert from "node:assert/strict";
import { test } from "node:test";
import { capture } from "../../../scripts/lib/process.js";

async function assertClean(language, seeds, ...options) {
  const args = ["scripts/fuzz.js", language, "--patience=120", ...options];
  const { code, stdout, stderr } = await capture(process.execPath, args);
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, new RegExp(`^(\\w+: ${seeds} inputs, [1-9]\\d* read.*\\n)+$`));
}

test("the parsers in Java read or refuse mutated inputs", () => assertClean("java", 200, "--to=200"));

test("the parsers in TypeScript read or refuse mutated inputs", () => assertClean("typescript", 500, "--to=500"));

test("so do those whose rarer inputs have found faults", async () => {
  await assertClean("java", 200, "--only=image", "--from=50800", "--to=51000");
  await assertClean("typescript", 3000, "--only=bridge", "--to=3000");
});
