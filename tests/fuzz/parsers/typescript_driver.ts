// The driver for TypeScript's parsers, and for those of Java that the module reaches. driver.ts gives the protocol.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { getHeapStatistics } from "node:v8";
import { withScript as droppedWithScript } from "../../../demo-site/scripts/open/with_script.ts";
import { importFiles } from "../../../demo-site/scripts/playground/imports.ts";
import { splitArguments } from "../../../demo-site/scripts/playground/project.ts";
import { readShared } from "../../../demo-site/scripts/playground/share.ts";
import { readClassReferences } from "../../../sandbox/gate/class_references.ts";
import { HttpExchange } from "../../../sandbox/gate/http.ts";
import { PersistentVolume } from "../../../sandbox/gate/persistent_volume.ts";
import { checkPolicy } from "../../../sandbox/gate/policy.ts";
import { Change, OpenFlag, Refusal } from "../../../sandbox/gate/protocol.ts";
import type { Bridge } from "../../../web/bridge/bridge.ts";
import { Switchboard } from "../../../web/bridge/switchboard.ts";
import { Operation, Tag, Writer } from "../../../web/bridge/wire.ts";
import { parseRunCommand, UsageError } from "../../../web/cli/options.ts";
import { decodePage, readMarkup } from "../../../web/headless/markup.ts";
import { definesOnlyFunctions } from "../../../web/host/compiled_code.ts";
import { manifestClassPath } from "../../../web/host/manifest.ts";
import { loadPacked } from "../../../web/host/packed_file.ts";
import { DownloadError } from "../../../web/host/platform.ts";
import { readDescription, readJavaArguments } from "../../../web/page/description.ts";
import { describeApplet } from "../../../web/page/jnlp.ts";
import { decode } from "../../../web/page/protocol.ts";
import { withScript } from "../../../web/serve/with_script.ts";

const mostBufferBytes = 2 ** 30;
const pageUrl = "https://site.test/games/page.html";

/** An Error whose message is for the user, and not the engine's passed on. */
const isExplained = (error) =>
  error.constructor === Error && !/Cannot read prop|is not a function|is not iterable|call stack/.test(error.message);
const isA = (type) => (error) => error instanceof type;

function receiveOnBridge(bytes: Buffer): void {
  let bridge: Bridge | undefined;
  let corruption: Error | undefined;
  const switchboard = new Switchboard(
    { send() {} },
    { isLiveConnect: false, offered: (opened) => (bridge ??= opened), corrupted: (error) => (corruption = error) },
  );
  const post = ({ words, size }: Writer) => switchboard.receive(new Uint32Array(words.slice(0, size)));
  post(new Writer().start(1, Operation.Describe, 1).word(0).string("A").string("").string(""));
  post(new Writer().start(1, Operation.Offer, 0).word(Tag.Null));
  bridge.perform(Operation.Call, undefined, 0, [new Int32Array(1), { run() {} }]).catch(() => {});
  switchboard.receive(new Uint32Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 2));
  if (corruption) throw corruption.cause;
}

/** Each line is a stored record or an operation. What has been saved must always open again, as it was. */
function usePersistentFiles(bytes: Buffer): void {
  const lines = `${bytes}`.split("\n", 1000).map((line) => line.split(" "));
  const namesOf = (path = "") => path.split("/").filter((name) => !/^\.{0,2}$/.test(name));
  const sizeOf = (word: string) => Math.abs(Number(word) | 0) % 5000;
  const entries = new Map();
  for (const [, path, size] of lines.filter(([verb, path]) => verb === "stored" && path?.length <= 512)) {
    entries.set(namesOf(path).join("/") || "a", { bytes: size && new Uint8Array(sizeOf(size)), modified: 0 });
  }
  const save = (changes) => {
    for (const [path, entry] of changes) entry ? entries.set(path, entry) : entries.delete(path);
  };
  const open = () => new PersistentVolume({ entries, save, isBroken: false }, 8000);
  const volume = open();
  const operations = new Map<string, (names: string[], word: string) => unknown>([
    ["folder", (names) => volume.change(names, Change.MakeDirectory, 0, 0)],
    ["remove", (names) => volume.change(names, Change.RemoveFile, 0, 0)],
    ["removeFolder", (names) => volume.change(names, Change.RemoveDirectory, 0, 0)],
    ["touch", (names, time) => volume.change(names, Change.SetTimes, 0, sizeOf(time))],
    ["rename", (names, target) => volume.rename(names, volume, namesOf(target))],
    ["list", (names) => volume.open(names, OpenFlag.List)],
    [
      "write",
      (names, size) => {
        const file = volume.open(names, OpenFlag.Write | OpenFlag.Create);
        file.write(new Uint8Array(sizeOf(size)), 0);
        file.close();
      },
    ],
  ]);
  for (const [verb, path, word] of lines) operations.get(verb)?.(namesOf(path), word);
  const reopened = open();
  for (const path of entries.keys()) assert.equal(reopened.status([path]).size, volume.status([path]).size);
}

const inFile = (read: (file: string) => unknown) => async (bytes: Buffer) => {
  const folder = mkdtempSync("build/input-");
  try {
    writeFileSync(join(folder, "file"), bytes);
    await read(join(folder, "file"));
  } finally {
    rmSync(folder, { recursive: true });
  }
};

/** The engine is the judge of what a module holds. The sample exports one thing, which must stay a function. */
function checkModule(bytes: Buffer): void {
  if (!definesOnlyFunctions(bytes)) throw new WebAssembly.CompileError("It defines more than functions.");
  const module = new WebAssembly.Module(bytes);
  const holdsOnlyFunctions = WebAssembly.Module.exports(module).every(({ kind }) => kind === "function");
  assert.ok(holdsOnlyFunctions || WebAssembly.Module.imports(module).length > 0);
}

/** Nothing reads the answer, so nothing is sent. */
const parseRequest = (bytes: Buffer) => new HttpExchange(new Uint8Array(bytes), {}, { fetch: assert.fail });

async function readApplets(bytes: Buffer): Promise<void> {
  const { applets } = readMarkup(decodePage(bytes));
  for (const { attributes, parameters } of applets) {
    readJavaArguments(readDescription(attributes, parameters, pageUrl).parameters.get("java_arguments"));
  }
}

/** The file is its own extension too. */
function readJnlp(bytes: Buffer) {
  const files = [bytes, bytes];
  const load = async () => files.pop() ?? Promise.reject(new Error("It is missing."));
  return describeApplet([], [["jnlp_href", "a.jnlp"]], pageUrl, load);
}

async function assemble(bytes: Buffer): Promise<void> {
  const { compile } = await import(pathToFileURL("dist/index.js").href);
  const { ok, diagnostics } = await compile({ "Tour.j": `${bytes}` });
  if (!ok) throw new SyntaxError(diagnostics[0].message);
}

/** Each with a test for its documented error. */
const parsers: Record<string, [parse: (bytes: Buffer) => unknown, isDocumented: (error) => boolean]> = {
  references: [readClassReferences, () => false],
  markup: [readApplets, isExplained],
  served: [(bytes) => assert.ok(withScript(bytes, "/r.js").length >= bytes.length), () => false],
  dropped: [(bytes) => droppedWithScript(bytes, "/r.js"), () => false],
  jnlp: [readJnlp, isExplained],
  bridge: [receiveOnBridge, isA(RangeError)],
  messages: [(bytes) => decode(new Uint8Array(bytes)), isA(RangeError)],
  packed: [inFile((file) => loadPacked(`${pathToFileURL(file)}`, { path: "file", size: 1000 })), isA(DownloadError)],
  manifest: [inFile(manifestClassPath), () => false],
  module: [checkModule, isA(WebAssembly.CompileError)],
  request: [parseRequest, isA(Refusal)],
  store: [usePersistentFiles, isA(Refusal)],
  link: [async (bytes) => splitArguments((await readShared(`${bytes}`)).args), isExplained],
  project: [(bytes) => importFiles(undefined, [new File([bytes], "a.zip")]), isExplained],
  options: [
    (bytes) => checkPolicy(parseRunCommand(`${bytes}`.split(/\s/)).policy),
    (error) => error instanceof UsageError || /is not a host|non-empty strings/.test(error.message),
  ],
  assembly: [assemble, isA(SyntaxError)],
};

const [parse, isDocumented] = parsers[process.argv[2]];
console.warn = () => {};

async function answerTo(input: Buffer): Promise<string> {
  try {
    await parse(input);
    return getHeapStatistics().external_memory > mostBufferBytes ? "it allocates too much" : "read";
  } catch (error) {
    return isDocumented(error) ? "refused" : `${error.stack}`.split("\n", 4).join(" ").replaceAll("\r", "");
  }
}

let pending = Buffer.alloc(0);
for await (const chunk of process.stdin) {
  pending = Buffer.concat([pending, chunk]);
  while (pending.length >= 4 && pending.length >= 4 + pending.readUInt32BE()) {
    const input = pending.subarray(4, 4 + pending.readUInt32BE());
    pending = pending.subarray(4 + input.length);
    writeSync(process.stdout.fd, `${await answerTo(input)}\n`);
  }
}
