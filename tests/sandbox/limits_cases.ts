import assert from "node:assert/strict";
import { test } from "node:test";
import { classes, compile, probe, run, runaway } from "./support.ts";

test("the time limit holds in finally, a shutdown hook, a class initialiser, a sleep and a long native", async () => {
  const ways = ["finally", "hook", "initialiser", "sleep", "native"];
  for (const result of await Promise.all(ways.map((way) => runaway(way, { limits: { timeMs: 700 } })))) {
    assert.equal(result.status, "time-limit");
    assert.equal(result.exitCode, null);
    assert.ok(result.usage.timeMs >= 700);
  }
});

test("a signal aborts a run, which keeps its output", async () => {
  const controller = new AbortController();
  const result = await runaway("finally", { signal: controller.signal, onStdout: () => controller.abort() });
  assert.deepEqual([result.status, result.stdout], ["aborted", "started\n"]);
  assert.equal((await runaway("finally", { signal: controller.signal })).status, "aborted");
});

test("the output limit ends a run at the very byte", async () => {
  const result = await runaway("print", { limits: { outputBytes: 5000 } });
  assert.deepEqual([result.status, result.stdout.length], ["output-limit", 5000]);
  await probe({ limits: { outputBytes: "false\n".length } }, [["assertions", "false"]]);
});

test("a deadlock is reported, with the files so far", async () => {
  const result = await runaway("deadlock");
  assert.equal(result.status, "deadlock");
  assert.deepEqual(Object.keys(result.files), ["/app/started.txt"]);
});

test("the limits on heap and threads raise OutOfMemoryError", async () => {
  await probe({ limits: { heapMb: 32, threads: 20 } }, [
    ["allocate 16", "16"],
    ["allocate 48", "OutOfMemoryError: Java heap space"],
    ["threads 10", "ok"],
    ["threads 20", /^OutOfMemoryError: unable to create/],
  ]);
  await probe({}, [
    ["allocate 48", "48"],
    ["threads 100", "ok"],
  ]);
});

test("the limit on all memory raises Java's own errors, whatever takes it", async () => {
  const refusals = {
    arrays: "OutOfMemoryError",
    objects: "OutOfMemoryError",
    buffers: "OutOfMemoryError",
    deflaters: "OutOfMemoryError",
    classes: "OutOfMemoryError",
    files: "IOException",
    stacks: "StackOverflowError",
  };
  const hog = async (kind: string, count: number, memoryMb: number) => {
    const limits = { memoryMb, heapMb: 256, fileBytes: 1e9, timeMs: 60_000 };
    const result = await run({ classpath: [classes], main: "Hog", args: [kind, String(count)], limits });
    assert.ok(result.usage.memoryBytes <= memoryMb * 2 ** 20);
    return `${kind}: ${result.reason ?? result.stdout + result.stderr}`;
  };
  for (const [kind, refusal] of Object.entries(refusals)) {
    assert.deepEqual(await Promise.all([hog(kind, 3, 64), hog(kind, 200, 64)]), [
      `${kind}: nothing`,
      `${kind}: ${refusal}`,
    ]);
  }
  assert.equal(await hog("buffers", 80, 160), "buffers: nothing");
  assert.equal(await hog("glyphs", 400, 128), "glyphs: nothing");
});

test("an input past a stated limit is refused by name, and one within it is taken", async () => {
  await probe({ main: "Oversize" }, [
    ["class 20", "class Big"],
    ["class 64", /ClassFormatError: More than the limit of 64 MB/],
    ["jumps 200", "class Big"],
    ["jumps 21000", /VerifyError: Class is too complex to verify.*The limit is 100000000 steps/],
    ["entry 0", "class Big"],
    ["entry 1000", /ClassFormatError: Big.class is larger than the limit of 64 MB/],
  ]);
});

test("the time limit holds in compile", async () => {
  // javac writes each finally block twice, so it has 2 to the 40th to get through.
  const source = `class A { void f() { ${"try { f(); } finally { ".repeat(40)}${"}".repeat(40)} } }`;
  await assert.rejects(compile({ "A.java": source }, { limits: { timeMs: 700 } }), { name: "TimeoutError" });
});
