/** How much a program may use. `Infinity` lifts a limit, except those on memory. */
export interface Limits {
  /** Wall-clock milliseconds, counted from the call that starts the VM. */
  readonly timeMs?: number;
  /** About one for each bytecode. Only a run with this limit is metered. */
  readonly fuel?: number;
  readonly heapMb?: number;
  /** All of the VM's memory: the heap, direct buffers, classes, stacks, files and native libraries' data. */
  readonly memoryMb?: number;
  /** Live threads of the program's own. */
  readonly threads?: number;
  /** Bytes of stdout and stderr together. */
  readonly outputBytes?: number;
  /** Bytes of in-memory files, and separately the bytes by which granted folders may grow. */
  readonly fileBytes?: number;
  /** Bytes of a code base's persistent files. */
  readonly persistentBytes?: number;
}

const megabyte = 2 ** 20;
export const largestHeapMb = 1536;
const heapRangeMb = [2, largestHeapMb];
const memoryRangeMb = [64, 2048];
/** Beyond a heap, as much again in direct buffers, and the files. */
const otherMemoryMb = 128;

const defaultLimits: Required<Limits> = {
  timeMs: Infinity,
  fuel: Infinity,
  heapMb: 256,
  memoryMb: Infinity,
  threads: 1024,
  outputBytes: Infinity,
  fileBytes: 64 * megabyte,
  persistentBytes: 10 * megabyte,
};

/** Fills in the defaults. Throws rather than run without a limit that the caller asked for. */
export function resolveLimits(limits: Limits = {}): Required<Limits> {
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  for (const [key, value] of given) {
    if (!Object.hasOwn(defaultLimits, key)) {
      throw new TypeError(`limits.${key} is not supported; the limits are ${Object.keys(defaultLimits).join(", ")}`);
    }
    if (typeof value !== "number" || !(value >= 0)) {
      throw new TypeError(`limits.${key} must be a number, zero or more, not ${String(value)}`);
    }
  }
  const resolved: Required<Limits> = { ...defaultLimits, ...Object.fromEntries(given) };
  const heapMb = limits.heapMb ?? Math.min(resolved.heapMb, resolved.memoryMb / 2);
  const roomyMb = 2 * heapMb + resolved.fileBytes / megabyte + otherMemoryMb;
  const memoryMb = limits.memoryMb ?? Math.min(roomyMb, memoryRangeMb[1]);
  checkRange("memory", memoryMb, memoryRangeMb);
  checkRange("heap", heapMb, heapRangeMb);
  return { ...resolved, heapMb, memoryMb };
}

function checkRange(what: string, megabytes: number, [least, most]: number[]): void {
  if (megabytes < least || megabytes > most) {
    throw new RangeError(`The ${what} must be from ${least} to ${most} MB, not ${megabytes} MB`);
  }
}
