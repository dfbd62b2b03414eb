// Runs the plug-ins of vm/plugins for one VM. Each has a memory of its own and imports nothing that reaches outside it.
//
//     request: the plug-in's name in 8 bytes, then what it is to read
//     answer:  an Outcome and a count, as little-endian 32-bit integers, then that many bytes

import { totalOf } from "./parts.ts";
import { Fault, Refusal } from "./protocol.ts";
import { Pipe, type Resource } from "./resource.ts";

const Outcome = { Answered: 0, NeedsAttachment: 1, Failed: 2, OutOfMemory: 3 } as const;

const nameBytes = 8;
/** An instance that has grown past this is not kept idle, as its memory would never shrink. */
const keptBytes = 32 << 20;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(size: number): number;
  /** Nonzero while a job of several requests is under way. */
  serve(address: number, size: number): number;
}

/** Gives one of the product's own plug-ins, or why it could not be loaded. Any other name gives undefined. */
export type PluginLoader = (name: string, blocks: boolean) => Loaded | Promise<WebAssembly.Module> | undefined;
type Loaded = WebAssembly.Module | Error;

class MemoryLimit extends Error {}

export class Plugins {
  readonly #load: PluginLoader;
  readonly #limitBytes: number;
  readonly #wake: () => void;
  /** Null while it loads. */
  readonly #modules = new Map<string, Loaded | null>();
  readonly #instances = new Map<string, Exports>();
  #outcome: number = Outcome.Answered;
  #parts: Uint8Array[] = [];

  /** The plug-ins together may use as much memory as the VM's heap. */
  constructor(load: PluginLoader, heapBytes: number, wake: () => void) {
    this.#load = load;
    this.#limitBytes = Math.max(heapBytes, keptBytes);
    this.#wake = wake;
  }

  /** Finishes the downloads under way, without the event loop. */
  hurry(): void {
    for (const [name, module] of this.#modules) {
      if (module === null) {
        this.#startLoading(name, true);
        this.#wake();
      }
    }
  }

  answer(request: Uint8Array): Resource {
    const name = String.fromCharCode(...request.subarray(0, nameBytes)).trim();
    const module = this.#moduleOf(name);
    this.#outcome = Outcome.Answered;
    this.#parts = [];
    try {
      if (module instanceof Error) throw module;
      this.#serve(name, module, request.subarray(nameBytes));
    } catch (error) {
      this.#instances.delete(name);
      this.#outcome = error instanceof MemoryLimit ? Outcome.OutOfMemory : Outcome.Failed;
      this.#parts = [new TextEncoder().encode((error as Error).message)];
    }
    const size = totalOf(this.#parts, (part) => part.length);
    const answer = new Pipe(() => {});
    for (const part of [new Uint8Array(Int32Array.of(this.#outcome, size).buffer), ...this.#parts.splice(0)]) {
      answer.push(part);
    }
    answer.end("complete");
    return Object.assign(answer, { heldBytes: size });
  }

  /** A download that has failed is reported once, and then tried again. */
  #moduleOf(name: string): Loaded {
    if (!this.#modules.has(name)) this.#startLoading(name, false);
    const module = this.#modules.get(name);
    if (module instanceof Error) this.#modules.delete(name);
    if (!module) throw new Refusal(module === null ? Fault.WouldBlock : Fault.Invalid);
    return module;
  }

  #startLoading(name: string, blocks: boolean): void {
    const module = this.#load(name, blocks);
    if (module instanceof Promise) {
      this.#modules.set(name, null);
      void module
        .catch((error: Error) => error)
        .then((result) => {
          if (this.#modules.get(name) === null) this.#modules.set(name, result);
          this.#wake();
        });
    } else if (module) {
      this.#modules.set(name, module);
    }
  }

  #serve(name: string, module: WebAssembly.Module, request: Uint8Array): void {
    const plugin = this.#instances.get(name) ?? this.#instantiate(name, module);
    const address = plugin.reserve(request.length) >>> 0;
    if (address === 0) throw this.#memoryLimit(name);
    new Uint8Array(plugin.memory.buffer, address).set(request);
    const isUnderWay = plugin.serve(address, request.length) !== 0;
    if (!isUnderWay && plugin.memory.buffer.byteLength > keptBytes) this.#instances.delete(name);
  }

  #memoryLimit(name: string): Error {
    return new MemoryLimit(`The ${name} plug-in needs more than ${this.#limitBytes >> 20} MB`);
  }

  #instantiate(name: string, module: WebAssembly.Module): Exports {
    const copy = (address: number, size: number) => new Uint8Array(plugin.memory.buffer, address >>> 0, size).slice();
    const functions: Record<string, (...values: number[]) => void> = {
      answer: (address, size) => this.#parts.push(copy(address, size)),
      askForAttachment: () => {
        this.#outcome = Outcome.NeedsAttachment;
      },
      fail: (address, size) => {
        throw new Error(new TextDecoder().decode(copy(address, size)));
      },
      // Little CMS dates each profile that it opens. A plug-in's answers must not depend on the time.
      clock_time_get: (_clock, _precision, address) => void new Uint8Array(plugin.memory.buffer, address, 8).fill(0),
      emscripten_notify_memory_growth: () => {
        const used = totalOf(this.#instances.values(), ({ memory }) => memory.buffer.byteLength);
        if (used > this.#limitBytes) throw this.#memoryLimit(name);
      },
    };
    // The C library also imports what it would need to print, which a plug-in does only as it aborts.
    const imports: WebAssembly.Imports = {};
    for (const { module: group, name: imported } of WebAssembly.Module.imports(module)) {
      const refuse = () => {
        throw new Error(`The ${name} plug-in aborted, in ${imported}`);
      };
      imports[group] = { ...imports[group], [imported]: functions[imported] ?? refuse };
    }
    const plugin = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    this.#instances.set(name, plugin);
    plugin._initialize();
    return plugin;
  }
}
