// Snapshots, forks and the files that they come in, as built in dist/.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { readClassReferences } from "../../sandbox/gate/class_references.ts";
import { jdkTool } from "../../scripts/lib/paths.js";

const product = pathToFileURL("dist/index.js").href;
const { createVM, run }: typeof import("../../web/index.ts") = await import(product);

const folder = realpathSync(mkdtempSync(join(tmpdir(), "rebrew-")));
process.once("exit", () => rmSync(folder, { recursive: true }));
const sources = ["programs/Visitor", "programs/Counter", "programs/LateProperties", "samples/Hello"].map(
  (name) => `tests/startup/${name}.java`,
);
execFileSync(jdkTool("javac"), ["-J-XX:TieredStopAtLevel=1", "-d", folder, ...sources]);

function rebrew(args: string[], env: Record<string, string> = {}, dist = resolve("dist")) {
  return spawnSync(process.execPath, [join(dist, "cli.js"), ...args], { cwd: folder, env, encoding: "utf8" });
}

test("a resumed VM has the visitor's settings, as one that boots has", () => {
  const env = { TZ: "Asia/Tokyo", LANG: "de_AT.UTF-8" };
  const options = ["-Xmx20m", `--allow-read=${folder}`, "-Dgreeting=hi", "Visitor"];
  const expected = `de_AT Asia/Tokyo ${folder}/a ${folder}/a 20 hi no direct memory\n`;
  assert.equal(rebrew(["run", ...options], env).stdout, expected);
  assert.equal(rebrew(["run", "-verbose:class", ...options], env).stdout.replace(/\[class.*\n/g, ""), expected);
});

test("a program may still set the properties that preloaded classes read", () => {
  const expected = execFileSync(jdkTool("java"), ["-cp", folder, "LateProperties"], { encoding: "utf8" });
  assert.equal(rebrew(["run", "LateProperties"]).stdout, expected);
});

test("hello world needs no chunk of the library", () => {
  const dist = join(folder, "bare");
  cpSync("dist", dist, { recursive: true, filter: (path) => path !== join("dist", "library") });
  writeFileSync(join(dist, "package.json"), '{ "type": "module" }');
  const { stdout, stderr } = rebrew(["run", "Hello"], {}, dist);
  assert.deepEqual([stdout, stderr], ["Hello, world\n", ""]);
});

test("a property that booting reads is not the snapshot's", () => {
  assert.equal(rebrew(["run", "-Dline.separator=!", "Visitor", "seeds"]).stdout.at(-1), "!");
});

test("each run has its own random seeds, and none of the statics of the one before", async () => {
  const options = { classpath: [folder], main: "Visitor", args: ["seeds"], limits: { timeMs: Infinity } };
  const runOnce = async () => (await run(options)).stdout.split(" ");
  const [first, second] = [await runOnce(), await runOnce()];
  assert.deepEqual([first.shift(), second.shift()], ["null", "null"]);
  assert.equal(new Set([...first, ...second]).size, 8);
});

test("an applet looks the same from the snapshot as after booting, on another screen and in another language", () => {
  writeFileSync(join(folder, "page.html"), '<applet code="Visitor" width="300" height="80"></applet>');
  const [resumed, booted] = [[], ["--verbose-class"]].map((options) => {
    const env = { LANG: "de_DE", TZ: "Asia/Tokyo" };
    const { stdout } = rebrew(["applet", "page.html", "--scale=2", "--screenshot=out.png", ...options], env);
    return { text: stdout.replace(/\[class.*\n/g, ""), picture: readFileSync(join(folder, "out.png")) };
  });
  assert.match(resumed.text, /^de_DE Asia\/Tokyo Umschalt 2\.0 /);
  assert.deepEqual(resumed, booted);
});

for (const synchronous of [false, true]) {
  test(`forks go on from the same state and do not affect each other (synchronous: ${synchronous})`, async () => {
    writeFileSync(join(folder, "digits.txt"), "0123456789");
    const vm = await createVM({ classpath: [folder], policy: { read: [folder] }, synchronous });
    const Counter = await vm.importClass("Counter");
    const counter = await new Counter(join(folder, "digits.txt"));
    assert.equal(await counter.next("a"), "1 a 0");

    const forks = [await vm.fork(), await vm.fork()];
    const [first, second] = forks.map((fork) => fork.counterpartOf(counter));
    assert.equal(await first.next("b"), "2 ab 1");
    assert.equal(await first.next("c"), "3 abc 2");
    assert.equal(await counter.next("d"), "2 ad 1");
    vm.dispose();
    assert.equal(await second.next("e"), "2 ae 1");
    assert.equal(await (await forks[0].importClass("Counter")).calls, 3);

    const grandchild = await forks[0].fork();
    assert.equal(await grandchild.counterpartOf(first).next("f"), "4 abcf 3");
    assert.throws(() => grandchild.counterpartOf(second), TypeError);
    await assert.rejects(vm.fork(), /not running/);
    for (const fork of [...forks, grandchild]) fork.dispose();
  });
}

test("a damaged module or snapshot is named, and never run", () => {
  const dist = join(folder, "dist");
  for (const part of ["cli.js", "machine"]) cpSync(`dist/${part}`, join(dist, part), { recursive: true });
  writeFileSync(join(dist, "package.json"), '{ "type": "module" }');
  for (const name of readdirSync("dist/machine").filter((name) => /^(vm|run)-/.test(name))) {
    const sound = readFileSync(`dist/machine/${name}`);
    const changed = sound.map((byte, index) => (index === sound.length >> 1 ? byte ^ 1 : byte));
    for (const bytes of [changed, sound.subarray(0, -9)]) {
      writeFileSync(join(dist, "machine", name), bytes);
      const { stdout, stderr, status } = rebrew(["run", "Visitor"], {}, dist);
      assert.deepEqual([stdout, status], ["", 1]);
      assert.match(stderr, new RegExp(`${name}: it is damaged or was cut short`));
    }
    writeFileSync(join(dist, "machine", name), sound);
  }
});

test("a class's references are read for prefetching, and a changed class never throws", () => {
  const bytes = readFileSync(join(folder, "Counter.class"));
  const { name, others = [] } = readClassReferences(bytes) ?? {};
  assert.deepEqual(
    [name, others[0], others.includes("java/io/FileInputStream")],
    ["Counter", "java/lang/Object", true],
  );
  for (let index = 0; index < bytes.length; index++) {
    for (const changed of [bytes.subarray(0, index), bytes.map((byte, at) => (at === index ? ~byte : byte))]) {
      assert.ok((readClassReferences(changed)?.others.length ?? 0) < bytes.length);
    }
  }
});
