import { version } from "../../package.json";
import type { OutputStream } from "../../sandbox/gate/gate.ts";
import { joined } from "../../sandbox/gate/parts.ts";
import { ownPath } from "../host/host_files.ts";
import { startVmInWorker } from "../host/in_worker.ts";
import { startVm } from "../host/start.ts";
import type { Status, Vm, VmOptions, VmResult } from "../host/vm.ts";
import { WriteBatch } from "../host/write_batch.ts";
import { parseRunCommand, type RunCommand, UsageError, usage } from "./options.ts";
import { readInput, writeAll, writeText } from "./standard_streams.ts";

/** 124 is what `timeout` gives, and 134 what a shell reports when `java` crashes. */
const exitCodes: Record<Exclude<Status, "exited">, number> = {
  "time-limit": 124,
  "fuel-limit": 124,
  "output-limit": 124,
  "memory-limit": 124,
  deadlock: 124,
  aborted: 130,
  crashed: 134,
};

/** `rebrew run`. Resolves to the exit code. */
export async function runCommand(base: string, words: readonly string[]): Promise<number> {
  const command = parseRunCommand(words);
  if (command.shows) {
    const text = command.shows === "help" ? usage : `rebrew ${version}, running Java 17 on OpenJDK's class library\n`;
    writeText(command.shows === "version" ? 2 : 1, text);
    return 0;
  }
  // A Worker costs start-up time, and is needed only to end a VM that no longer yields.
  const start = command.limits.timeMs === undefined ? startVm : startVmInWorker;
  let isErrorLineOpen = false;
  const brokenStreams = new Set<OutputStream>();
  const writes = new WriteBatch<OutputStream>(
    (stream, parts) => writeAll(stream, parts.length === 1 ? parts[0] : joined(parts)) || brokenStreams.add(stream),
  );
  const vm: Vm = start(toVmOptions(base, command), {
    output(stream, bytes) {
      isErrorLineOpen = stream === 2 ? bytes.at(-1) !== "\n".charCodeAt(0) : isErrorLineOpen;
      writes.add(stream, bytes);
      return !brokenStreams.has(stream);
    },
    inputWanted: () => readInput((bytes) => vm.input(bytes)),
  });
  const result = await vm.finished;
  writes.flush();
  const report = (result.reason ? `rebrew: ${result.reason}\n` : "") + (command.stats ? `${statsOf(result)}\n` : "");
  writeText(2, report && isErrorLineOpen ? `\n${report}` : report);
  return result.status === "exited" ? (result.exitCode ?? 0) & 0xff : exitCodes[result.status];
}

function statsOf({ usage, status, denials }: VmResult): string {
  const round = (_: string, value: unknown) => (typeof value === "number" ? Math.round(value * 100) / 100 : value);
  return JSON.stringify({ ...usage, denials: denials.length, status }, round);
}

function toVmOptions(base: string, command: RunCommand): VmOptions {
  const { policy, limits, args } = command;
  // Relative paths mean the host's only to a program that has been given some of the host's files.
  const seesHost = policy.read.length + policy.write.length > 0;
  return {
    ...command.vm,
    ...whatToRun(command),
    base,
    args,
    properties: Object.fromEntries(command.properties),
    workingDirectory: seesHost ? ownPath(".") : undefined,
    policy,
    limits,
  };
}

function whatToRun({ target, isJar, classPath }: RunCommand): Pick<VmOptions, "main" | "jar" | "source" | "classpath"> {
  if (target === undefined) {
    throw new UsageError(isJar ? "-jar needs a file" : "name a main class, a source file, or a jar after -jar");
  }
  const isSource = !isJar && /\.java$/i.test(target);
  const isFile = () => process.getBuiltinModule("node:fs").statSync(target, { throwIfNoEntry: false })?.isFile();
  if ((isJar || isSource) && !isFile()) {
    throw new Error(`Unable to access ${isJar ? "jarfile" : "source file"} ${target}: no such file`);
  }
  if (isJar) {
    return { jar: target };
  }
  const classpath = expandClassPath(classPath ?? process.env.CLASSPATH ?? ".");
  return isSource ? { source: target, classpath } : { main: target, classpath };
}

/** As on `java`, an empty entry is the current folder, `*` is a folder's jars, and what does not exist is ignored. */
function expandClassPath(classPath: string): string[] {
  const { existsSync, readdirSync, statSync } = process.getBuiltinModule("node:fs");
  const { basename, delimiter, dirname, join } = process.getBuiltinModule("node:path");
  const jarsIn = (folder: string) =>
    (existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [])
      .filter((name) => /\.jar$/i.test(name))
      .map((name) => join(folder, name));
  return classPath
    .split(delimiter)
    .flatMap((entry) => (basename(entry) === "*" ? jarsIn(dirname(entry)) : [entry || "."]))
    .filter((entry) => existsSync(entry));
}
