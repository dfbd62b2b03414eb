import type { Machine } from "rebrew-vm";
import { soon } from "./platform.ts";

/**
 * Time that passes with the VM's work, and leaps ahead when every thread waits. A run on it gives the same result on a
 * slow machine as on a fast one, and spends no time asleep. Times are milliseconds since the VM started.
 */
export class VirtualClock {
  readonly #wallStart: number;
  #timers: { time: number; callback: () => void }[] = [];
  #machine: Machine | undefined;
  #runSlice = () => {};
  #holds = 0;
  #slices = 0;
  now = 0;

  /** What the program is to take for the date as it starts. */
  constructor(wallStart: number) {
    this.#wallStart = wallStart;
  }

  attach(machine: Machine, runSlice: () => void): void {
    machine.useVirtualClock(this.#wallStart);
    this.#machine = machine;
    this.#runSlice = runSlice;
  }

  at(time: number, callback: () => void): void {
    this.#timers.push({ time, callback });
    this.#timers.sort((first, second) => first.time - second.time);
  }

  /** The clock does not leap while the VM waits for something real. */
  hold<T>(work: Promise<T>): Promise<T> {
    this.#holds++;
    return work.finally(() => {
      this.#holds--;
      this.#runSlice();
    });
  }

  /** `idleMillis` is how long the VM's threads would all sleep on. */
  afterSlice(idleMillis: number): void {
    const slice = ++this.#slices;
    this.#advance(0);
    if (idleMillis <= 0) {
      this.#runSlice();
      return;
    }
    // Two turns, so that a slice for whatever the last one has set going comes first.
    soon(() => soon(() => slice === this.#slices && this.#holds === 0 && this.#leap(idleMillis)));
  }

  #leap(idleMillis: number): void {
    const millis = Math.min(idleMillis, (this.#timers[0]?.time ?? Infinity) - this.now);
    if (millis < Infinity) {
      this.#advance(Math.max(millis, 0));
      this.#runSlice();
    }
  }

  #advance(millis: number): void {
    this.now = this.#machine?.skip(millis) ?? 0;
    while (this.#timers[0]?.time <= this.now) {
      this.#timers.shift()?.callback();
    }
  }
}
