// `createVM`: Java classes as a library for JavaScript.

import { resolveLimits } from "../sandbox/gate/limits.ts";
import type { Denial } from "../sandbox/gate/policy.ts";
import type { Bridge } from "./bridge/bridge.ts";
import { handleOf, type JavaObject } from "./bridge/java_objects.ts";
import { type SavedBridges, Switchboard } from "./bridge/switchboard.ts";
import { bridgeKind } from "./bridge/wire.ts";
import type { DistLocation } from "./host/dist_location.ts";
import { startVmInWorker } from "./host/in_worker.ts";
import { atTime, epochMillis, isNode } from "./host/platform.ts";
import { startVm } from "./host/start.ts";
import {
  aborted,
  type Ending,
  outOfTime,
  type SteppedVm,
  type Vm,
  VmEndedError,
  type VmListener,
  type VmOptions,
  type VmResult,
} from "./host/vm.ts";
import { type RunOptions, toVmOptions } from "./run.ts";

const sharedWithRun = [
  "classpath",
  "properties",
  "assertions",
  "files",
  "policy",
  "limits",
  "signal",
  "onStdout",
  "onStderr",
] as const;

export interface CreateVMOptions extends Pick<RunOptions, (typeof sharedWithRun)[number]> {
  /** Runs Java on the calling thread, so that calls return their results and not promises. */
  readonly synchronous?: boolean;
}

/** Classes by name. The declarations that `rebrew types` writes add to this. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to.
export interface JavaClasses {}

export class JavaVM {
  /** Settles when the VM has ended, with its files, denials and usage. */
  readonly finished: Promise<VmResult>;
  readonly #vm: Vm & Partial<SteppedVm>;
  readonly #vmOptions: VmOptions;
  readonly #options: CreateVMOptions;
  readonly #switchboard: Switchboard;
  /** For each call, where a run's is for the whole program. */
  readonly #timeMs: number;
  readonly #denials: Denial[] = [];
  readonly #started: Promise<void>;
  #bridge!: Bridge;
  /** How many are under way. */
  #forks = 0;
  #timedCall: number | undefined;
  #cancelDeadline = () => {};

  static async create(base: DistLocation, options: CreateVMOptions = {}): Promise<JavaVM> {
    const names: string[] = [...sharedWithRun, "synchronous"];
    const unknown = Object.keys(options).find((name) => !names.includes(name));
    if (unknown) throw new TypeError(`"${unknown}" is not an option of createVM; they are ${names.join(", ")}`);
    const { synchronous: _, ...forRun } = options;
    const limits = { ...options.limits, timeMs: undefined };
    const vmOptions = { ...toVmOptions(base, { ...forRun, main: "rebrew.bridge.LibraryHost" }), limits };
    const vm = new JavaVM(vmOptions, options);
    await vm.#started;
    return vm;
  }

  private constructor(vmOptions: VmOptions, options: CreateVMOptions) {
    const { signal, synchronous } = options;
    this.#vmOptions = { ...vmOptions, checkpoint: undefined };
    this.#options = options;
    this.#timeMs = resolveLimits(options.limits).timeMs;
    const streams = {
      1: decoding(options.onStdout ?? printer("stdout")),
      2: decoding(options.onStderr ?? printer("stderr")),
    };
    const listener: VmListener = {
      // On this thread the VM is on the stack, and a callback might call into it.
      output: (stream, bytes) => (synchronous ? queueMicrotask(() => streams[stream](bytes)) : streams[stream](bytes)),
      message: (kind, _bytes, words) => kind === bridgeKind && this.#switchboard.receive(words),
      denied: (denial) => this.#denials.push(denial),
    };
    this.#vm = (synchronous ? startVm : startVmInWorker)(vmOptions, listener);
    let onStarted = () => {};
    this.#switchboard = new Switchboard(this.#vm, {
      isLiveConnect: false,
      checkDeadline: synchronous ? (waitedMs) => this.#checkDeadline(waitedMs) : undefined,
      offered: (bridge) => {
        this.#bridge ??= bridge;
        this.#watchCalls();
        onStarted();
      },
      changed: () => this.#watchCalls(),
      corrupted: () => this.#vm.stop(),
    });
    const abort = () => this.#end(aborted);
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
    this.finished = this.#vm.finished.finally(() => signal?.removeEventListener("abort", abort));
    this.#started = new Promise((resolve, reject) => {
      onStarted = resolve;
      this.finished.then((ending) => this.#end(ending)).then(reject, reject);
    });
  }

  /** Loads and initialises a class. The result has its static members, and `new` makes an instance. */
  importClass<Name extends keyof JavaClasses>(name: Name): Promise<JavaClasses[Name]>;
  importClass(name: string): Promise<JavaObject>;
  async importClass(name: string): Promise<JavaObject> {
    if (typeof name !== "string") throw new TypeError("importClass needs a class's name");
    return this.#bridge.importClass(name);
  }

  /**
   * An independent VM in the same state, with the same options. Its threads go on from where they are, and a call that
   * is under way is answered only here.
   */
  async fork(): Promise<JavaVM> {
    this.#forks++;
    this.#watchCalls();
    const checkpoint = await this.#vm.checkpoint().finally(() => {
      this.#forks--;
      this.#watchCalls();
    });
    const bridges = this.#switchboard.save();
    const copy = new JavaVM({ ...this.#vmOptions, checkpoint }, this.#options);
    await copy.#adopt(bridges);
    return copy;
  }

  async #adopt(bridges: SavedBridges): Promise<void> {
    [this.#bridge] = this.#switchboard.load(bridges, true);
    await Promise.race([this.#vm.loaded, this.#started]);
    this.#watchCalls();
  }

  /** In a fork, its copy of a Java object that JavaScript held in the original VM. */
  counterpartOf<T extends object>(object: T): T {
    const copy = this.#bridge.handles.counterparts.get(object);
    if (!copy) throw new TypeError("That was not a Java object of the original VM when this one was forked from it");
    return copy as T;
  }

  /** Lets Java collect these objects now, and not only after JavaScript's collector has found them unused. */
  release(...objects: JavaObject[]): void {
    for (const object of objects) {
      const handle = handleOf(object);
      if (handle?.owner !== this.#bridge) throw new TypeError("Only a Java object of this VM can be released");
      this.#bridge.release(handle);
    }
  }

  /** How many of Java's objects JavaScript holds, and the other way round. */
  get handles(): { java: number; javaScript: number } {
    return { java: this.#bridge.handles.size, javaScript: this.#bridge.scriptObjects.size };
  }

  /** What the sandbox has refused so far. */
  get denials(): Denial[] {
    return [...this.#denials];
  }

  /** Ends the VM and frees its memory. Calls under way reject, as do later ones. */
  dispose(): void {
    this.#end({ ...aborted, reason: "it was disposed" });
  }

  [(Symbol as { dispose?: symbol }).dispose ?? Symbol.for("Symbol.dispose")](): void {
    this.dispose();
  }

  /** An idle VM keeps Node running only while it could call back. */
  #watchCalls(): void {
    const call = this.#bridge?.oldestCall;
    this.#vm.keepAlive?.(call !== undefined || this.#forks > 0 || this.#bridge?.scriptObjects.size !== 0);
    if (call === this.#timedCall) return;
    this.#timedCall = call;
    this.#cancelDeadline();
    if (call !== undefined) this.#cancelDeadline = atTime(epochMillis() + this.#timeMs, () => this.#runOutOfTime());
  }

  #checkDeadline(waitedMs: number): void {
    if (waitedMs > this.#timeMs) throw this.#runOutOfTime();
  }

  #runOutOfTime(): Error {
    return this.#end(outOfTime(this.#timeMs));
  }

  #end(ending: Ending): Error {
    const error = new VmEndedError(ending);
    this.#switchboard.close(error);
    this.#cancelDeadline();
    this.#vm.stop();
    return error;
  }
}

function decoding(onText: (text: string) => void): (bytes: Uint8Array) => void {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return (bytes) => onText(decoder.decode(bytes, { stream: true }));
}

/** Output that nobody has asked for goes where `java` would put it. A browser's console takes whole lines. */
function printer(stream: "stdout" | "stderr"): (text: string) => void {
  let unfinished = "";
  return (text) => {
    if (isNode) return void process[stream].write(text);
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) console[stream === "stdout" ? "log" : "error"]("%s", line);
  };
}
