import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { hostname } from "node:os";
import { test } from "node:test";
import { classes, folderWith, makeJar, probe, run } from "./support.ts";

const deniedRead = /^SecurityException: Reading .* is denied: --allow-read=/;
const deniedWrite = /^SecurityException: Writing .* is denied: --allow-write=/;

function hostTree() {
  const root = folderWith({ "data/a.txt": "granted", "data-2/b.txt": "sibling", "secret.txt": "secret" });
  symlinkSync("../secret.txt", `${root}/data/out`);
  symlinkSync("..", `${root}/data/up`);
  symlinkSync("../made.txt", `${root}/data/dangling`);
  symlinkSync("a.txt", `${root}/data/in`);
  return root;
}

test("host files are denied by default, and each denial is in the result", async () => {
  const root = hostTree();
  const { denials } = await probe({}, [
    [`read ${root}/secret.txt`, deniedRead],
    [`readNio ${root}/secret.txt`, deniedRead],
    [`list ${root}`, deniedRead],
    [`exists ${root}/secret.txt`, "false"],
    [`write ${root}/new.txt`, deniedWrite],
    [`write /classpath/0/New.class`, deniedWrite],
  ]);
  assert.deepEqual(denials, [
    { action: "read", target: `${root}/secret.txt` },
    { action: "read", target: root },
    { action: "write", target: `${root}/new.txt` },
    { action: "write", target: "/classpath/0/New.class" },
  ]);
});

test("a grant to read opens that folder and nothing beside it", async () => {
  const root = hostTree();
  await probe({ policy: { read: [`${root}/data`] } }, [
    [`read ${root}/data/a.txt`, "granted"],
    [`readNio ${root}/data/in`, "granted"],
    [`list ${root}/data`, "[a.txt, dangling, in, out, up]"],
    [`read ${root}/data/missing`, /^FileNotFoundException: .*\(No such file or directory\)$/],
    [`read ${root}/data-2/b.txt`, deniedRead],
    [`read ${root}/data/../secret.txt`, deniedRead],
    [`read ${root}/data/out`, deniedRead],
    [`read ${root}/data/up/secret.txt`, deniedRead],
    [`read ${root}/data/up/missing`, deniedRead],
    [`list ${root}`, deniedRead],
    [`write ${root}/data/a.txt`, deniedWrite],
    [`delete ${root}/data/a.txt`, deniedWrite],
    [`mkdirs ${root}/data/sub`, deniedWrite],
  ]);
  assert.equal(readFileSync(`${root}/data/a.txt`, "utf8"), "granted");
});

test("a grant to write changes that folder and nothing beside it", async () => {
  const root = hostTree();
  await probe({ policy: { write: [`${root}/data`], read: [`${root}/data-2`] } }, [
    [`mkdirs ${root}/data/x/y`, "true"],
    [`write ${root}/data/x/y/new.txt`, "ok"],
    [`move ${root}/data/x/y/new.txt ${root}/data/moved.txt`, "true"],
    ["write private.txt", "ok"],
    [`move private.txt ${root}/data/public.txt`, "true"],
    [`delete ${root}/data/a.txt`, "true"],
    [`write ${root}/data/out`, deniedWrite],
    [`write ${root}/data/dangling`, deniedWrite],
    [`write ${root}/data/up/new.txt`, deniedWrite],
    [`move ${root}/data/moved.txt ${root}/data-2/moved.txt`, deniedWrite],
    [`move ${root}/data/moved.txt ${root}/moved.txt`, /^SecurityException/],
    [`delete ${root}/data`, deniedWrite],
  ]);
  assert.equal(readFileSync(`${root}/data/moved.txt`, "utf8"), "written");
  assert.equal(readFileSync(`${root}/data/public.txt`, "utf8"), "written");
  assert.equal(readFileSync(`${root}/secret.txt`, "utf8"), "secret");
  assert.deepEqual(readdirSync(root).sort(), ["data", "data-2", "secret.txt"]);
});

test("private files are seeded, returned, and gone in the next run", async () => {
  const { files } = await probe({ files: { "in.txt": "seeded", "/data/é.txt": Uint8Array.of(104, 105) } }, [
    ["read /app/in.txt", "seeded"],
    ["readNio /data/é.txt", "hi"],
    ["write out.txt", "ok"],
    ["write /tmp/note.txt", "ok"],
  ]);
  assert.deepEqual(Object.keys(files), ["/app/in.txt", "/app/out.txt", "/data/é.txt", "/tmp/note.txt"]);
  assert.equal(new TextDecoder().decode(files["/app/out.txt"]), "written");
  await probe({}, [
    ["exists out.txt", "false"],
    ["temp", "private"],
  ]);
});

test("the quota holds for private files and for granted folders, and deleting gives space back", async () => {
  const root = folderWith();
  for (const folder of ["/app", root]) {
    await probe({ limits: { fileBytes: 150_000 }, policy: { write: [root] } }, [
      [`fill ${folder}/a`, "ok"],
      [`fill ${folder}/b`, "IOException: No space left on device"],
      [`delete ${folder}/a`, "true"],
      [`fill ${folder}/b`, "ok"],
    ]);
  }
  const tooMuch = run({ main: "Probe", files: { a: "12345" }, limits: { fileBytes: 4 } });
  await assert.rejects(tooMuch, /"a": the files exceed limits.fileBytes/);
});

test("no system property reveals the host", async () => {
  const { stdout } = await probe({}, [["properties", /\/classpath\/0/]]);
  for (const secret of [classes, process.cwd(), ...(hostname().length > 8 ? [hostname()] : [])]) {
    assert.ok(!stdout.includes(secret), secret);
  }
});

test("a manifest adds the jars beside its own, and nothing else", async () => {
  const root = folderWith({ "app/private/note.txt": "private" });
  makeJar(`${root}/app/lib/inner.jar`, folderWith({ "inner.txt": "inner" }));
  makeJar(`${root}/outer.jar`, folderWith({ "outer.txt": "outer" }));
  symlinkSync("../outer.jar", `${root}/app/link.jar`);
  const manifest =
    "Main-Class: Probe\nClass-Path: lib/inner.jar missing.jar ../outer.jar link.jar private/\nAdd-Opens: java.base/java.lang\n";
  const jar = makeJar(`${root}/app/main.jar`, classes, manifest);
  const { stderr } = await probe({ jar, classpath: [] }, [
    ["opened", "false"],
    ["resource inner.txt", "inner"],
    ["resource outer.txt", /^NullPointerException/],
    ["resource note.txt", /^NullPointerException/],
  ]);
  assert.match(stderr, /main\.jar names \.\.\/outer\.jar/);
  await probe({ jar, classpath: [], policy: { read: [`${root}/outer.jar`] } }, [["resource outer.txt", "outer"]]);
});

test("a link that is moved into the place of a class path entry leads nowhere", async () => {
  const root = hostTree();
  symlinkSync(root, `${root}/data/parent`);
  const jar = makeJar(`${root}/data/lib/main.jar`, classes, "Main-Class: Probe\nClass-Path: main.jar\n");
  await probe({ jar, classpath: [], policy: { write: [`${root}/data`] } }, [
    [`mkdirs ${root}/data/new`, "true"],
    [`rename ${root}/data/parent ${root}/data/new/main.jar`, "true"],
    [`rename ${root}/data/lib ${root}/data/old`, "true"],
    [`rename ${root}/data/new ${root}/data/lib`, "true"],
    [`read ${root}/data/lib/main.jar/secret.txt`, deniedRead],
    [`list ${root}/data/lib/main.jar`, deniedRead],
  ]);
});
