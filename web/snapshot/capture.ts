// Run by the build (scripts/targets/machine.js): takes a VM as far as a point, and copies its memory.

import createModule, { type VmModule } from "rebrew-vm";
import { loadModule } from "../host/machine_parts.ts";
import { reserveMemory, takeImage } from "../host/memory_image.ts";
import { type LocalListener, startVm } from "../host/start.ts";
import { VirtualClock } from "../host/virtual_clock.ts";
import type { VmOptions } from "../host/vm.ts";

/** Snapshot::Point. */
export const Point = { Booted: 1, Rehearsed: 2 } as const;

/** As in rebrew.snapshot.Snapshot. */
const notesKind = -1;
const longestMillis = 600_000;

export interface Captured extends Pick<VmOptions, "main" | "limits"> {
  readonly image: Uint8Array;
  /** By name, the smaller chunks that a VM which resumes from it asks for. */
  readonly chunks: ReadonlyMap<string, Uint8Array>;
  /** The system properties that were read on the way. */
  readonly properties: Record<string, string | null>;
}

/** Its VM is on a virtual clock, so it takes no time to sleep, and is the same on a slow machine as on a fast one. */
export class Capture {
  readonly vm: ReturnType<typeof startVm>;
  readonly #options: VmOptions;
  readonly #clock = new VirtualClock(0);
  readonly #notes: Promise<string>;
  readonly #failure: Promise<never>;
  #output = "";

  constructor(options: VmOptions & { snapshotPoint: number }, listener: LocalListener = {}) {
    let arrived: (notes: string) => void;
    this.#options = options;
    this.#notes = new Promise((resolve) => {
      arrived = resolve;
    });
    const { fetch } = listener;
    this.vm = startVm(
      { ...options, tiers: "interpret" },
      {
        clock: this.#clock,
        fetch: fetch && ((url, request) => this.#clock.hold(fetch(url, request))),
        output: (_stream, bytes) => {
          this.#output += new TextDecoder().decode(bytes);
        },
        message: (kind, bytes, words) =>
          kind === notesKind ? arrived(new TextDecoder().decode(bytes)) : listener.message?.(kind, bytes, words),
      },
    );
    this.#clock.at(longestMillis, () => this.fail("It did not reach its point."));
    this.#failure = this.vm.finished.then(() => Promise.reject(new Error(this.#output || "The VM ended.")));
    this.#failure.catch(() => {});
  }

  fail(cause: string): void {
    this.#output += `${cause}\n`;
    // The lines of a stack trace come one at a time.
    this.#clock.at(this.#clock.now + 100, () => this.vm.stop());
  }

  unlessFailed<T>(work: Promise<T>): Promise<T> {
    return Promise.race([work, this.#failure]);
  }

  /** Lets the VM run on for a time. */
  pass(millis: number): Promise<void> {
    return this.unlessFailed(new Promise((resolve) => this.#clock.at(this.#clock.now + millis, resolve)));
  }

  /** Waits for the point. `classes` are to be loaded there, if they are not yet, and the chunks of `groups` repacked. */
  async take(classes: readonly string[], packsClasses: boolean, groups: readonly string[] = []): Promise<Captured> {
    const notes = await this.unlessFailed(this.#notes);
    const module = await loadModule(this.#options);
    const [fresh, copy] = await this.#clock.hold(Promise.all([bareInstance(module), bareInstance(module)]));
    await this.pass(1);
    const chunks = new Map<string, Uint8Array>();
    this.vm.withMachine((instance, machine) => {
      for (const name of classes) instance.preload(name);
      for (const group of groups) {
        const { path, address, size } = machine.repack(group);
        chunks.set(path, instance.HEAPU8.slice(address, address + size));
      }
      reserveMemory(copy, instance.memoryInUse()).set(instance.HEAPU8.subarray(0, instance.memoryInUse()));
    });
    this.vm.stop();
    copy.machine().freeze(packsClasses);
    const image = takeImage(copy.HEAPU8.subarray(0, copy.memoryInUse()), fresh.HEAPU8, packsClasses);
    const entries = notes
      .split("\0")
      .slice(0, -1)
      .map((note) => note.split(/=(.*)/s))
      .map(([name, value]) => [name, value ?? null]);
    return { image, chunks, properties: Object.fromEntries(entries.sort()) };
  }
}

/** One that is connected to nothing. */
function bareInstance(module: WebAssembly.Module): Promise<VmModule> {
  return createModule({
    print: console.error,
    printErr: console.error,
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
  });
}
