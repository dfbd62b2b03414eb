import { Fault, type FileStatus, maximumPathBytes, Refusal } from "./protocol.ts";
import type { Resource } from "./resource.ts";

/**
 * A tree of files outside the VM. `names` leads from its root to a file, and holds no ".", ".." or empty name.
 * A read-only volume leaves out the optional methods.
 */
export interface Volume {
  open(names: readonly string[], flags: number, mode: number): Resource;
  status(names: readonly string[], followLinks: boolean): FileStatus;
  change?(names: readonly string[], change: number, first: number, second: number): void;
  rename?(names: readonly string[], target: Volume, targetNames: readonly string[]): void;
}

/** The volumes that a program can see, by the absolute path at which each appears. */
export type Mounts = ReadonlyMap<string, Volume>;

/** Finds the innermost volume that holds `path`, which must be absolute and normalised. */
export function locate(mounts: Mounts, path: string): { volume: Volume; names: string[] } {
  const [root, ...names] = path === "/" ? [""] : path.split("/");
  const isPlain = (name: string) => name !== "" && name !== "." && name !== ".." && !name.includes("\0");
  if (path === "" || path.length > maximumPathBytes || root !== "" || !names.every(isPlain)) {
    throw new Refusal(Fault.Invalid);
  }
  for (let depth = names.length; depth >= 0; depth--) {
    const volume = mounts.get(`/${names.slice(0, depth).join("/")}`);
    if (volume) {
      return { volume, names: names.slice(depth) };
    }
  }
  throw new Refusal(Fault.Denied);
}
