// Connects one VM's bridges to it. Applets have one for each class loader, and a library has just one.
import type { SteppedVm, Vm } from "../host/vm.ts";
import { Bridge, type Link, type SavedBridge } from "./bridge.ts";
import { bridgeKind, Reader, type Writer } from "./wire.ts";

export interface SwitchboardOptions extends Pick<Link, "isLiveConnect" | "offered" | "askPage" | "changed"> {
  /** Given for synchronous calls. Throws if one has taken too long. */
  checkDeadline?(waitedMillis: number): void;
  /** The VM has sent what our own Java never would. */
  corrupted(error: Error): void;
}

export type SavedBridges = ReadonlyMap<number, { bridge: Bridge; saved: SavedBridge }>;

const mostBridges = 4096;
/** Asking a second time for what is already on its way is worth it only to a call that is really held up. */
const patienceMillis = 50;

export class Switchboard implements Link {
  readonly isSynchronous: boolean;
  readonly isLiveConnect: boolean;
  readonly offered: Link["offered"];
  readonly askPage: Link["askPage"];
  readonly changed: Link["changed"];
  readonly #options: SwitchboardOptions;
  #vm: Vm & Partial<SteppedVm>;
  #bridges = new Map<number, Bridge>();
  /** A VM on this thread posts from inside Wasm, where no script may run. */
  readonly #inbox: Uint32Array[] = [];
  #callDepth = 0;
  #ending: Error | undefined;

  constructor(vm: Vm & Partial<SteppedVm>, options: SwitchboardOptions) {
    this.#vm = vm;
    this.#options = options;
    this.isSynchronous = options.checkDeadline !== undefined;
    this.isLiveConnect = options.isLiveConnect;
    this.offered = options.offered;
    this.askPage = options.askPage;
    this.changed = options.changed;
  }

  send({ words, size }: Writer): void {
    if (this.#vm.deliver) this.#vm.deliver(words, size);
    else this.#vm.send(bridgeKind, new Uint8Array(words.slice(0, size).buffer));
  }

  /** For each message of `bridgeKind` from the VM. */
  receive(words: Uint32Array | undefined): void {
    if (!words) return;
    if (!this.#vm.deliver) this.#dispatch(words);
    else if (this.#inbox.push(words) === 1 && this.#callDepth === 0) queueMicrotask(() => this.drain());
  }

  /** Deals now with the messages that would be dealt with after the present script. */
  drain(): void {
    for (let words = this.#inbox.shift(); words; words = this.#inbox.shift()) this.#dispatch(words);
  }

  #dispatch(words: Uint32Array): void {
    if (this.#ending) return;
    try {
      const reader = new Reader(words);
      const home = reader.word();
      const bridge = this.#bridges.get(home) ?? this.#open(home);
      bridge.receive(reader);
      if (bridge.isClosed) this.#bridges.delete(home);
    } catch (error) {
      const reason = new Error(`The Java VM was stopped: ${(error as Error).message}`, { cause: error });
      this.close(reason);
      this.#options.corrupted(reason);
    }
  }

  #open(home: number, bridge = new Bridge(this, home)): Bridge {
    if (this.#bridges.size >= mostBridges) throw new RangeError("it opened too many bridges to JavaScript");
    this.#bridges.set(home, bridge);
    return bridge;
  }

  runUntil(call: { readonly isOver: boolean }): void {
    const vm = this.#vm as SteppedVm;
    let startedAt: number | undefined;
    this.#callDepth++;
    try {
      for (let turns = 0; !call.isOver; turns++) {
        const words = this.#inbox.shift();
        if (words) {
          // Time that a script takes, as in an alert, is not the call's.
          const before = startedAt === undefined ? 0 : performance.now();
          this.#dispatch(words);
          if (startedAt !== undefined) startedAt += performance.now() - before;
        } else if (this.#ending) {
          throw this.#ending;
        } else {
          const isIdle = !vm.step();
          if (this.#inbox.length > 0 && turns === 0) continue;
          startedAt ??= performance.now();
          this.#keepWaiting(performance.now() - startedAt, isIdle);
        }
      }
    } finally {
      if (--this.#callDepth === 0 && this.#inbox.length > 0) queueMicrotask(() => this.drain());
    }
  }

  #keepWaiting(waitedMillis: number, isIdle: boolean): void {
    this.#options.checkDeadline?.(waitedMillis);
    if (isIdle || waitedMillis > patienceMillis) this.#vm.hurry?.(waitedMillis > (isIdle ? 1 : 10) * patienceMillis);
  }

  close(reason: Error): void {
    this.#ending ??= reason;
    for (const bridge of this.#bridges.values()) bridge.close(reason);
    this.#bridges.clear();
  }

  /** To be called at the very point, among the VM's messages, at which its memory is copied. */
  save(): SavedBridges {
    this.drain();
    return new Map([...this.#bridges].map(([home, bridge]) => [home, { bridge, saved: bridge.save() }]));
  }

  /** Goes on with a VM that takes the place of the last one. */
  reconnect(vm: Vm & Partial<SteppedVm>): void {
    this.#vm = vm;
    this.#ending = undefined;
  }

  /** Once the VM has that memory again. Pass `isFork` if it is another VM's, and get the bridges. */
  load(bridges: SavedBridges, isFork = false): Bridge[] {
    const reason = new Error("This object did not exist at the checkpoint that was restored");
    for (const bridge of this.#bridges.values()) bridge.close(reason);
    this.#bridges.clear();
    this.#inbox.length = 0;
    for (const [home, { bridge, saved }] of bridges) this.#open(home, isFork ? undefined : bridge).load(saved);
    return [...this.#bridges.values()];
  }
}
