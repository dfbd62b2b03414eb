/** How much a program may use. `Infinity` lifts a limit, except the heap's. */
export interface Limits {
  /** Wall-clock milliseconds, counted from the call that starts the VM. */
  readonly timeMs?: number;
  readonly heapMb?: number;
  /** Live threads of the program's own. */
  readonly threads?: number;
  /** Bytes of stdout and stderr together. */
  readonly outputBytes?: number;
  /** Bytes of in-memory files, and separately the bytes by which granted folders may grow. */
  readonly fileBytes?: number;
  /** Bytes of a code base's persistent files. */
  readonly persistentBytes?: number;
}

const defaultLimits: Required<Limits> = {
  timeMs: Infinity,
  heapMb: 256,
  threads: 1024,
  outputBytes: Infinity,
  fileBytes: 64 * 2 ** 20,
  persistentBytes: 10 * 2 ** 20,
};

/** Fills in the defaults. Throws a TypeError rather than run without a limit that the caller asked for. */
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
  return { ...defaultLimits, ...Object.fromEntries(given) };
}
