// The checkout's own source files, as git sees them.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./paths.js";
import { capture, quietly } from "./process.js";

export const clangFormatted = /\.(cpp|h|java)$/;
export const biomeFormatted = /\.(ts|js|json|css)$/;

/** @param {string[]} args a git command that lists paths */
async function list(...args) {
  const paths = (await quietly("git", [...args, "-z"])).split("\0");
  return paths.filter((path) => path && existsSync(join(root, path)));
}

export const allFiles = () => list("ls-files", "--cached", "--others", "--exclude-standard");

/** Files that are new, modified, or changed by commits that the upstream branch lacks. */
export async function changedFiles() {
  const base = (await capture("git", ["merge-base", "HEAD", "@{upstream}"])).stdout.trim() || "HEAD";
  return [...(await list("diff", "--name-only", base)), ...(await list("ls-files", "--others", "--exclude-standard"))];
}
