// Lets only a few runs work at once, so that each one's wall-clock time is its own. A run that sleeps, or waits for
// input, makes room for another.

import { isNode } from "./platform.ts";

export interface PoolOptions {
  /** How many runs may work at once. The default is the count of cores, and at least four. */
  readonly concurrency: number;
}

export interface Turn {
  setWaiting(isWaiting: boolean): void;
  end(): void;
}

/** Each run has a thread, even while it waits. */
const mostThreads = 64;

const cores = () =>
  isNode ? process.getBuiltinModule("node:os").availableParallelism() : navigator.hardwareConcurrency;

let concurrency: number | undefined;
/** In the order of arrival. */
const queued = new Set<(turn: Turn) => void>();
const started = new Set<Turn>();
const waiting = new Set<Turn>();

/** Sets how many calls of `run` work at once. The others queue, and their time limits start when they do. */
export function configurePool(options: PoolOptions): void {
  if (!Number.isInteger(options.concurrency) || options.concurrency < 1) {
    throw new TypeError(`concurrency must be a whole number above zero, not ${String(options.concurrency)}`);
  }
  concurrency = options.concurrency;
  admit();
}

/** Resolves to nothing if the signal comes first. */
export function takeTurn(signal?: AbortSignal): Promise<Turn | undefined> {
  return new Promise((resolve) => {
    const leave = () => settle(undefined);
    const settle = (turn: Turn | undefined) => {
      queued.delete(settle);
      signal?.removeEventListener("abort", leave);
      resolve(turn);
    };
    if (signal?.aborted) {
      return leave();
    }
    signal?.addEventListener("abort", leave);
    queued.add(settle);
    admit();
  });
}

function admit(): void {
  concurrency ??= Math.max(4, cores());
  for (const start of queued) {
    if (started.size - waiting.size >= concurrency || started.size >= Math.max(mostThreads, concurrency)) {
      return;
    }
    const turn: Turn = {
      setWaiting(isWaiting) {
        void (isWaiting ? waiting.add(turn) : waiting.delete(turn));
        admit();
      },
      end() {
        started.delete(turn);
        turn.setWaiting(false);
      },
    };
    started.add(turn);
    start(turn);
  }
}
