import { resolveLimits } from "../../sandbox/gate/limits.ts";
import type { DistLocation } from "../host/dist_location.ts";
import { download } from "../host/platform.ts";
import type { ClassPathEntry } from "../host/vm.ts";
import { type ClassSource, check, type Files, toEntry, toFiles } from "../run.ts";
import type { Part, PartReader } from "./parts.ts";
import { type CompileServer, withServer } from "./server.ts";
import { decodeSource, locator } from "./source_text.ts";

export interface CompileOptions {
  readonly classpath?: readonly ClassSource[];
  /** More of javac's own options, such as "-Xlint:all". */
  readonly options?: readonly string[];
  /** Counted from when this call's turn comes. The default is a minute. */
  readonly limits?: { readonly timeMs?: number };
  readonly signal?: AbortSignal;
}

export interface Diagnostic {
  readonly severity: "error" | "warning" | "note";
  /** The source's key, or "" for a message about no one file. */
  readonly file: string;
  /** Where javac would put its caret. Both count from 1, and are 0 for a message about no one place. */
  readonly line: number;
  readonly column: number;
  readonly message: string;
  /** What to underline, in UTF-16 units from the start of the text, after any byte order mark. */
  readonly start: number;
  readonly end: number;
}

export interface CompileResult {
  readonly ok: boolean;
  /** By path, as `run` takes them. Empty unless `ok`. */
  readonly classes: Record<string, Uint8Array<ArrayBuffer>>;
  readonly diagnostics: Diagnostic[];
}

const optionNames = ["classpath", "options", "limits", "signal"];

/** `compile`, for a dist/ folder at `base`. */
export async function compileFrom(
  base: DistLocation,
  files: Files,
  given: CompileOptions = {},
): Promise<CompileResult> {
  const { classpath = [], options = [], limits = {}, signal } = given;
  const unknown = Object.keys(given).find((name) => !optionNames.includes(name));
  check(unknown === undefined, `"${unknown}" is not an option of compile; they are ${optionNames.join(", ")}`);
  check(Array.isArray(classpath), "classpath must be an array");
  check(Array.isArray(options) && options.every((word) => typeof word === "string"), "options must be strings");
  check(signal === undefined || signal instanceof AbortSignal, "signal must be an AbortSignal");
  check(
    Object.keys(limits).every((name) => name === "timeMs"),
    "compile's only limit is timeMs",
  );
  resolveLimits(limits);
  const sources = new Map([...toFiles(files, "the sources")].map(([path, bytes]) => [path, decodeSource(bytes)]));
  check(sources.size > 0, "compile needs at least one source file");
  for (const path of sources.keys()) {
    check(/\.(java|j)$/.test(path), `"${path}" is not a source file: its name must end in .java or .j`);
  }

  const entries = await Promise.all(classpath.map(toEntry).map(readEntry));
  const job = async (server: CompileServer) => {
    await server.useClassPath([entries.length, ...entries.flatMap((entry) => [entry.length, ...entry.flat()])]);
    return server.ask(["compile", sources.size, ...[...sources].flat(), options.length, ...options]);
  };
  return readResult(await withServer(base, job, signal, limits.timeMs), sources);
}

function readResult(answer: PartReader, sources: ReadonlyMap<string, string>): CompileResult {
  const locators = new Map([...sources].map(([path, text]) => [path, locator(text)]));
  const ok = answer.text() === "true";
  const diagnostics = Array.from({ length: answer.number() }, (): Diagnostic => {
    const severity = answer.text() as Diagnostic["severity"];
    const file = answer.text();
    const [position, start, end] = [answer.number(), answer.number(), answer.number()];
    const place = (position >= 0 && locators.get(file)?.(position)) || { line: 0, column: 0 };
    const from = Math.max(0, start < 0 ? position : start);
    return { severity, file, ...place, message: answer.text(), start: from, end: Math.max(from, end) };
  });
  const classes: CompileResult["classes"] = {};
  while (!answer.isDone) {
    classes[answer.text()] = answer.bytes();
  }
  return { ok, classes, diagnostics };
}

/** An entry's class files by path, or a jar under the empty path. */
async function readEntry(entry: ClassPathEntry): Promise<[path: string, contents: Part][]> {
  if (entry instanceof Uint8Array) {
    return [["", entry]];
  }
  if (typeof entry === "string") {
    return readHostEntry(entry);
  }
  if (!("url" in entry)) {
    return [...entry].filter(([path]) => path.endsWith(".class"));
  }
  const url = new URL(entry.url);
  check(!url.pathname.endsWith("/"), `javac must list ${url}, which HTTP cannot do: give a jar in place of the folder`);
  return [["", await download(url)]];
}

async function readHostEntry(path: string): Promise<[string, Part][]> {
  const { readdir, readFile, stat } = process.getBuiltinModule("node:fs/promises");
  const { join, sep } = process.getBuiltinModule("node:path");
  const status = await stat(path).catch(() => {
    throw new Error(`Could not load ${path}, which is on the class path: no such file or folder`);
  });
  if (!status.isDirectory()) {
    return [["", await readFile(path)]];
  }
  const files: [string, Part][] = [];
  for (const name of (await readdir(path, { recursive: true })).filter((name) => name.endsWith(".class")).sort()) {
    files.push([name.replaceAll(sep, "/"), await readFile(join(path, name))]);
  }
  return files;
}
