import assert from "node:assert/strict";
import { execFileSync, type SpawnSyncOptions, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { filesUnder } from "../../scripts/lib/files.js";
import { jdkTool } from "../../scripts/lib/paths.js";
import type { RunOptions } from "../../web/index.ts";

const product: typeof import("../../web/index.ts") = await import(pathToFileURL("dist/index.js").href);
export const { compile, configurePool } = product;

/** With a time limit that a busy machine does not reach, unless the test sets its own. */
export const run = (options: RunOptions) => product.run({ ...options, limits: { timeMs: 120_000, ...options.limits } });

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "rebrew-")));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new temporary folder that holds `files`, and is removed when the tests end. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(scratch, "folder-"));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** The classes of tests/sandbox/programs. */
export const classes = folderWith();
const sources = filesUnder(resolve("tests/sandbox/programs"), ".java");
execFileSync(jdkTool("javac"), ["-J-XX:TieredStopAtLevel=1", "-d", classes, ...sources], { stdio: "pipe" });

/** Writes a jar of all that is in `contents`, with these lines in its manifest. */
export function makeJar(jar: string, contents: string, manifest = ""): string {
  const manifestFile = join(folderWith({ manifest }), "manifest");
  mkdirSync(dirname(jar), { recursive: true });
  execFileSync(jdkTool("jar"), ["cfm", jar, manifestFile, "-C", contents, "."]);
  return jar;
}

/** Runs `rebrew run` in the folder of the classes. */
export function rebrew(words: string[], options: SpawnSyncOptions = {}, cli = resolve("dist/cli.js")) {
  return spawnSync(process.execPath, [cli, "run", ...words], {
    cwd: classes,
    timeout: 120_000,
    ...options,
    encoding: "utf8",
  });
}

export type Expectations = readonly (readonly [request: string, answer: string | RegExp])[];

export function assertAnswers(stdout: string, expectations: Expectations): void {
  const answers = stdout.split("\n");
  for (const [index, [request, expected]] of expectations.entries()) {
    const isRight = typeof expected === "string" ? answers[index] === expected : expected.test(answers[index]);
    assert.ok(isRight, `"${request}" gave "${answers[index]}", not ${expected}`);
  }
}

/** Runs Probe, and checks its answer to each request. */
export async function probe(options: RunOptions, expectations: Expectations) {
  const result = await run({
    classpath: [classes],
    main: options.jar ? undefined : "Probe",
    args: expectations.map(([request]) => request),
    ...options,
  });
  assert.equal(result.status, "exited", result.reason);
  assert.equal(result.exitCode, 0, result.stderr);
  assertAnswers(result.stdout, expectations);
  return result;
}

/** Runs a program that does not end by itself. */
export const runaway = (way: string, options: RunOptions = {}) =>
  run({ classpath: [classes], main: "Runaway", args: [way], ...options });

/** A loopback server that notes the path of each request. It does not keep the tests running. */
export async function serve(respond: RequestListener) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? "");
    respond(request, response);
  });
  server.on("connection", (socket) => socket.unref());
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  const { port } = server.address() as AddressInfo;
  return { port, host: `127.0.0.1:${port}`, origin: `http://127.0.0.1:${port}`, requests };
}
