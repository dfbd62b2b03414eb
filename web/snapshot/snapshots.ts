// The snapshots that the build takes, and how each VM gets to its point.

import type { Limits } from "../../sandbox/gate/limits.ts";
import { compilerMain } from "../compiler/server.ts";
import { startVm } from "../host/start.ts";
import { appletVmOptions, startValues } from "../page/applet_vm.ts";
import { type AppletDescription, readDescription } from "../page/description.ts";
import { channelKind, decode, encode, type Send } from "../page/protocol.ts";
import { Capture, type Captured, Point } from "./capture.ts";

/** The internal names of the library's classes that vm/classlib/rehearsal's program loads, from a folder or a jar. */
export async function classesOfPrograms(base: string, files: ReadonlyMap<string, Uint8Array>): Promise<string[]> {
  let log = "";
  const output = (_stream: number, bytes: Uint8Array) => {
    log += new TextDecoder().decode(bytes);
  };
  for (const entry of [files, files.get("rehearsal.jar") as Uint8Array]) {
    const options = { base, classpath: [entry], main: "ProgramRehearsal", verboseClass: true };
    if ((await startVm({ ...options, tiers: "interpret" }, { output }).finished).exitCode !== 0) throw new Error(log);
  }
  return [...new Set([...log.matchAll(/\] (\S+) source: jrt:/g)].map(([, name]) => name.replaceAll(".", "/")))];
}

/** Node reads it from a disk, and for every run, so this one is left as it is quickest to resume. */
export async function captureRun(base: string, classes: readonly string[], limits?: Limits): Promise<Captured> {
  const capture = new Capture({ base, main: "", limits, snapshotPoint: Point.Booted });
  return { ...(await capture.take(classes, false)), limits };
}

/** With javac loaded, and the symbols of the commonest classes read. */
export async function captureCompiler(base: string): Promise<Captured> {
  const capture = new Capture({ base, main: compilerMain, snapshotPoint: Point.Rehearsed });
  return { ...(await capture.take([], true)), main: compilerMain };
}

/** The lists of vm/classlib/groups that an applet may need on top of its snapshot. */
const laterGroups = ["dates", "common", "asm", "swing", "signing"];
const site = "http://rehearsal.invalid/";
/** One transparent pixel. */
const gif = Uint8Array.from(
  "GIF89a\x01\0\x01\0\x80\0\0\0\0\0\0\0\0!\xf9\x04\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;",
  (byte) => byte.charCodeAt(0),
);
/** The ids of java.awt.event.MouseEvent: entered, moved, pressed, released and exited. */
const mouseEvents = [504, 503, 501, 502, 505];

function rehearsal(archives: string[]): AppletDescription {
  return readDescription(Object.entries({ code: "Rehearsal", archive: archives.join() }), [["words", "one two"]], site);
}

/**
 * Plays the page's part for vm/classlib/rehearsal, from its loading to its end, and then has the host's `main` return.
 * @param files its classes, and rehearsal.jar, which holds the same
 */
export async function captureApplets(
  base: string,
  classes: readonly string[],
  files: ReadonlyMap<string, Uint8Array<ArrayBuffer>>,
): Promise<Captured> {
  const options = appletVmOptions(base, rehearsal([]));
  const listeners = new Map<unknown, () => void>([["frame", () => send("shown")]]);
  const capture: Capture = new Capture(
    { ...options, snapshotPoint: Point.Rehearsed },
    {
      async fetch({ pathname }) {
        const file = pathname.endsWith(".gif") ? gif : files.get(pathname.slice(1));
        return new Response(file, { status: file ? 200 : 404 });
      },
      message(kind, bytes) {
        const [name, ...values] = kind === channelKind ? decode(bytes) : [];
        if (name === "failed" || (name === "console" && values[1])) capture.fail(String(values.at(-1)));
        listeners.get(name)?.();
      },
    },
  );
  const send: Send = (name, ...values) => capture.vm.send(channelKind, encode([name, ...values]));
  const hear = (awaited: string) =>
    capture.unlessFailed(new Promise<void>((resolve) => listeners.set(awaited, resolve)));
  const perform = async (id: number, applet: AppletDescription) => {
    send("screen", 1024, 768, 1000);
    send("encoding", "windows-1252");
    send("start", ...startValues(id, applet, site, [0, 0, 400, 300]));
    await hear("running");
    send("focus", id);
    for (const event of mouseEvents) send("pointer", id, 200, 150, 0, 0, event, event < 503 ? 1 : 0, 0, 1);
    for (const isPressed of [1, 0]) send("key", id, isPressed, 65, 97, 0, 1);
    await capture.pass(500);
    send("destroy", id);
    await hear("stopped");
    // Long enough for the last of its threads to end.
    await capture.pass(20_000);
  };
  try {
    await perform(1, rehearsal(["rehearsal.jar"]));
    await perform(2, rehearsal([]));
    send("encoding", "UTF-8");
    send("rehearsed");
    return { ...(await capture.take(classes, true, laterGroups)), main: options.main };
  } finally {
    capture.vm.stop();
  }
}
