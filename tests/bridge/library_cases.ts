// createVM, as built in dist/.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { JavaObject } from "../../web/index.ts";
import { classes } from "./support.ts";

const product = pathToFileURL("dist/index.js").href;
const { createVM, JavaError }: typeof import("../../web/index.ts") = await import(product);

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

/** A synchronous VM throws where the other rejects. */
const rejects = (call: () => unknown, expected: object) => assert.rejects(async () => call(), expected);

for (const synchronous of [false, true]) {
  const vm = await createVM({ classpath: [classes], synchronous, limits: { heapMb: 32 } });
  const Sample = await vm.importClass("Sample");
  const ArrayList = await vm.importClass("java.util.ArrayList");

  describe(synchronous ? "on the calling thread" : "in a Worker", () => {
    after(() => vm.dispose());

    test("objects have their methods and fields, and keep their identity", async () => {
      const list = await new ArrayList();
      assert.deepEqual(await Promise.all([list.add("x"), list.add(list), list.size()]), [true, true, 2]);
      assert.equal(await list.get(1), list);
      assert.equal(await (await list.iterator()).next(), "x");
      assert.ok(list instanceof (await vm.importClass("java.util.List")) && !(list instanceof Sample));
      assert.equal(await list.clear(), undefined);

      const sample = await new Sample();
      sample.weight = 4;
      Sample.counter = 7;
      assert.deepEqual([await sample.weight, await Sample.counter, await Sample.CONSTANT], [4, 7, "constant"]);
      assert.equal(sample.listeners, undefined);
      const State = await vm.importClass("java.lang.Thread.State");
      assert.equal(await State.NEW, await State.valueOf("NEW"));
    });

    test("values come back as they went", async () => {
      const values = [null, true, -7, 0.5, -0, NaN, 2 ** 40, -(2n ** 63n), "", "\ud800 lone", "é".repeat(100_001)];
      for (const value of values) assert.equal(await Sample.same(value), value);
      const opaque = { any: "thing" };
      assert.equal(await Sample.same(opaque), opaque);
      assert.equal(await (await vm.importClass("java.lang.Long")).MAX_VALUE, 2n ** 63n - 1n);
      assert.equal(await (await Sample.same(10n ** 30n)).toString(), `1${"0".repeat(30)}`);
      assert.equal(await (await new (await vm.importClass("java.lang.String"))("abc")).charAt(1), "b");
    });

    test("the closest overload is chosen, or the one that is named", async () => {
      const StringBuilder = await vm.importClass("java.lang.StringBuilder");
      const cases: [unknown[], string][] = [
        [[1], "int"],
        [[1n], "long"],
        [[2 ** 40], "long"],
        [[1.5], "double"],
        [["a"], "String"],
        [[null], "String"],
        [[await new StringBuilder()], "CharSequence"],
        [[true], "Object"],
        [[[1, 2]], "int[]"],
        [[Int32Array.of(1)], "int[]"],
        [[1, "a", "b"], "int and 2"],
        [[1, ["a", "b", "c"]], "int and 3"],
      ];
      for (const [values, expected] of cases) assert.equal(await Sample.pick(...values), expected);
      assert.equal(await Sample["pick(double)"](1), "double");
      assert.equal(await (await new StringBuilder["(int)"](40)).capacity(), 40);
      assert.equal(await Sample["crossed(java.lang.Object, java.lang.String)"]("a", "b"), "Object, String");
      await rejects(() => Sample.crossed("a", "b"), { name: "TypeError", message: /crossed is ambiguous/ });
      await rejects(() => Sample["pick(int)"](1.5), { message: "Sample.pick cannot take (1.5). It takes (int)." });
    });

    test("arrays are copied, and a typed array gets Java's changes", async () => {
      const Arrays = await vm.importClass("java.util.Arrays");
      const numbers = Float64Array.of(9, 3, 1, 2);
      await Arrays.sort(numbers.subarray(1));
      assert.deepEqual(numbers, Float64Array.of(9, 1, 2, 3));
      for (let index = 0; index < 7; index++) {
        const bytes = new Int8Array(7);
        await Arrays.fill(bytes, index, index + 1, 5);
        assert.deepEqual(bytes, new Int8Array(7).fill(5, index, index + 1));
      }
      assert.deepEqual(await Arrays.copyOf(Buffer.from([255, 1, 2]), 2), Int8Array.of(-1, 1));
      assert.deepEqual(await Sample.same(BigInt64Array.of(5n)), BigInt64Array.of(5n));
      assert.deepEqual(await Sample.table(), [Int32Array.of(1, 2), Int32Array.of(3)]);
      const list = await new ArrayList(["a", 1]);
      assert.deepEqual(await list.toArray(), ["a", 1]);
      const seen = [];
      for await (const item of list) seen.push(item);
      assert.deepEqual(seen, ["a", 1]);
      assert.equal(await Sample.sorted({ b: [1], a: "x" }), "{a=x, b=[1]}");

      const cycle: unknown[] = [];
      cycle.push(cycle);
      await rejects(() => Sample.same(cycle), { message: /must not contain itself/ });
      await rejects(() => Sample.same(new Uint8Array(40 << 20)), { javaClass: "java.lang.OutOfMemoryError" });
      assert.equal(await Sample.same(1), 1);
    });

    test("functions and objects implement interfaces", async () => {
      const list = await new ArrayList(["ccc", "a", "bb"]);
      await list.sort((first: string, second: string) => first.length - second.length);
      assert.equal(await list.toString(), "[a, bb, ccc]");
      class Square {
        area = () => 4;
        name() {
          return "square";
        }
      }
      assert.equal(await Sample.describe(new Square()), "square of 4.0");
      assert.equal(await Sample.describe({ describe: () => "own" }), "own");

      const sample = await new Sample();
      const listener = () => {};
      await sample.addListener(listener);
      assert.equal(await sample.removeListener(listener), true);
      await new Promise((resolve) => Sample.inBackground(() => resolve(1)));
    });

    test("a nested call runs on the thread that holds the lock", async () => {
      const next = (depth: number): unknown => Sample.descend(depth, next);
      assert.equal(await next(50), 50);
    });

    test("exceptions cross in both directions", async () => {
      const error: JavaObject = await (async () => Sample.fail("boom"))().catch((thrown) => thrown);
      assert.ok(error instanceof JavaError);
      assert.deepEqual([error.message, error.javaClass], ["java.io.IOException: boom", "java.io.IOException"]);
      assert.match(error.stack ?? "", /^JavaError: java.io.IOException: boom\n\tat Sample.fail\(Sample.java:\d+\)\n/);
      assert.equal(await error.exception.getMessage(), "boom");

      const own = new RangeError("mine");
      const thrower = () => {
        throw own;
      };
      assert.equal(await Sample.attempt(thrower), "caught RangeError: mine");
      await rejects(
        () => Sample.descend(1, thrower),
        (thrown: unknown) => thrown === own,
      );
      await rejects(() => vm.importClass("no.Such"), { javaClass: "java.lang.ClassNotFoundException" });
      await rejects(() => Sample.needs(null), { javaClass: "java.lang.NoClassDefFoundError" });
    });

    test("handles are freed on both sides", async () => {
      const System = await vm.importClass("java.lang.System");
      const ByteBuffer = await vm.importClass("java.nio.ByteBuffer");
      for (let count = 0; count < 100; count++) vm.release(await ByteBuffer.allocate(1 << 20));
      const list = await new ArrayList();
      const size = list.size();
      vm.release(list);
      assert.equal(await size, 0);
      await rejects(() => list.size(), { message: "This java.util.ArrayList has been released" });

      for (let count = 0; count < 200; count++) await (await new Sample()).addListener(() => count);
      while (vm.handles.java > 50 || vm.handles.javaScript > 50) {
        await new Promise((resolve) => setTimeout(resolve, 5));
        collectGarbage();
        await System.gc();
      }
    });
  });
}

test("a call that passes the time limit ends the VM", async () => {
  for (const synchronous of [false, true]) {
    const vm = await createVM({ classpath: [classes], synchronous, limits: { timeMs: 200 } });
    await rejects(async () => (await vm.importClass("Sample")).spin(), { status: "time-limit" });
    await rejects(() => vm.importClass("Sample"), { status: "time-limit" });
  }
});

test("output, denials and the end of the VM reach the caller", async () => {
  let output = "";
  const vm = await createVM({ onStdout: (text) => (output += text) });
  const System = await vm.importClass("java.lang.System");
  await (await System.out).println("hello");
  assert.equal(output, "hello\n");
  const FileReader = await vm.importClass("java.io.FileReader");
  await rejects(() => new FileReader("/etc/passwd"), { message: /SecurityException/ });
  assert.deepEqual(vm.denials, [{ action: "read", target: "/etc/passwd" }]);
  await rejects(() => System.exit(3), { status: "exited", message: /System.exit\(3\)/ });
  await rejects(() => createVM({ main: "A" } as object), { message: /"main" is not an option of createVM/ });
  await rejects(() => createVM({ classpath: ["absent.jar"] }), { message: /absent.jar/ });
});

test("a VM that is idle does not keep Node running", () => {
  const script = `const vm = await (await import("${product}")).createVM();
    console.log(await (await vm.importClass("java.lang.Math")).max(1, 2));`;
  assert.equal(execFileSync(process.execPath, ["--input-type=module", "-e", script]).toString(), "2\n");
});
