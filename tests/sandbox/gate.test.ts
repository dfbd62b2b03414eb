// The gate alone, called as a VM whose memory had been taken over would call it.
import assert from "node:assert/strict";
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Gate } from "../../sandbox/gate/gate.ts";
import { DiskQuota, HostVolume, WritableHostVolume } from "../../sandbox/gate/host_volume.ts";
import { coversUrl } from "../../sandbox/gate/policy.ts";

const secret = "the secret";

function describeTree(folder: string, skipped: string): unknown[] {
  return readdirSync(folder)
    .filter((name) => name !== skipped)
    .map((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      return [name, stats.mode, stats.mtimeMs, stats.isDirectory() ? describeTree(path, "") : stats.size];
    });
}

function seededChooser(seed: number) {
  let state = seed;
  return <T>(choices: readonly T[]): T => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[(state >>> 8) % choices.length];
  };
}

test("arbitrary calls of the imports reach nothing outside the policy", async (context) => {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "rebrew-")));
  context.after(() => rmSync(scratch, { recursive: true, force: true }));
  // Deeper than any path below climbs, so that even a faulty gate would stay inside the scratch folder.
  const root = join(scratch, "1/2/3/4");
  for (const folder of ["read", "write"]) {
    mkdirSync(join(root, folder), { recursive: true });
    writeFileSync(join(root, folder, "a"), "granted");
    symlinkSync("../secret", join(root, folder, "out"));
    symlinkSync("..", join(root, folder, "up"));
    symlinkSync("../new", join(root, folder, "dangling"));
  }
  writeFileSync(join(root, "secret"), secret);
  const before = describeTree(root, "write");
  const fetch = context.mock.method(globalThis, "fetch", () => Promise.reject(new Error("no network in this test")));

  const memory = Buffer.alloc(4096);
  const mounts = new Map([
    [join(root, "read"), new HostVolume(join(root, "read"))],
    [join(root, "write"), new WritableHostVolume(join(root, "write"), new DiskQuota(1 << 16))],
  ]);
  const ignore = () => false;
  const gate = new Gate(
    { policy: {}, mounts, outputBytes: 100 },
    {
      memory: () => memory,
      output: ignore,
      isOutputFull: ignore,
      outputLimitReached: ignore,
      denied: ignore,
      consent: async () => false,
      message: ignore,
      inputWanted: ignore,
      wake: ignore,
    },
  );

  const choose = seededChooser(1);
  const names = ["a", "b", "out", "up", "dangling", "secret", "..", ".", "", "read", "\0", "a/b"];
  const numbers = [0, 1, 2, 3, 4, 5, 6, 7, 22, 64, 128, 448, 511, 1024, 2048, 4090, -1, 2 ** 31 - 1, -(2 ** 31)];
  const putPath = (address: number) => {
    const parts = Array.from({ length: choose([0, 1, 1, 1, 2, 3]) }, () => choose(names));
    const path = [root, choose(["read", "write", "write", "secret"]), ...parts].join("/");
    return [address, memory.write(choose([path, path, path, "GET\nhttp://denied.invalid/\nfollow\n\n"]), address)];
  };
  const successes = new Set<string>();
  for (let call = 0; call < 30_000; call++) {
    const [name, gateImport] = choose(Object.entries<(...values: number[]) => number>(gate.imports));
    const values = Array.from({ length: 7 }, () => choose(numbers));
    if (name === "rename") {
      values.unshift(...putPath(0), ...putPath(512));
    } else if (name === "request") {
      values.splice(1, 0, ...putPath(0));
    } else if (["open", "status", "change"].includes(name) && call % 8 !== 0) {
      values.unshift(...putPath(0));
    } else if (name === "read" || name === "write") {
      values[3] = choose([0, 0, 3, 0.5, Number.NaN, 2 ** 60, -1]);
    }
    // Taking the owner's permissions away would only keep the test from cleaning up.
    if (name === "change" || name === "open") {
      values[3] |= 0o700;
    }
    if (gateImport(...values) >= 0) {
      successes.add(name);
    }
    assert.ok(!memory.includes(secret), `call ${call} of ${name} read the secret`);
  }
  gate.dispose();
  await new Promise(setImmediate);

  assert.deepEqual([...successes].sort(), Object.keys(gate.imports).sort());
  assert.deepEqual(describeTree(root, "write"), before);
  assert.equal(readFileSync(join(root, "secret"), "utf8"), secret);
  assert.equal(fetch.mock.callCount(), 0);
  assert.ok(gate.outputBytes <= 100);
});

test("a host grant covers exactly what it names", () => {
  const cases: [grant: string, url: string, isCovered: boolean][] = [
    ["a.test", "https://a.test:8443/x", true],
    ["A.test", "http://a.TEST/", true],
    ["a.test", "http://b.a.test/", false],
    ["a.test", "http://a.test.b.test/", false],
    ["a.test", "http://a.test@b.test/", false],
    ["a.test", "ftp://a.test/", false],
    ["a.test:80", "http://a.test/", true],
    ["a.test:80", "https://a.test/", false],
    ["a.test:443", "https://a.test/", true],
    ["https://a.test", "http://a.test/", false],
    ["https://a.test", "https://a.test:444/", false],
    ["[::1]", "http://[::1]:5/", true],
    ["[::1]:6", "http://[::1]:5/", false],
  ];
  for (const [grant, url, isCovered] of cases) {
    assert.equal(coversUrl([grant], new URL(url)), isCovered, `${grant} and ${url}`);
  }
});
