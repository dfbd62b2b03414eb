import { type Limits, largestHeapMb } from "../../sandbox/gate/limits.ts";
import type { VmOptions } from "../host/vm.ts";

export const usage = `Usage: rebrew run [options] (Main | -jar app.jar | Main.java) [arguments]
       rebrew applet PAGE --screenshot=OUT.png [--after=MS]     see rebrew applet --help
       rebrew serve DIR [--port=N]                              an old site, with its applets running
       rebrew check (PAGE | JAR)                                what it needs, and what is missing
       rebrew types JAR                                         TypeScript declarations for createVM

As java:
  -cp, -classpath PATH     folders and jars to load classes from (default: $CLASSPATH, or .)
  -Dkey=value              sets a system property
  -Xmx256m  -Xss1m         the largest heap, and each thread's stack
  -ea                      turns assertions on
  -Xint  -Xcomp            only interprets, or compiles every method at its first call
  -verbose:class           prints each class as it loads
  -version                 prints the version

Sandbox (all denied unless allowed; repeat an option to allow more):
  --allow-read=DIR         may read a host folder or file
  --allow-write=DIR        may read and change a host folder
  --allow-net=HOST[:PORT]  may open http(s) URLs there
  --allow-env=NAME         may see an environment variable

Limits (one that ends the program exits 124):
  --timeout=SECONDS        wall-clock time
  --fuel=N                 bytecodes, counted the same on every run
  --max-output=BYTES       stdout and stderr together
  --max-memory=BYTES       all of the VM's memory (default: twice the heap, the files and 128m)
  --max-files=BYTES        files written (default: 64m)
  --max-threads=N          live threads (default: 1024)

Reports:
  --stats                  a last line of JSON on stderr
  -XX:CompileThreshold=N   queues a method for the compiler after N calls
  -XX:GCStress=N           collects after every N allocations, to test the VM
`;

/** The command line is wrong, so nothing has run. */
export class UsageError extends Error {}

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

export interface RunCommand {
  readonly vm: Mutable<
    Pick<VmOptions, "tiers" | "stackBytes" | "assertions" | "verboseClass" | "gcStress" | "compileThreshold">
  >;
  readonly properties: Map<string, string>;
  readonly policy: Record<"read" | "write" | "net" | "env", string[]>;
  readonly limits: Mutable<Limits>;
  classPath?: string;
  isJar?: boolean;
  /** The class, jar or source file. */
  target?: string;
  args?: string[];
  shows?: "help" | "version" | "versionOnStdout";
  stats?: boolean;
}

type Apply = (command: RunCommand, value: string, word: string) => unknown;

const setClassPath: Apply = (command, value) => Object.assign(command, { classPath: value });
const set =
  (values: Partial<RunCommand>): Apply =>
  (command) =>
    Object.assign(command, values);
const setVm =
  (values: RunCommand["vm"]): Apply =>
  (command) =>
    Object.assign(command.vm, values);

const flags: Record<string, Apply> = {
  "-jar": set({ isJar: true }),
  "-ea": setVm({ assertions: true }),
  "-enableassertions": setVm({ assertions: true }),
  "-da": setVm({ assertions: false }),
  "-disableassertions": setVm({ assertions: false }),
  "-Xint": setVm({ tiers: "interpret" }),
  "-Xmixed": setVm({ tiers: "mixed" }),
  "-Xcomp": setVm({ tiers: "compile" }),
  "-verbose": setVm({ verboseClass: true }),
  "-verbose:class": setVm({ verboseClass: true }),
  "-version": set({ shows: "version" }),
  "--version": set({ shows: "versionOnStdout" }),
  "-h": set({ shows: "help" }),
  "-help": set({ shows: "help" }),
  "--help": set({ shows: "help" }),
  "--stats": set({ stats: true }),
};

/** Options whose value follows an "=" or is the next word. */
const valued: Record<string, Apply> = {
  "-cp": setClassPath,
  "-classpath": setClassPath,
  "--class-path": setClassPath,
  "--allow-read": ({ policy }, value) => policy.read.push(value),
  "--allow-write": ({ policy }, value) => policy.write.push(value),
  "--allow-net": ({ policy }, value) => policy.net.push(...value.split(",")),
  "--allow-env": ({ policy }, value) => policy.env.push(...value.split(",")),
  "--timeout": ({ limits }, value, word) => Object.assign(limits, { timeMs: parseSeconds(value, word) * 1000 }),
  "--fuel": ({ limits }, value, word) => Object.assign(limits, { fuel: parseSize(value, word) }),
  "--max-threads": ({ limits }, value, word) => Object.assign(limits, { threads: parseSize(value, word) }),
  "--max-memory": ({ limits }, value, word) => Object.assign(limits, { memoryMb: parseSize(value, word) / 2 ** 20 }),
  "--max-output": ({ limits }, value, word) => Object.assign(limits, { outputBytes: parseSize(value, word) }),
  "--max-files": ({ limits }, value, word) => Object.assign(limits, { fileBytes: parseSize(value, word) }),
};

/** Options whose value follows at once. */
const prefixed: Record<string, Apply> = {
  "-D": ({ properties }, value) => {
    const [name, ...rest] = value.split("=");
    properties.set(name, rest.join("="));
  },
  "-Xmx": ({ limits }, value, word) =>
    Object.assign(limits, { heapMb: Math.min(parseSize(value, word) / 2 ** 20, largestHeapMb) }),
  // The heap always starts small and grows, so the first size is only checked.
  "-Xms": (_, value, word) => parseSize(value, word),
  "-Xss": ({ vm }, value, word) => Object.assign(vm, { stackBytes: parseSize(value, word) }),
  "-XX:CompileThreshold=": ({ vm }, value, word) => Object.assign(vm, { compileThreshold: parseSize(value, word) }),
  "-XX:GCStress=": ({ vm }, value, word) => Object.assign(vm, { gcStress: parseSize(value, word) }),
};

/** Options that tune HotSpot, which scripts pass and which mean nothing here. Verification stays on. */
const ignored = /^-(server|client|esa|dsa|noverify|Xrs|Xbatch|Xmn.+|X(X|share|verify|log):.+)$/;

/** As with `java`, options end at the first other word, and all that follows it belongs to the program. */
export function parseRunCommand(commandLine: readonly string[]): RunCommand {
  const command: RunCommand = {
    vm: {},
    properties: new Map(),
    policy: { read: [], write: [], net: [], env: [] },
    limits: {},
  };
  const words = [...commandLine];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (!word.startsWith("-")) {
      return { ...command, target: word, args: words };
    }
    applyOption(command, word, words);
  }
  return command;
}

function applyOption(command: RunCommand, word: string, nextWords: string[]): void {
  const [name] = word.split("=");
  const prefix = Object.keys(prefixed).find((candidate) => word.startsWith(candidate) && word !== candidate);
  if (Object.hasOwn(flags, word)) {
    flags[word](command, "", word);
  } else if (Object.hasOwn(valued, name)) {
    const value = name === word ? nextWords.shift() : word.slice(name.length + 1);
    if (value === undefined || (value === "" && valued[name] !== setClassPath)) {
      throw new UsageError(`${name} needs a value`);
    }
    valued[name](command, value, `${name}=${value}`);
  } else if (prefix) {
    prefixed[prefix](command, word.slice(prefix.length), word);
  } else if (!ignored.test(word)) {
    throw new UsageError(`unknown option ${word}`);
  }
}

function parseSize(text: string, word: string): number {
  const [, digits, unit] = /^(\d+(?:e\d+)?)([kmg]?)$/i.exec(text) ?? [];
  if (!digits) {
    throw new UsageError(`${word} needs a whole number, which k, m or g may follow`);
  }
  return Number(digits) * 1024 ** ["", "k", "m", "g"].indexOf(unit.toLowerCase());
}

function parseSeconds(text: string, word: string): number {
  const seconds = Number(text);
  if (!(seconds > 0)) {
    throw new UsageError(`${word} needs a number of seconds above zero`);
  }
  return seconds;
}
