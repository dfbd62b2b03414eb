import assert from "node:assert/strict";
import { test } from "node:test";
import type { RunOptions } from "../../web/index.ts";
import { classes, probe, run } from "./support.ts";

const runaway = (way: string, options: RunOptions = {}) =>
  run({ classpath: [classes], main: "Runaway", args: [way], ...options });

test("the time limit holds in finally, a shutdown hook, a class initialiser and a sleep", async () => {
  const ways = ["finally", "hook", "initialiser", "sleep"];
  for (const result of await Promise.all(ways.map((way) => runaway(way, { limits: { timeMs: 3000 } })))) {
    assert.equal(result.status, "time-limit");
    assert.equal(result.exitCode, null);
    assert.ok(result.usage.timeMs >= 3000);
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
