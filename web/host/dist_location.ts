/**
 * Where the files of dist/ lie: the folder's absolute address, ending in a slash, or, once a bundler has renamed them,
 * each file's address by its path.
 */
export type DistLocation = string | ReadonlyMap<string, string>;

export function addressOf(base: DistLocation, path: string): URL {
  // A file that the map lacks is asked for where its siblings would be, so that it fails as any missing file does.
  return typeof base === "string" ? new URL(path, base) : new URL(base.get(path) ?? path, base.get("worker.js"));
}
