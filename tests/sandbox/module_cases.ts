import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { test } from "node:test";
import type { RunOptions } from "../../web/index.ts";
import { classes, folderWith, makeJar, probe, run, serve } from "./support.ts";

const probeClass = readFileSync(`${classes}/Probe.class`);

test("classes come from bytes, jars and URLs, in the order given", async () => {
  const jar = readFileSync(makeJar(`${folderWith()}/a.jar`, folderWith({ "a.txt": "jar", "b.txt": "jar" })));
  const served: Record<string, Uint8Array | string> = {
    "/classes/Probe.class": probeClass,
    "/classes/c.txt": "served",
    "/a.jar": jar,
  };
  const { origin } = await serve(({ url = "" }, response) =>
    response.writeHead(url in served ? 200 : 404).end(served[url]),
  );
  const answers = [
    ["resource a.txt", "first"],
    ["resource b.txt", "jar"],
  ] as const;
  await probe({ classpath: [{ "a.txt": "first", "Probe.class": probeClass }, jar] }, answers);
  await probe({ classpath: [{ "a.txt": "first" }, `${origin}/a.jar`, new URL(`${origin}/classes/`)] }, [
    ...answers,
    ["resource c.txt", "served"],
  ]);
  await assert.rejects(run({ classpath: [`${origin}/b.jar`], main: "Probe" }), /b\.jar: HTTP 404/);
});

test("stdin streams: the program answers each line before it gets the next", async () => {
  const stdin = new PassThrough();
  const lines = ["één\n", "two\n"];
  const onStdout = () => (lines.length > 0 ? stdin.write(lines.shift()) : stdin.end());
  const result = await run({ classpath: [classes], main: "Runaway", args: ["echo"], stdin, onStdout });
  assert.deepEqual([result.status, result.stdout], ["exited", "started\néén\ntwo\n"]);
  await probe({ stdin: "all at once" }, [["stdin", "all at once"]]);
});

test("the environment holds only what is granted", async () => {
  Object.assign(process.env, { REBREW_SHOWN: "yes", REBREW_HIDDEN: "no" });
  await probe({}, [["environment", "{}"]]);
  await probe({ policy: { env: ["REBREW_SHOWN", "REBREW_UNSET"] } }, [["environment", "{REBREW_SHOWN=yes}"]]);
});

test("secure random numbers differ from run to run", async () => {
  const draw = async () => (await probe({}, [["random", /^-?\d+$/]])).stdout;
  assert.notEqual(await draw(), await draw());
});

test("a wrong option is refused before anything runs", async () => {
  const faults: [options: object, message: RegExp][] = [
    [{ main: undefined }, /either `main`/],
    [{ timeout: 5 }, /"timeout" is not an option/],
    [{ args: [1] }, /args must be/],
    [{ limits: { timeMs: "5" } }, /limits.timeMs must be a number/],
    [{ limits: { time: 5 } }, /limits.time is not supported/],
    [{ limits: { heapMb: 1e6 } }, /The heap must be from/],
    [{ policy: { read: "/data" } }, /policy.read must be an array/],
    [{ policy: { net: ["*"] } }, /"\*" is not a host/],
    [{ policy: { write: [`${classes}/none`] } }, /none: no such file or folder/],
    [{ classpath: [`${classes}/none.jar`] }, /none\.jar, which is on the class path/],
  ];
  for (const [options, message] of faults) {
    await assert.rejects(run({ main: "Probe", ...options } as RunOptions), message);
  }
});

test("Unsafe works on a program's own data, and on nothing else", async () => {
  const lines = (await run({ classpath: [classes], main: "Unchecked" })).stdout.trimEnd().split("\n");
  assert.deepEqual(
    lines.filter((line) => !line.endsWith(": refused")),
    ["own field", "own reference", "array", "block", "own instance", "collection"].map((name) => `${name}: allowed`),
  );
  assert.equal(lines.at(-1), "freed block: refused");
});
