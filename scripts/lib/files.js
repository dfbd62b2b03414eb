// Finding, hashing and replacing files.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Every file under a folder whose name ends in the suffix, sorted. A missing folder has none.
 * @param {string} folder
 */
export function filesUnder(folder, suffix = "") {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(suffix))
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .sort();
}

/** @param {(string | Uint8Array)[]} parts */
export function digest(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, 16);
}

/** @param {string[]} paths */
export const digestFiles = (paths) => digest(...paths.map((path) => readFileSync(path)));

/** @param {string} folder */
export function emptyFolder(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}

/**
 * Does the work unless the stamp file shows that it was last done, to its end, from the same recipe.
 * @param {string} stamp
 * @param {string} recipe
 * @param {() => Promise<unknown>} work
 */
export async function unlessDone(stamp, recipe, work) {
  if (isDone(stamp, recipe)) return;
  rmSync(stamp, { force: true });
  await work();
  writeFileSync(stamp, recipe);
}

/**
 * @param {string} stamp
 * @param {string} recipe
 */
export const isDone = (stamp, recipe) => existsSync(stamp) && readFileSync(stamp, "utf8") === recipe;
