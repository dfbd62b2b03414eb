// A user's project: a folder outside the checkout, with the files that the manual's examples name.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { inflateSync } from "node:zlib";
import { zipSync } from "fflate";
import { filesUnder } from "../../scripts/lib/files.js";
import { jdkTool, root } from "../../scripts/lib/paths.js";
import { findOnPath, quietly } from "../../scripts/lib/process.js";

const samples = join(root, "tests/package/samples");
const clockPage = '<applet code="Clock.class" width="170" height="150"></applet>';

/** Without the settings of the `npm test` that runs us. The user's own, in upper case or in .npmrc, remain. */
export const userEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_TEST|JAVA_HOME|CLASSPATH)/.test(name)),
);

export class Project {
  parent = mkdtempSync(join(tmpdir(), "rebrew-"));
  folder = join(this.parent, "project");
  /** All the programs that its shell has: no compiler and no JDK. */
  #programs = join(this.parent, "bin");

  constructor() {
    mkdirSync(this.#programs);
    symlinkSync(process.execPath, join(this.#programs, "node"));
    for (const name of ["npm", "npx", "sh", "cp"]) symlinkSync(findOnPath(name), join(this.#programs, name));
    this.write({ "package.json": '{ "name": "project", "private": true, "type": "module" }' });
  }

  write(files) {
    for (const [path, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), contents);
    }
  }

  read(path) {
    return readFileSync(join(this.folder, path));
  }

  async addSamples() {
    const classes = join(this.parent, "classes");
    const sources = [...filesUnder(samples, ".java"), join(root, "tests/browser/applets/Clock.java")];
    await quietly(jdkTool("javac"), ["-J-XX:TieredStopAtLevel=1", "-d", classes, ...sources]);
    const [clock, main, joiner] = ["Clock", "com/example/Main", "com/example/Joiner"].map((name) =>
      readFileSync(join(classes, `${name}.class`)),
    );
    const library = { "com/example/Joiner.class": joiner };
    const manifest = Buffer.from("Main-Class: com.example.Main\n");
    const app = zipSync({ "META-INF/MANIFEST.MF": manifest, "com/example/Main.class": main, ...library });
    this.write({
      "Main.java": readFileSync(join(samples, "Main.java")),
      "classes/com/example/Main.class": main,
      "lib/guava.jar": zipSync(library),
      "lib.jar": zipSync(library),
      "app.jar": app,
      "report.jar": app,
      "data/in.csv": "1,2\n",
      "out/.keep": "",
      "public/Clock.class": clock,
      "page.html": clockPage,
      "Clock.class": clock,
      "site/clock.html": clockPage,
      "site/Clock.class": clock,
      "old-site/index.html": clockPage,
    });
  }

  /** In a process group of its own, so that all of it can be ended. */
  start(script) {
    const PATH = [join(this.folder, "node_modules/.bin"), this.#programs].join(delimiter);
    // Offline, npx cannot turn to the registry for a command that the package has failed to install.
    const env = { ...userEnvironment, PATH, npm_config_offline: "true", npm_config_audit: "false", NO_COLOR: "1" };
    const child = spawn("/bin/sh", ["-ec", script], { cwd: this.folder, env, detached: true, stdio: "pipe" });
    child.stdin.end();
    const output = { stdout: "", stderr: "" };
    for (const name of Object.keys(output))
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    return { child, output, closed: once(child, "close") };
  }

  /** Gives what a script prints, which must succeed. */
  async shell(script) {
    const { output, closed } = this.start(script);
    const [code] = await closed;
    assert.equal(code, 0, `${script}\n${output.stdout}${output.stderr}`);
    return output.stdout;
  }

  module(source) {
    this.write({ "example.js": source });
    return this.shell("node example.js");
  }

  /** Runs a server while `use` has the address that it prints. */
  async serving(script, use) {
    const { child, output, closed } = this.start(script);
    const address = await new Promise((resolve, reject) => {
      child.stdout.on("data", () => output.stdout.replace(/http:\/\/127\.0\.0\.1:\d+\/\S*(?=\s)/, resolve));
      closed.then(() => reject(new Error(`${script}\n${output.stdout}${output.stderr}`)));
    });
    try {
      return await use(address);
    } finally {
      process.kill(-child.pid);
      await closed;
    }
  }

  /** No PNG filter changes an image's first pixel. */
  assertShowsClock(path) {
    const png = this.read(path);
    const data = png.indexOf("IDAT") + 4;
    const rows = inflateSync(png.subarray(data, data + png.readUInt32BE(data - 8)));
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20), rows.toString("hex", 1, 4)], [170, 150, "336699"]);
  }

  remove() {
    rmSync(this.parent, { recursive: true });
  }
}
