// web/inspection owns `debug` and the `onEvent` of `run`. This file declares what they tell their callers.

/** `timeMs` counts from the machine's first event. */
export type MachineEvent = { readonly timeMs: number } & (
  | { type: "class"; name: string; stage: "loaded" | "linked" | "initialized"; isLibrary: boolean }
  | { type: "heap"; eden: number; survivor: number; old: number }
  | { type: "collection"; isFull: boolean; pauseMs: number }
  | {
      type: "compiled";
      className: string;
      method: string;
      descriptor: string;
      isLibrary: boolean;
      entry: "call" | "loop";
    }
);

export interface Value {
  /** A variable's, a field's or an element's. Empty for an operand, and where the class has no names. */
  readonly name: string;
  /** As source code has it; for a reference, the class of the object, or "null". */
  readonly type: string;
  /** As Java would write it; for an object, its class and identity hash, as in "Node@1b6d3586". */
  readonly text: string;
  /** Two references to one object have the same `object`, within one stop. */
  readonly object?: HeapObject;
}

export interface HeapObject {
  /** Its identity hash, which tells it from others at every stop. */
  readonly id: number;
  /** Its fields or its first elements. */
  readonly members: readonly Value[];
  /** It has more members than were copied. */
  readonly isCut: boolean;
}

export interface Frame {
  readonly className: string;
  readonly method: string;
  readonly descriptor: string;
  /** The name of its source file, without folders. */
  readonly file: string;
  readonly line: number;
  /** The instruction that is next, or in a caller the call. */
  readonly offset: number;
  /** It is not stepped through, and shows no variables. */
  readonly isLibrary: boolean;
  readonly locals: readonly (Value & { readonly slot: number })[];
  /** From the deepest operand to the top one. */
  readonly stack: readonly Value[];
}

export interface Thread {
  readonly id: number;
  readonly name: string;
  readonly state: "RUNNABLE" | "BLOCKED" | "WAITING" | "TIMED_WAITING";
  /** From the top. */
  readonly frames: readonly Frame[];
  readonly hasMoreFrames: boolean;
}

export interface Stop {
  /** "start" is as far back as the history goes. "end" is the last step of a program that exited or deadlocked. */
  readonly reason: "step" | "breakpoint" | "pause" | "start" | "end";
  /** Steps are numbered from 0. The history holds those from `firstStep` to `lastStep`. */
  readonly step: number;
  readonly firstStep: number;
  readonly lastStep: number;
  /** The id of the thread that takes this step. */
  readonly thread: number;
  /** Those that are in the program's own code, or in calls from it. */
  readonly threads: readonly Thread[];
  /** The static fields of the classes that are stepped through. */
  readonly classes: readonly { readonly name: string; readonly fields: readonly Value[] }[];
}

export interface Breakpoint {
  readonly file: string;
  readonly line: number;
}

/** In the order of Stepper::Unit. */
export const units = ["instruction", "into", "over", "out", "breakpoint"] as const;

export type Command =
  | { readonly type: "move"; readonly unit: number; readonly backwards: boolean; readonly thread: number }
  | { readonly type: "breakpoints"; readonly breakpoints: readonly Breakpoint[] }
  | { readonly type: "pause" };

export interface InspectionOptions {
  /** Set for a run that is stepped through. */
  readonly stepping?: { readonly classes: readonly string[]; readonly commands: readonly Command[] };
}

/** The kind that commands and reports have on the VM's channel. */
export const inspectionKind = 4;
