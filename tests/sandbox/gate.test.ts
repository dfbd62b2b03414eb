// Parts of the gate, on their own.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Gate, type GateHost } from "../../sandbox/gate/gate.ts";
import { DiskQuota, systemFault, WritableHostVolume } from "../../sandbox/gate/host_volume.ts";
import { PersistentVolume, type StoredEntry } from "../../sandbox/gate/persistent_volume.ts";
import { coversUrl } from "../../sandbox/gate/policy.ts";
import { Change, Fault, OpenFlag, Refusal, Topic } from "../../sandbox/gate/protocol.ts";
import type { Volume } from "../../sandbox/gate/volume.ts";

const writing = OpenFlag.Write | OpenFlag.Create;

function hostVolume(context: { after(action: () => void): void }, quotaBytes: number): Volume {
  const folder = mkdtempSync(join(tmpdir(), "rebrew-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return new WritableHostVolume(folder, new DiskQuota(quotaBytes));
}

function persistentVolume(entries: Map<string, StoredEntry>, quotaBytes: number): Volume {
  const save = (changes: ReadonlyMap<string, StoredEntry | undefined>) => {
    for (const [path, entry] of changes) {
      void (entry ? entries.set(path, entry) : entries.delete(path));
    }
  };
  return new PersistentVolume({ entries, save, isBroken: false }, quotaBytes);
}

function treeOf(volume: Volume, names: string[] = []): unknown {
  const isFolder = (volume.status(names, true).mode & 0o40000n) !== 0n;
  const file = volume.open(names, isFolder ? OpenFlag.List : OpenFlag.Read, 0);
  const bytes = Buffer.alloc(1000);
  const text = bytes.toString("latin1", 0, file.read?.(bytes, 0));
  file.close?.();
  const children = () => text.split("\0").slice(0, -1).sort();
  return isFolder ? children().map((name) => [name, treeOf(volume, [...names, name])]) : text;
}

test("a file that is removed while open keeps its share of the quota", (context) => {
  for (const volume of [hostVolume(context, 10), persistentVolume(new Map(), 10)]) {
    const [first, second] = ["a", "b"].map((name) => volume.open([name], writing, 0o600));
    first.resize?.(10);
    volume.change?.(["a"], Change.RemoveFile, 0, 0);
    assert.throws(() => second.resize?.(1), { fault: Fault.NoSpace });
    first.close?.();
    second.resize?.(10);
    second.close?.();
  }
});

test("persistent files behave as the host's do, and come back as they were left", (context) => {
  const entries = new Map<string, StoredEntry>();
  const volumes = [hostVolume(context, 150), persistentVolume(entries, 150)];
  let state = 1;
  const pick = (count: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % count;
  };
  for (let step = 0; step < 2000; step++) {
    const [path, other] = [0, 1].map(() => Array.from({ length: 1 + pick(2) }, () => "abc"[pick(3)]));
    const [action, position] = [pick(7), pick(60)];
    const [expected, actual] = volumes.map((volume) => {
      try {
        if (action <= Change.RemoveDirectory) {
          volume.change?.(path, action, 0o700, 0);
        } else if (action === 3) {
          volume.rename?.(path, volume, other);
        } else {
          const file = volume.open(path, writing, 0o600);
          try {
            void (action === 4 ? file.resize?.(position) : file.write?.(Buffer.from(String(step)), position));
          } finally {
            file.close?.();
          }
        }
        return "done";
      } catch (error) {
        return error instanceof Refusal || systemFault(error) ? "refused" : error;
      }
    });
    assert.equal(actual, expected, `step ${step}`);
    if (step % 20 === 0) {
      assert.deepEqual(treeOf(persistentVolume(entries, 150)), treeOf(volumes[0]), `step ${step}`);
    }
  }
});

test("open handles can hold only so much of the host's memory", () => {
  const memory = Buffer.alloc(65 << 20);
  memory.write("POST\nhttp://denied.invalid/\nusing\n\n");
  const host: Partial<GateHost> = { memory: () => memory };
  const { imports } = new Gate({ policy: {}, mounts: new Map(), outputBytes: 0 }, host as GateHost);
  const request = () => imports.request(Topic.Http, 0, memory.length);
  assert.deepEqual([request(), request(), request()], [3, 4, Fault.TooManyOpen]);
  imports.close(3);
  assert.equal(request(), 3);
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
