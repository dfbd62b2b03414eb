import type { Limits } from "../sandbox/gate/limits.ts";
import type { Policy } from "../sandbox/gate/policy.ts";
import type { DistLocation } from "./host/dist_location.ts";
import { startVmInWorker } from "./host/in_worker.ts";
import { isNode } from "./host/platform.ts";
import { takeTurn } from "./host/run_queue.ts";
import { aborted, type ClassPathEntry, noUsage, type VmOptions, type VmResult } from "./host/vm.ts";
import { type ExtraOptions, type Extras, prepareExtras, type Stepping } from "./run_extras.ts";

type Contents = string | ArrayBuffer | ArrayBufferView;
export type Files = Readonly<Record<string, Contents>> | ReadonlyMap<string, Contents>;
type Input = AsyncIterable<Contents> | ReadableStream<Contents>;

/** A path (in a browser, an address), a URL, a jar's bytes, or files by path such as `{ "a/B.class": bytes }`. */
export type ClassSource = string | URL | ArrayBuffer | ArrayBufferView | Files;

export interface RunOptions extends ExtraOptions {
  readonly classpath?: readonly ClassSource[];
  readonly main?: string;
  /** In place of `main`: a jar whose manifest names the main class. */
  readonly jar?: string | URL | ArrayBuffer | ArrayBufferView;
  readonly args?: readonly string[];
  /** System properties. */
  readonly properties?: Readonly<Record<string, string>>;
  /** Turns `assert` on. */
  readonly assertions?: boolean;
  readonly stdin?: Contents | Input;
  /** The first contents of the private file system. Relative paths are under /app, the working directory. */
  readonly files?: Files;
  readonly policy?: Policy;
  readonly limits?: Limits;
  readonly signal?: AbortSignal;
  readonly onStdout?: (text: string) => void;
  readonly onStderr?: (text: string) => void;
}

export interface RunResult extends VmResult {
  readonly stdout: string;
  readonly stderr: string;
}

const optionNames: readonly string[] = [
  ...["classpath", "main", "jar", "args", "properties", "assertions", "stdin", "files"],
  ...["policy", "limits", "signal", "onStdout", "onStderr", "onEvent", "display"],
];

/** `run`, for a dist/ folder at `base`. */
export async function runFrom(base: DistLocation, options: RunOptions, stepping?: Stepping): Promise<RunResult> {
  const extras = await prepareExtras(toVmOptions(base, options), options, stepping);
  const turn = await takeTurn(options.signal);
  if (!turn) {
    extras.close();
    return { ...aborted, files: {}, denials: [], usage: noUsage, stdout: "", stderr: "" };
  }
  return runNow(extras, options, turn.setWaiting).finally(turn.end).finally(extras.close);
}

async function runNow(extras: Extras, options: RunOptions, waiting: (isWaiting: boolean) => void) {
  const { signal, stdin = "" } = options;
  const nextInput = isStream(stdin) ? readerOf(stdin) : undefined;
  const streams = { 1: new TextStream(options.onStdout), 2: new TextStream(options.onStderr) };
  let failure: { error: unknown } | undefined;
  // An error in the caller's own stream or callback ends the run, and is what the caller gets back.
  const fail = (error: unknown) => {
    failure ??= { error };
    vm.stop();
  };
  const vm = startVmInWorker(extras.options, {
    output(stream, bytes) {
      try {
        streams[stream].add(bytes);
      } catch (error) {
        fail(error);
      }
    },
    message(kind, bytes, words) {
      try {
        extras.message(kind, bytes, words);
      } catch (error) {
        fail(error);
      }
    },
    inputWanted: () => void nextInput?.().then(vm.input, fail),
    waiting,
  });
  extras.connect(vm);
  signal?.addEventListener("abort", vm.stop);
  if (signal?.aborted) {
    vm.stop();
  }
  const result = await vm.finished.finally(() => signal?.removeEventListener("abort", vm.stop));
  if (failure) {
    throw failure.error;
  }
  return { ...result, stdout: streams[1].end(), stderr: streams[2].end() };
}

/** Decodes UTF-8 that arrives in pieces. */
class TextStream {
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  readonly #onText: ((text: string) => void) | undefined;
  #text = "";

  constructor(onText?: (text: string) => void) {
    this.#onText = onText;
  }

  add(bytes?: Uint8Array): void {
    const text = this.#decoder.decode(bytes, { stream: bytes !== undefined });
    this.#text += text;
    if (text !== "") {
      this.#onText?.(text);
    }
  }

  end(): string {
    this.add();
    return this.#text;
  }
}

export function toVmOptions(base: DistLocation, options: RunOptions): VmOptions {
  const { main, jar, classpath = [], args = [], properties = {}, limits = {}, signal, stdin = "" } = options;
  const unknown = Object.keys(options).find((name) => !optionNames.includes(name));
  check(unknown === undefined, `"${unknown}" is not an option of run; they are ${optionNames.join(", ")}`);
  check((main === undefined) !== (jar === undefined), "run needs either `main`, a class's name, or `jar`");
  check(main === undefined || (typeof main === "string" && main !== ""), "main must be a class's name");
  check(Array.isArray(classpath), "classpath must be an array");
  check(
    Array.isArray(args) && args.every((argument) => typeof argument === "string"),
    "args must be an array of strings",
  );
  check(
    Object.values(properties).every((value) => typeof value === "string"),
    "properties must have strings as values",
  );
  check(signal === undefined || signal instanceof AbortSignal, "signal must be an AbortSignal");
  return {
    base,
    main,
    jar: jar === undefined ? undefined : toEntry(jar),
    classpath: classpath.map(toEntry),
    args,
    properties,
    assertions: options.assertions === true,
    files: toFiles(options.files ?? {}, "files"),
    stdin: isStream(stdin) ? undefined : toBytes(stdin, "stdin"),
    policy: options.policy,
    limits: { ...limits, timeMs: limits.timeMs ?? 10_000, outputBytes: limits.outputBytes ?? 10_000_000 },
  };
}

export function check(holds: boolean, message: string): asserts holds {
  if (!holds) {
    throw new TypeError(message);
  }
}

export function toEntry(source: ClassSource): ClassPathEntry {
  if (typeof source !== "string" && !(source instanceof URL)) {
    return isBinary(source) ? toBytes(source, "a jar") : toFiles(source, "a class path entry");
  }
  if (!isNode) {
    return { url: new URL(source, globalThis.document?.baseURI ?? location.href).href };
  }
  if (/^https?:\/\//i.test(String(source))) {
    return { url: new URL(source).href };
  }
  return String(source).startsWith("file:")
    ? process.getBuiltinModule("node:url").fileURLToPath(source)
    : String(source);
}

export function toFiles(files: Files, what: string): Map<string, Uint8Array> {
  check(typeof files === "object" && files !== null && !Array.isArray(files), `${what} must map paths to contents`);
  const entries: [string, unknown][] = files instanceof Map ? [...files] : Object.entries(files);
  return new Map(entries.map(([path, contents]) => [path, toBytes(contents, `"${path}" in ${what}`)]));
}

function isBinary(value: unknown): value is ArrayBuffer | ArrayBufferView {
  return value instanceof ArrayBuffer || ArrayBuffer.isView(value);
}

/** Always a copy: posting a view to a Worker would carry the whole of its buffer along. */
export function toBytes(contents: unknown, what: string): Uint8Array {
  if (typeof contents === "string") {
    return new TextEncoder().encode(contents);
  }
  check(isBinary(contents), `${what} must be a string or bytes`);
  const view = ArrayBuffer.isView(contents) ? contents : new DataView(contents);
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();
}

function isStream(stdin: Contents | Input): stdin is Input {
  return typeof stdin === "object" && stdin !== null && ("getReader" in stdin || Symbol.asyncIterator in stdin);
}

/** Gives a function that resolves to the next bytes, or to null at the end. Safari cannot iterate a ReadableStream. */
function readerOf(input: Input): () => Promise<Uint8Array | null> {
  const source = "getReader" in input ? input.getReader() : input[Symbol.asyncIterator]();
  return async () => {
    const { done, value } = await ("read" in source ? source.read() : source.next());
    return done ? null : toBytes(value, "each part of stdin");
  };
}
