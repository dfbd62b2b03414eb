import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { PassThrough } from "node:stream";
import { test } from "node:test";
import { classes, configurePool, probe, run, runaway } from "./support.ts";

test("runs queue in order, make room while they wait, and can be aborted in the queue", async (context) => {
  configurePool({ concurrency: 1 });
  context.after(() => configurePool({ concurrency: 4 }));
  const events: string[] = [];
  const [busy, queued] = [new AbortController(), new AbortController()];
  const stdin = new PassThrough();
  const limits = { timeMs: 60_000 };
  const results = await Promise.all([
    runaway("echo", { stdin, limits }),
    runaway("finally", { limits, signal: busy.signal, onStdout: () => queued.abort() }),
    runaway("finally", { limits, signal: queued.signal }).finally(() => {
      events.push("left the queue");
      busy.abort();
    }),
    runaway("echo", { limits, onStdout: () => events.push("started") }).finally(() => stdin.end()),
  ]);
  assert.deepEqual(
    results.map(({ status, stdout }) => `${status} ${stdout}`),
    ["exited started\n", "aborted started\n", "aborted ", "exited started\n"],
  );
  assert.deepEqual(events, ["left the queue", "started"]);
});

test("nothing passes from one run to the next on the same thread", async () => {
  await probe({}, [["remember first", "null null false"]]);
  await probe({}, [
    ["remember second", "null null false"],
    ["remember third", "second second true"],
  ]);
});

test("a fault in the VM ends only its own run", async () => {
  // A native that copies a huge text outside the heap does not ask for the memory first.
  const faulty = run({ classpath: [classes], main: "Probe", args: ["longName 40"], limits: { memoryMb: 128 } });
  await probe({}, [["assertions", "false"]]);
  const { status, reason } = await faulty;
  assert.deepEqual([status, reason], ["memory-limit", "the memory limit of 128 MB was reached"]);
  await probe({}, [["assertions", "false"]]);
});

test("the autograder example gives each submission its verdict", () => {
  const report = execFileSync(process.execPath, ["examples/autograder/grade.js"], { encoding: "utf8" });
  const always = (verdict: string) => Array(3).fill(verdict).join(", ");
  assert.deepEqual(report.trimEnd().split("\n"), [
    `endless: ${always("fuel-limit")}`,
    `greedy: ${always("OutOfMemoryError")}`,
    "overflow: passed, passed, wrong answer",
    `right: ${always("passed")}`,
    `snooping: ${always("tried to read /grader/answers.txt")}`,
  ]);
});
