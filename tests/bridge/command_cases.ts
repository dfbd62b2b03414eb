// rebrew serve, check and types.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { get, type IncomingMessage } from "node:http";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { jdkTool } from "../../scripts/lib/paths.js";
import { classes, scratch } from "./support.ts";

const rebrew = (...words: string[]) => spawnSync(process.execPath, ["dist/cli.js", ...words], { encoding: "utf8" });

const site = join(scratch, "site");
const jar = join(site, "Lib", "App.jar");
mkdirSync(join(site, "Lib"), { recursive: true });
execFileSync(jdkTool("jar"), ["cf", jar, "-C", classes, "."]);
const pages = {
  "Index.HTM": '<!doctype html><frameset><frame src="applets.html"></frameset>',
  "applets.html":
    '<applet code="Broken" codebase="lib" archive="app.jar,gone.jar"></applet><applet code="No"></applet>',
  ".secret": "hidden",
  "../outside": "outside",
};
for (const [name, contents] of Object.entries(pages)) writeFileSync(join(site, name), contents);
symlinkSync("../outside", join(site, "link"));

test("serve adds the script, forgives letter case, and keeps to its folder", async (context) => {
  const server = spawn(process.execPath, ["dist/cli.js", "serve", site, "--port=0"]);
  context.after(() => server.kill());
  const [port] = /(?<=127\.0\.0\.1:)\d+/.exec(String(await once(server.stdout, "data"))) ?? [];
  const ask = async (path: string, headers = {}) => {
    const [response]: IncomingMessage[] = await once(get({ host: "127.0.0.1", port, path, headers }), "response");
    return `${response.statusCode} ${response.headers["content-type"]} ${await text(response)}`;
  };
  assert.match(
    await ask("/"),
    /^200 text\/html <!doctype html><script src="\/.rebrew\/rebrew.js"><\/script><frameset>/,
  );
  assert.match(await ask("/.rebrew/rebrew.js"), /^200 text\/javascript /);
  assert.match(await ask("/LIB/app.JAR"), /^200 application\/java-archive PK/);
  assert.match(await ask("/lib/"), /href=".\/App.jar"/);
  for (const path of ["/.secret", "/link", "/..%2foutside", "/.rebrew/..%2fpackage.json", "/%ff", "/Lib/App.jar/x"]) {
    assert.match(await ask(path), /^404/, path);
  }
  for (const name of ["new.txt", "NEW.txt"]) {
    writeFileSync(join(site, name), name);
    assert.equal(await ask("/new.txt"), `200 text/plain ${name}`);
    rmSync(join(site, name));
  }
  assert.match(await ask("/", { host: "rebound.test" }), /^403/);
  assert.match(rebrew("serve", site, `--port=${port}`).stderr, /is in use/);
});

test("check follows frames, and names what is missing", () => {
  const { status, stdout } = rebrew("check", join(site, "Index.HTM"));
  assert.equal(status, 1);
  for (const line of [
    "/applets.html, applet 1: Broken",
    "  modules: java.base, java.desktop",
    "  note:    opens sockets, which a browser does not have",
    "  note:    lists an archive in vain: http://localhost/lib/gone.jar is not on the server",
    "  missing: class Sample$Absent, used by Broken",
    "  problem: the class was not found: http://localhost/No.class is not on the server",
  ]) {
    assert.ok(stdout.split("\n").includes(line), `${line}\n${stdout}`);
  }
});

test("with no browser, an applet that turns to its page finds an empty one", () => {
  const { status, stdout } = rebrew("applet", join(site, "applets.html"), `--screenshot=${join(scratch, "a.png")}`);
  assert.deepEqual([status, stdout], [0, "eval gave null\n"]);
});

test("check passes a jar that is whole, and names a file that is none", () => {
  const whole = join(scratch, "whole.jar");
  execFileSync(jdkTool("jar"), ["cf", whole, "-C", classes, "Whole.class"]);
  const { status, stdout } = rebrew("check", whole);
  assert.deepEqual(
    [status, stdout.split("\n").slice(1)],
    [0, ["  classes: 1, for Java 17", "  modules: java.base", "  result:  nothing is missing", ""]],
  );
  writeFileSync(whole, "<html>");
  assert.match(rebrew("check", whole).stdout, /whole.jar is not a jar or zip file: it is a web page/);
  assert.match(rebrew("types", whole).stderr, /whole.jar: it is not a jar/);
});

test("types writes declarations that accept right calls and refuse wrong ones", () => {
  writeFileSync(join(scratch, "app.d.ts"), rebrew("types", jar).stdout);
  writeFileSync(
    join(scratch, "use.ts"),
    `import type { ClassesByName } from "./app";
    export async function use(Sample: ClassesByName["Sample"]) {
      const sample = await new Sample();
      sample.weight = (await sample.weight) + (await Sample.table())[0][0];
      await sample.addListener((line: string) => line.length);
      const texts: string[] = [await Sample.pick(1n), await Sample.pick(1, "a"), await Sample.describe({ area: () => 1 })];
      // @ts-expect-error
      await Sample.fail(1);
      // @ts-expect-error
      sample.listeners;
      return texts;
    }`,
  );
  const options = ["--ignoreConfig", "--strict", "--noEmit", "--lib", "es2022", "--skipDefaultLibCheck", "use.ts"];
  const { status, stdout } = spawnSync(resolve("node_modules/.bin/tsc"), options, { cwd: scratch, encoding: "utf8" });
  assert.deepEqual([status, stdout], [0, ""]);
});
