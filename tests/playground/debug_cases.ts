import assert from "node:assert/strict";
import { test } from "node:test";
import type { Debugger, MachineEvent, Stop, Value } from "../../web/index.ts";
import { assembly, classesOf, debug, mainWith, run } from "./support.ts";

const texts = (values: readonly Value[]) => values.map(({ name, text }) => (name ? `${name}=${text}` : text));

function top(stop: Stop | undefined) {
  assert.ok(stop);
  return stop.threads.find(({ id }) => id === stop.thread)?.frames[0] ?? assert.fail("the thread has no frame");
}

test("steps by instruction with the true operand stack, forwards and backwards", async () => {
  const code = ["ldc2_w 5", "pop2", "bipush -7", "ldc 0.5", "swap", "i2f", "fadd", "fstore_0", "return"];
  const session = await debug({ classpath: [await classesOf({ "Main.j": assembly(...code) })], main: "Main" });
  const stacks = ["", "5", "", "-7", "-7 0.5", "0.5 -7", "0.5 -7.0", "-6.5", ""];
  for (const stack of stacks) {
    assert.equal(texts(top(await session.step("instruction")).stack).join(" "), stack);
  }
  const end = await session.step("instruction");
  assert.deepEqual([end?.reason, texts(top(end).locals)], ["end", ["-6.5"]]);
  for (const stack of stacks.slice(0, -1).reverse()) {
    assert.equal(texts(top(await session.step("instruction", { backwards: true })).stack).join(" "), stack);
  }
  assert.equal((await session.step("instruction", { backwards: true }))?.reason, "start");
  assert.equal((await session.resume())?.reason, "end");
  assert.equal(await session.resume(), undefined);
  assert.equal((await session.finished).exitCode, 0);
});

test("steps by line, and shows objects as they were, across collections", async () => {
  const source = `public class Main {
    static char last = 'x';
    static int twice(int n) {
      return 2 * n;
    }
    public static void main(String[] args) {
      int[] cells = {1, 0};
      StringBuilder log = new StringBuilder("é");
      for (int i = 0; i < 2; i++) {
        cells[1] += twice(cells[0]);
        log.append(i);
        System.gc();
      }
    }
  }`;
  const classpath = [await classesOf({ "Main.java": source })];
  const session = await debug({ classpath, main: "Main", breakpoints: [{ file: "Main.java", line: 10 }] });
  const state = (stop: Stop | undefined) => {
    const [, cells, log, i] = top(stop).locals;
    return `${top(stop).line} ${texts(cells.object?.members ?? [])} ${log.text} ${i.text}`;
  };
  assert.equal(state(await session.resume()), '10 0=1,1=0 "é" 0');
  const inside = await session.step("into");
  assert.deepEqual([top(inside).line, texts(top(inside).locals)], [4, ["n=1"]]);
  assert.deepEqual(texts(inside?.threads[0].frames[1].stack ?? []).slice(1), ["1", "0"]);
  assert.deepEqual(texts(inside?.classes[0].fields ?? []), ["last='x'"]);
  assert.equal(top(await session.step("out")).line, 10);
  assert.equal(state(await session.step("over")), '11 0=1,1=2 "é" 0');
  assert.equal(state(await session.resume()), '10 0=1,1=2 "é0" 1');
  assert.equal(top(await session.step("over", { backwards: true })).line, 9);
  assert.equal(state(await session.resume({ backwards: true })), '10 0=1,1=0 "é" 0');
  assert.equal((await session.stop()).status, "aborted");
});

test("holds a deadlock to be looked at, and pauses an endless loop", async () => {
  const deadlock = mainWith(`Thread other = new Thread(() -> { synchronized (args) {} }, "other");
    synchronized (args) { other.start(); try { other.join(); } catch (InterruptedException e) {} }`);
  const stuck = await debug({ classpath: [await classesOf({ "Main.java": deadlock })], main: "Main" });
  const end = await stuck.resume();
  assert.deepEqual(
    end?.threads.map(({ name, state }) => `${name} ${state}`),
    ["main WAITING", "other BLOCKED"],
  );
  await stuck.resume();
  assert.equal((await stuck.finished).status, "deadlock");

  const loop = mainWith('for (long n = 0;; n++) if (n == 150000) System.out.println("far");');
  const classpath = [await classesOf({ "Main.java": loop })];
  const endless: Debugger = await debug({ classpath, main: "Main", onStdout: () => endless.pause() });
  const paused = await endless.resume();
  assert.equal(paused?.reason, "pause");
  assert.ok(paused.firstStep > 0, "the history is bounded");
  await endless.stop();
});

test("run reports classes, the heap and collections", async () => {
  const events: MachineEvent[] = [];
  const classpath = [await classesOf({ "Main.java": mainWith("Object[] kept = new Object[1 << 20]; System.gc();") })];
  await run({ classpath, main: "Main", limits: { timeMs: 60_000 }, onEvent: (event) => events.push(event) });
  assert.deepEqual(
    events.flatMap((event) => (event.type === "class" && !event.isLibrary ? `${event.name} ${event.stage}` : [])),
    ["Main loaded", "Main linked", "Main initialized"],
  );
  const after = events[events.findLastIndex((event) => event.type === "collection" && event.isFull) + 1];
  assert.ok(after.type === "heap" && after.eden === 0 && after.old > 4 << 20);
});
