// web/host owns the driving of a VM, the same way in a Worker, in a page and in Node: loading it, running it in slices,
// and connecting its gate to the embedder. `startVm` runs it on this thread, and `startVmInWorker` on another.

import type { OutputStream } from "../../sandbox/gate/gate.ts";
import type { Limits } from "../../sandbox/gate/limits.ts";
import type { Denial, Policy } from "../../sandbox/gate/policy.ts";
import type { InspectionOptions } from "../inspection/types.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { DistLocation } from "./dist_location.ts";

/** A path of the host (Node only), the address of a jar or of a folder, a jar's bytes, or files by their paths. */
export type ClassPathEntry = string | { readonly url: string } | Uint8Array | ReadonlyMap<string, Uint8Array>;

/** Plain data, so that it can be posted to a Worker. One of `main`, `jar` and `source` says what to run. */
export interface VmOptions {
  readonly base: DistLocation;
  readonly main?: string;
  readonly jar?: ClassPathEntry;
  /** The host's path of a Java source file, to compile and run. */
  readonly source?: string;
  readonly classpath?: readonly ClassPathEntry[];
  readonly args?: readonly string[];
  readonly properties?: Readonly<Record<string, string>>;
  /** The first contents of the private file system. */
  readonly files?: ReadonlyMap<string, Uint8Array>;
  /** All of stdin, where it is known beforehand. */
  readonly stdin?: Uint8Array;
  /** As the program sees it. The default is /app, which is private. */
  readonly workingDirectory?: string;
  /** Whose persistent files it gets, if the policy grants them. */
  readonly codeBase?: string;
  readonly policy?: Policy;
  readonly limits?: Limits;
  /** When the time limit began, on the clock of `epochMillis`. The default is now. */
  readonly startedAt?: number;
  readonly tiers?: "interpret" | "mixed" | "compile";
  readonly stackBytes?: number;
  readonly assertions?: boolean;
  readonly verboseClass?: boolean;
  /** Collects after every so many allocations. */
  readonly gcStress?: number;
  /** The calls after which a method is queued for the compiler. */
  readonly compileThreshold?: number;
  readonly inspection?: InspectionOptions;
  /** The internal name of an applet's class, and the archives or classes that its loader is going to ask for. */
  readonly prefetch?: { readonly className: string; readonly addresses: readonly string[] };
  /** Goes on from here, in place of starting. The other options must be those of the VM that it was taken from. */
  readonly checkpoint?: Checkpoint;
  /** For the build: the Snapshot::Point at which to stop. */
  readonly snapshotPoint?: number;
}

/** Arrays handed to a listener are its own. */
export interface VmListener {
  /** Returns false if nobody reads the stream any more, which the program sees as a broken pipe. */
  output?(stream: OutputStream, bytes: Uint8Array): unknown;
  /** While this holds, a thread that writes waits for `wake`. Only on the VM's own thread. */
  isOutputFull?(): boolean;
  /** What Java's `Channel.post` sent. */
  message?(kind: number, bytes: Uint8Array, pixels: Uint32Array | undefined): void;
  /** The program has read all the input so far: answer with one call of `Vm.input`. Without this, stdin is empty. */
  inputWanted?(): void;
  denied?(denial: Denial): void;
  /** Whether the program may reach an origin that the policy does not cover. Without this, it may not. */
  consent?(origin: string): Promise<boolean>;
  /** Of a VM on another thread. `watchDownloads` tells of those on this one. */
  progress?(progress: Progress): void;
  /** Whether every thread is asleep or waits for the host. */
  waiting?(isWaiting: boolean): void;
}

/** Bytes of the downloads so far. The total grows as more of them begin. */
export interface Progress {
  readonly loaded: number;
  readonly total: number;
}

export type Status =
  "exited" | "time-limit" | "fuel-limit" | "output-limit" | "memory-limit" | "deadlock" | "aborted" | "crashed";

export interface Usage {
  readonly timeMs: number;
  /** Zero unless `limits.fuel` was set. */
  readonly fuel: number;
  readonly classes: number;
  readonly compiledMethods: number;
  readonly collections: number;
  readonly longestPauseMs: number;
  /** In use at the end, garbage included. */
  readonly heapBytes: number;
  /** The size to which the VM's whole memory grew. */
  readonly memoryBytes: number;
  readonly fileBytes: number;
  readonly outputBytes: number;
}

export interface VmResult {
  readonly status: Status;
  /** Null unless the status is "exited". */
  readonly exitCode: number | null;
  /** Why it ended, in a line, unless the status is "exited". */
  readonly reason?: string;
  /** The private files, by absolute path. Empty when the VM crashed or had to be ended by force. */
  readonly files: Record<string, Uint8Array>;
  readonly denials: Denial[];
  readonly usage: Usage;
}

export type Ending = Pick<VmResult, "status" | "exitCode" | "reason">;

export interface Vm {
  /** Rejects, with an Error that names the file and the cause, only if the VM could not start. */
  readonly finished: Promise<VmResult>;
  /** To Java's `Channel.take`. */
  send(kind: number, bytes: Uint8Array): void;
  /** More of stdin, or null for its end. */
  input(bytes: Uint8Array | null): void;
  /** Resolves right after the last message that the VM posted before the copy was made. */
  checkpoint(): Promise<Checkpoint>;
  stop(): void;
  /** Whether a VM on another thread keeps Node running, which it does at first. */
  keepAlive?(isNeeded: boolean): void;
}

/** A VM on this thread, which a caller can run by itself. */
export interface SteppedVm {
  /** Whether it has been loaded, which needs the event loop. */
  readonly isStarted: boolean;
  /** Resolves when it has, or has failed to. */
  readonly loaded: Promise<void>;
  /** Takes the first `size` words of a message of the bridge. */
  deliver(words: Int32Array, size: number): void;
  /** Runs one thread for a moment. False if none can run. Throws if the VM has ended. */
  step(): boolean;
  /** Finishes downloads without waiting for the event loop: the ones not yet begun, or all of them. */
  hurry(evenIfBegun: boolean): void;
}

/** What a call into Java throws once the VM has ended. */
export class VmEndedError extends Error {
  override readonly name = "VmEndedError";
  readonly status: Status;

  constructor({ status, reason, exitCode }: Ending) {
    super(`The Java VM has ended: ${reason ?? `the program called System.exit(${exitCode})`}`);
    this.status = status;
  }
}

export const noUsage: Usage = {
  timeMs: 0,
  fuel: 0,
  classes: 0,
  compiledMethods: 0,
  collections: 0,
  longestPauseMs: 0,
  heapBytes: 0,
  memoryBytes: 0,
  fileBytes: 0,
  outputBytes: 0,
};

export const aborted: Ending = { status: "aborted", exitCode: null, reason: "the run was aborted" };

export function outOfTime(timeMs: number): Ending {
  return { status: "time-limit", exitCode: null, reason: `the time limit of ${timeMs / 1000} s was reached` };
}

export function crashed(cause: string): Ending {
  return { status: "crashed", exitCode: null, reason: `the VM crashed: ${cause}` };
}
