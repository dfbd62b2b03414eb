import type { Machine, VmModule } from "rebrew-vm";
import { Gate } from "../../sandbox/gate/gate.ts";
import { describeFailure, type Fetch } from "../../sandbox/gate/http.ts";
import { type Limits, resolveLimits } from "../../sandbox/gate/limits.ts";
import { Plugins } from "../../sandbox/gate/plugins.ts";
import { checkPolicy } from "../../sandbox/gate/policy.ts";
import { Prefetcher } from "../../sandbox/gate/prefetcher.ts";
import type { Volume } from "../../sandbox/gate/volume.ts";
import { bridgeKind } from "../bridge/wire.ts";
import { inspectionKind } from "../inspection/types.ts";
import { blockingFetch } from "./blocking_fetch.ts";
import { awaitDownloads, type Checkpoint, continueFrom, takeCheckpoint } from "./checkpoint.ts";
import { noteDownload } from "./download_meter.ts";
import { foreseeGroups } from "./foreseen_groups.ts";
import { InspectionPort } from "./inspection.ts";
import { configure, instantiate, takeFiles } from "./instance.ts";
import { layOut } from "./layout.ts";
import { LibraryFiles } from "./library_files.ts";
import { loadParts, type MachineParts } from "./machine_parts.ts";
import { deliverLetter } from "./mailbox.ts";
import { putImage } from "./memory_image.ts";
import { atTime, epochMillis, isPageThread, soon } from "./platform.ts";
import { loadPlugin } from "./plugin_files.ts";
import type { VirtualClock } from "./virtual_clock.ts";
import {
  aborted,
  crashed,
  type Ending,
  noUsage,
  outOfTime,
  type SteppedVm,
  type Vm,
  VmEndedError,
  type VmListener,
  type VmOptions,
  type VmResult,
} from "./vm.ts";
import { returnMemory } from "./vm_memory.ts";

/** RunOutcome::State. */
const State = { Runnable: 0, Idle: 1, Deadlock: 2, Exited: 3, OutOfFuel: 4 } as const;

/** A page has to draw and take input between slices. Elsewhere only messages wait for the end of one. */
const sliceMillis = isPageThread ? 4 : 8;
const longestDiagnostic = 1000;

/** What only an embedder on the VM's own thread can supply. */
export interface LocalListener extends VmListener {
  readonly fetch?: Fetch;
  readonly clock?: VirtualClock;
}

/** Runs a VM on the calling thread, in slices. Throws a TypeError for a policy or a limit that is not valid. */
export function startVm(options: VmOptions, listener: LocalListener = {}, parts?: MachineParts): LocalVm {
  checkPolicy(options.policy ?? {});
  return new LocalVm(options, resolveLimits(options.limits), listener, parts);
}

class LocalVm implements Vm, SteppedVm {
  readonly finished: Promise<VmResult>;
  readonly #gate: Gate;
  readonly #plugins: Plugins;
  readonly #prefetcher: Prefetcher;
  readonly #mounts = new Map<string, Volume>();
  readonly loaded: Promise<void>;
  readonly #startedAt: number;
  readonly #memoryMb: number;
  readonly #inspection: InspectionPort | undefined;
  readonly #onWaiting: VmListener["waiting"];
  readonly #clock: VirtualClock | undefined;
  readonly #cancelDeadline: () => void;
  #settle: (result: VmResult | Promise<VmResult>) => void = () => {};
  #cancelSleep = () => {};
  #library: LibraryFiles | undefined;
  #instance: VmModule | undefined;
  /** Set once it has started, and cleared when it ends or crashes. */
  #machine: Machine | undefined;
  #ending: Ending | undefined;
  #diagnostic = "";
  /** Set for the rest of a slice in which the memory could not grow, as the cause of any abort in it. */
  #memoryEnding: Ending | undefined;
  #isScheduled = false;
  #hasNews = false;

  constructor(options: VmOptions, limits: Required<Limits>, listener: LocalListener, parts?: MachineParts) {
    this.finished = new Promise((resolve) => {
      this.#settle = resolve;
    });
    this.#clock = listener.clock;
    this.#memoryMb = limits.memoryMb;
    this.#plugins = new Plugins(
      (name, blocks) => loadPlugin(options.base, name, blocks),
      limits.heapMb * 2 ** 20,
      () => this.wake(),
    );
    const prefetch = options.checkpoint || listener.fetch ? undefined : options.prefetch;
    this.#prefetcher = new Prefetcher(options.policy ?? {}, prefetch?.addresses ?? [], (file) => {
      if (prefetch && !this.#instance) this.#library?.prefetchGroups(foreseeGroups(file, prefetch.className));
    });
    this.#gate = new Gate(
      {
        policy: options.policy ?? {},
        mounts: this.#mounts,
        outputBytes: limits.outputBytes,
        plugins: this.#plugins,
        fetch: listener.fetch ?? this.#prefetcher.fetch,
      },
      {
        memory: () => this.#memory(),
        output: (stream, bytes) => listener.output?.(stream, bytes) !== false,
        isOutputFull: () => listener.isOutputFull?.() ?? false,
        outputLimitReached: () => this.#end(tooMuchOutput(limits.outputBytes)),
        message: (kind, bytes, pixels) => listener.message?.(kind, bytes, pixels),
        inputWanted: () => (listener.inputWanted ? listener.inputWanted() : this.input(null)),
        denied: (denial) => listener.denied?.(denial),
        consent: async (origin) => (await listener.consent?.(origin)) ?? false,
        downloaded: noteDownload,
        wake: () => this.wake(),
      },
    );
    if (options.stdin) {
      this.input(options.stdin);
      this.input(null);
    }
    this.#inspection = options.inspection && new InspectionPort(options.inspection, listener);
    this.#onWaiting = listener.waiting;
    this.#startedAt = options.startedAt ?? epochMillis();
    this.#cancelDeadline = atTime(this.#startedAt + limits.timeMs, () => this.#end(outOfTime(limits.timeMs)));
    this.loaded = this.#load(options, limits, listener, parts ?? loadParts(options)).catch((error: unknown) => {
      if (!this.#ending) {
        this.#settle(Promise.reject(error));
        this.stop();
      }
    });
  }

  send(kind: number, bytes: Uint8Array): void {
    if (kind === bridgeKind) {
      this.deliver(new Int32Array(bytes.buffer, bytes.byteOffset), bytes.length / 4);
    } else if (kind === inspectionKind) {
      this.#inspection?.receive(bytes);
      this.#schedule();
    } else {
      this.#gate.send(kind, bytes);
    }
  }

  deliver(words: Int32Array, size: number): void {
    const instance = this.#instance;
    if (instance && this.#machine) {
      this.#guard(() => deliverLetter(instance, words, size));
      this.#schedule();
    } else if (!instance && !this.#ending) {
      // A VM that goes on from a checkpoint is called without having spoken first.
      const copy = words.slice(0, size);
      void this.loaded.then(() => this.deliver(copy, size));
    }
  }

  step(): boolean {
    const machine = this.#machine;
    if (this.#hasNews && machine) {
      this.#hasNews = false;
      machine.wake();
    }
    const state = machine && !this.#ending ? this.#guard(() => this.#instance?._machine_step()) : undefined;
    if (state === State.Exited || state === State.OutOfFuel) {
      this.#runSlice();
    }
    if (this.#ending) {
      throw new VmEndedError(this.#ending);
    }
    this.#schedule();
    return state === State.Runnable;
  }

  hurry(evenIfBegun: boolean): void {
    this.#library?.hurry();
    this.#plugins.hurry();
    if (isPageThread) {
      this.#gate.hurry(blockingFetch, evenIfBegun);
    }
  }

  get isStarted(): boolean {
    return this.#machine !== undefined;
  }

  input(bytes: Uint8Array | null): void {
    this.#gate.input(bytes);
  }

  async checkpoint(): Promise<Checkpoint> {
    await this.loaded;
    await awaitDownloads(this.#gate);
    return this.withMachine((instance, machine) => takeCheckpoint(instance, machine, this.#gate));
  }

  stop(): void {
    this.#end(aborted);
  }

  /** Between two slices, gives `act` the running VM's own parts. */
  withMachine<T>(act: (instance: VmModule, machine: Machine) => T): T {
    if (!this.#instance || !this.#machine || this.#ending) {
      throw new Error("The VM is not running");
    }
    return act(this.#instance, this.#machine);
  }

  #memory(): Uint8Array {
    return this.#instance?.HEAPU8 ?? new Uint8Array();
  }

  async #load(options: VmOptions, limits: Required<Limits>, listener: LocalListener, parts: MachineParts) {
    const wake = () => this.wake();
    const warn = (line: string) => listener.output?.(2, new TextEncoder().encode(`${line}\n`));
    const library = new LibraryFiles(options.base, () => this.#memory(), wake, warn);
    this.#library = library;
    const imports = {
      gate: this.#gate,
      library,
      memoryMb: limits.memoryMb,
      diagnostic: (text: string) => {
        this.#diagnostic = (this.#diagnostic + text).slice(0, longestDiagnostic);
      },
      memoryRefused: () => {
        this.#memoryEnding = outOfMemory(limits.memoryMb);
      },
    };
    const [image, instance, layout] = await Promise.all([
      parts.image,
      parts.module.then((module) => instantiate(module, imports)),
      layOut(options, limits.fileBytes, { wake, warn }),
      parts.image ?? options.checkpoint ?? library.prefetchIndex(),
    ]);
    if (this.#ending) {
      return;
    }
    this.#instance = instance;
    for (const [path, volume] of layout.mounts) {
      this.#mounts.set(path, volume);
    }
    if (options.checkpoint) {
      this.#machine = continueFrom(options.checkpoint, instance, this.#gate);
      return this.#schedule();
    }
    if (image) {
      putImage(instance, image);
    }
    const machine = configure(instance, options, limits, layout);
    this.#machine = machine;
    this.#clock?.attach(machine, () => this.#schedule());
    this.#inspection?.attach(instance);
    this.#guard(() => machine.start());
    this.#schedule();
  }

  /** Has every thread that waits for the host try again. */
  wake(): void {
    this.#hasNews = true;
    this.#schedule();
  }

  #schedule(): void {
    if (!this.#isScheduled && this.#machine) {
      this.#isScheduled = true;
      this.#cancelSleep();
      this.#onWaiting?.(false);
      soon(() => this.#guard(() => this.#runSlice()));
    }
  }

  #runSlice(): void {
    this.#isScheduled = false;
    this.#memoryEnding = undefined;
    const machine = this.#machine;
    if (!machine || this.#ending) {
      return;
    }
    if (this.#hasNews) {
      this.#hasNews = false;
      machine.wake();
    }
    this.#inspection?.beforeSlice();
    const { state, wakeInMillis, exitCode } = machine.run(sliceMillis);
    if (this.#inspection?.afterSlice(state === State.Exited, state === State.Deadlock)) {
      this.#onWaiting?.(true);
      return;
    }
    if (state === State.Exited) {
      this.#end({ status: "exited", exitCode });
    } else if (state === State.OutOfFuel) {
      this.#end(outOfFuel(machine.usage().fuel));
    } else if (state === State.Deadlock) {
      this.#end({
        status: "deadlock",
        exitCode: null,
        reason: "deadlock: every thread waits, and nothing can wake one",
      });
    } else if (this.#clock) {
      this.#clock.afterSlice(state === State.Runnable || this.#isScheduled ? 0 : wakeInMillis);
    } else if (state === State.Runnable || wakeInMillis <= 0) {
      this.#schedule();
    } else if (!this.#isScheduled) {
      this.#onWaiting?.(true);
      this.#cancelSleep = atTime(epochMillis() + wakeInMillis, () => this.#schedule());
    }
  }

  /** After a trap the VM's memory may be in any state, so it is never entered again. */
  #guard<T>(enter: () => T): T | undefined {
    try {
      return enter();
    } catch (error) {
      this.#machine = undefined;
      const cause =
        this.#diagnostic.split("\n")[0] || (error instanceof Error && error.stack) || describeFailure(error);
      this.#end(this.#memoryEnding ?? crashed(cause));
      return undefined;
    }
  }

  /** The first ending wins. It may come from inside a slice, which then runs out before the result is made. */
  #end(ending: Ending): void {
    if (!this.#ending) {
      this.#ending = ending;
      queueMicrotask(() => this.#finish(ending));
    }
  }

  #finish(ending: Ending): void {
    this.#cancelDeadline();
    this.#cancelSleep();
    const instance = this.#instance;
    const machine = this.#machine;
    const remains =
      instance && machine && this.#guard(() => ({ files: takeFiles(instance, machine), usage: machine.usage() }));
    const usage = {
      ...noUsage,
      ...remains?.usage,
      timeMs: epochMillis() - this.#startedAt,
      memoryBytes: this.#memory().length,
      outputBytes: this.#gate.outputBytes,
    };
    this.#machine = undefined;
    this.#instance = undefined;
    this.#gate.dispose();
    this.#prefetcher.dispose();
    // A virtual clock keeps its own way into the instance.
    if (instance && !this.#clock) {
      returnMemory(instance.wasmMemory, this.#memoryMb);
    }
    this.#settle({ ...ending, files: remains?.files ?? {}, denials: this.#gate.denials, usage });
  }
}

function outOfFuel(fuel: number): Ending {
  return { status: "fuel-limit", exitCode: null, reason: `the fuel limit of ${fuel} was reached` };
}

function outOfMemory(megabytes: number): Ending {
  return { status: "memory-limit", exitCode: null, reason: `the memory limit of ${megabytes} MB was reached` };
}

function tooMuchOutput(bytes: number): Ending {
  return { status: "output-limit", exitCode: null, reason: `the output limit of ${bytes} bytes was reached` };
}
