// What to run, and with what.
import type { RunOptions } from "rebrew";
import { type EntryPoint, entryPointsOf } from "../common/entry_points.ts";
import type { Build } from "./builder.ts";
import { fileOf } from "./places.ts";
import { isSource, splitArguments } from "./project.ts";

/** Stop ends a run, so there is no limit on time. All else is the default sandbox. */
const limits = { timeMs: Infinity, outputBytes: 100_000_000 };

/** The open file's, or else Main, or else the first. */
export function chooseEntryPoint({ listings, project }: Build, openFile: string): EntryPoint {
  const entries = entryPointsOf(listings);
  const entry =
    entries.find(({ name, sourceFile }) => fileOf(project, name, sourceFile) === openFile) ??
    entries.find(({ name }) => /(^|\.)Main$/.test(name)) ??
    entries[0];
  if (!entry) {
    throw new Error("There is nothing to run: no class has public static void main(String[] args) or extends Applet.");
  }
  return entry;
}

/** An applet takes its size and parameters from an <applet> tag in a comment of its source, as in appletviewer. */
export function argumentsFor({ project }: Build, entry: EntryPoint, typed: string): string[] {
  const source = project.files.find(({ name }) => name === fileOf(project, entry.name, entry.sourceFile))?.text ?? "";
  const markup = entry.isApplet ? /<applet\s.*?(<\/applet>|\*\/)/is.exec(source)?.[0] : undefined;
  const tag = new DOMParser().parseFromString(markup ?? "", "text/html").querySelector("applet");
  const attributes = [...(tag?.attributes ?? [])].map(({ name, value }) => `${name}=${value}`);
  const parameters = [...(tag?.querySelectorAll("param") ?? [])].map(({ name, value }) => `${name}=${value}`);
  return [...attributes, ...parameters, ...splitArguments(typed)];
}

/** Files that are not sources are both in the working directory and on the class path. */
export function runOptionsFor(build: Build, entry: EntryPoint, typed: string): RunOptions {
  const { files, libraries } = build.project;
  const data = new Map(files.filter(({ name }) => !isSource(name)).map(({ name, text }) => [name, text]));
  return {
    classpath: [
      new Map<string, string | Uint8Array>([...data, ...Object.entries(build.classes)]),
      ...libraries.map(({ bytes }) => bytes),
    ],
    main: entry.name,
    args: argumentsFor(build, entry, typed),
    files: data,
    assertions: true,
    limits,
  };
}
