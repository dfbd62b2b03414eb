// Reads the JSON of vm/inspection, where a value is still its bits.

import { floatingText } from "../compiler/number_text.ts";
import type { Frame, MachineEvent, Stop, Thread, Value } from "./types.ts";

type RawValue = { name: string; type: string; bits: string; slot: number };
type RawFrame = Omit<Frame, "locals" | "stack"> & { locals: RawValue[]; stack: RawValue[] };
type RawThread = Omit<Thread, "state" | "frames"> & { status: number; frames: RawFrame[] };
type RawObject = { address: number; type: string; hash: number; length: number } & (
  | { text: string; members?: never; isCut?: never }
  | { text?: never; members: RawValue[]; isCut: boolean }
);
type RawStop = Omit<Stop, "reason" | "threads" | "classes"> & {
  reason: number;
  threads: RawThread[];
  classes: { name: string; fields: RawValue[] }[];
  objects: RawObject[];
};

/** In the order of Stepper::Reason. */
const reasons = ["step", "breakpoint", "pause", "start", "end"] as const;
const boxes = /^java\.lang\.(Integer|Long|Short|Byte|Float|Double|Boolean|Character)$/;

export function readReport(bytes: Uint8Array): { events: MachineEvent[]; stop?: Stop } {
  const { events = [], stop } = JSON.parse(new TextDecoder().decode(bytes));
  return { events: events.map(readEvent), stop: stop && readStop(stop) };
}

function readEvent({ micros, pauseMicros, ...rest }: { micros: number; pauseMicros?: number }) {
  return { ...rest, timeMs: micros / 1000, ...(pauseMicros === undefined ? {} : { pauseMs: pauseMicros / 1000 }) };
}

function stateOf(status: number): Thread["state"] {
  return status & 0x400 ? "BLOCKED" : status & 0x20 ? "TIMED_WAITING" : status & 0x10 ? "WAITING" : "RUNNABLE";
}

function readPrimitive({ type, bits }: RawValue): Pick<Value, "type" | "text"> {
  const signed = (width: number) => String(BigInt.asIntN(width, BigInt(bits)));
  switch (type) {
    case "Z":
      return { type: "boolean", text: String(bits !== "0") };
    case "C":
      return { type: "char", text: `'${JSON.stringify(String.fromCharCode(Number(bits))).slice(1, -1)}'` };
    case "B":
      return { type: "byte", text: signed(8) };
    case "S":
      return { type: "short", text: signed(16) };
    case "I":
      return { type: "int", text: signed(32) };
    case "J":
      return { type: "long", text: bits };
    default:
      return { type: type === "F" ? "float" : "double", text: floatingText(bits, type === "F") };
  }
}

function describe({ type, hash, length, text, members }: RawObject): string {
  if (text !== undefined) {
    return JSON.stringify(text) + (text.length < length ? "…" : "");
  }
  if (boxes.test(type) && members.length === 1) {
    return readPrimitive(members[0]).text;
  }
  const simpleName = type.replace(/\$\$Lambda.*/, "$$$$Lambda").replace(/.*\./, "");
  return `${length < 0 ? simpleName : simpleName.replace("[]", `[${length}]`)}@${hash.toString(16)}`;
}

function readStop({ reason, threads, classes, objects, ...rest }: RawStop): Stop {
  const byAddress = new Map(
    objects.map((raw) => [raw.address, { raw, object: { id: raw.hash, members: [] as Value[], isCut: !!raw.isCut } }]),
  );
  const read = (value: RawValue): Value => {
    if (value.type !== "L") {
      return { name: value.name, ...readPrimitive(value) };
    }
    const target = byAddress.get(Number(value.bits));
    return target
      ? { name: value.name, type: target.raw.type, text: describe(target.raw), object: target.object }
      : { name: value.name, type: "null", text: "null" };
  };
  for (const { raw, object } of byAddress.values()) {
    object.members = boxes.test(raw.type) ? [] : (raw.members?.map(read) ?? []);
  }
  const readFrame = (frame: RawFrame): Frame => ({
    ...frame,
    locals: frame.locals.map((local) => ({ ...read(local), slot: local.slot })),
    stack: frame.stack.map(read),
  });
  return {
    ...rest,
    reason: reasons[reason],
    threads: threads.map(({ status, frames, ...thread }) => ({
      ...thread,
      state: stateOf(status),
      frames: frames.map(readFrame),
    })),
    classes: classes.map(({ name, fields }) => ({ name, fields: fields.map(read) })),
  };
}
