// The shared cache: each entry is a folder that is made once, however many builds ask for it at the same time.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDone, unlessDone } from "./files.js";
import { cacheFolder } from "./paths.js";

/**
 * A child holds the lock until its input closes, so a build that is killed leaves no stale lock.
 * @param {string} lockFile
 * @param {() => Promise<unknown>} work
 */
async function withLock(lockFile, work) {
  const holder = spawn("flock", [lockFile, "-c", "echo locked; cat"], { stdio: ["pipe", "pipe", "inherit"] });
  await once(holder, "spawn");
  await once(holder.stdout, "data");
  try {
    await work();
  } finally {
    holder.stdin.end();
  }
}

/**
 * Returns the entry's folder, made anew if it is missing or came from another recipe.
 * @param {string} name
 * @param {string} recipe everything that the entry depends on
 * @param {(folder: string) => Promise<unknown>} create creates the folder
 */
export async function cached(name, recipe, create) {
  const folder = join(cacheFolder, name);
  const stamp = `${folder}.recipe`;
  if (isDone(stamp, recipe)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  await withLock(`${folder}.lock`, () =>
    unlessDone(stamp, recipe, () => {
      console.error(`Preparing ${folder}`);
      rmSync(folder, { recursive: true, force: true });
      return create(folder);
    }),
  );
  return folder;
}
