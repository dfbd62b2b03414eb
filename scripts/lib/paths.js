// Where the checkout, its build products and the shared cache lie.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url)).replace(/\/$/, "");
export const buildFolder = join(root, "build");
export const distFolder = join(root, "dist");

/** Holds what is fetched or slow to make. Checkouts share it. */
export const cacheFolder = resolve(process.env.REBREW_CACHE ?? join(homedir(), ".cache", "rebrew"));
export const sourcesFolder = join(cacheFolder, "sources");
export const toolsFolder = join(cacheFolder, "tools");
export const javaHome = join(toolsFolder, "lib", "jvm");

/** @param {string} name a program of the pinned toolchain */
export const tool = (name) => join(toolsFolder, "bin", name);

/** @param {string} name a program of the pinned JDK */
export const jdkTool = (name) => join(javaHome, "bin", name);

/** @param {string} name a program from an npm package */
export const npmTool = (name) => join(root, "node_modules", ".bin", name);
