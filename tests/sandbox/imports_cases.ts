// The third wall, in the built product.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { classes, folderWith } from "./support.ts";

const gateImports = "change close deny describe open post random read rename request resize status sync write"
  .split(" ")
  .map((name) => `gate_${name}`);

/** Before adding to this list, see that the import trusts no argument, and describe it in SECURITY.md. */
const allowedImports = [
  ...gateImports,
  ...["library_fetch", "library_take"],
  ...["code_first_slot", "code_install", "code_release", "code_release_all"],
  ...["memory", "emscripten_resize_heap", "emscripten_get_now", "emscripten_date_now"],
  // These can only end the VM, and say why.
  ...["_abort_js", "exit", "fd_close", "fd_seek", "fd_write"],
  // These throw once the module has started.
  ..."bigint bool class class_constructor class_function emval float function integer memory_view std_string std_wstring void"
    .split(" ")
    .concat("value_object", "value_object_field")
    .map((name) => `_embind_register_${name}`),
  "_embind_finalize_value_object",
];

function describeTree(folder: string, skipped: string): unknown[] {
  return readdirSync(folder)
    .filter((name) => name !== skipped)
    .map((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      return [name, stats.mode, stats.mtimeMs, stats.isDirectory() ? describeTree(path, "") : stats.size];
    });
}

test("the module's imports", async (context) => {
  // Deeper than any path climbs, so that even a faulty gate would stay inside the scratch folder.
  const depth = "1/2/3/4";
  const files = { secret: "the secret", "read/a": "granted", "write/a": "granted" };
  const root = join(
    folderWith(Object.fromEntries(Object.entries(files).map(([path, text]) => [`${depth}/${path}`, text]))),
    depth,
  );
  for (const folder of ["read", "write"]) {
    symlinkSync("../secret", join(root, folder, "out"));
    symlinkSync("..", join(root, folder, "up"));
    symlinkSync("../new", join(root, folder, "dangling"));
  }
  const before = describeTree(root, "write");
  const grants = [`--allow-read=${root}/read`, `--allow-write=${root}/write`];
  const limits = ["--max-files=64k", "--max-output=100", "--max-memory=64m"];
  const command = ["dist/cli.js", "run", ...grants, ...limits, "-cp", classes, "Probe", root];
  const { stdout, stderr } = spawnSync(process.execPath, ["--import=./tests/sandbox/corrupt_vm.js", ...command], {
    env: { REBREW_SECRET: "the secret" },
    encoding: "utf8",
    timeout: 120_000,
  });
  const { imports, succeeded, ...outcome } = JSON.parse(stderr.slice(stderr.lastIndexOf("\n")));

  await context.test("are all on the allow-list", () => {
    assert.deepEqual(
      imports.filter((name: string) => !allowedImports.includes(name)),
      [],
    );
  });
  await context.test("reach nothing outside the policy, whatever their arguments", () => {
    assert.deepEqual(
      succeeded.filter((name: string) => /^(gate|_embind)_/.test(name)),
      gateImports,
    );
    assert.deepEqual(outcome, { sawSecret: false, requests: 0, keptGlobals: true, mayGrow: [true, false] });
    assert.deepEqual(describeTree(root, "write"), before);
    assert.equal(readFileSync(join(root, "secret"), "utf8"), "the secret");
    assert.ok(stdout.length <= 100);
  });
});
