// dist/index.js: the module, the same in Node and in browsers.

import { type RunOptions, type RunResult, runFrom } from "./run.ts";

export type { Limits } from "../sandbox/gate/limits.ts";
export type { Denial, Policy } from "../sandbox/gate/policy.ts";
export { configurePool, type PoolOptions } from "./host/run_queue.ts";
export type { Status, Usage } from "./host/vm.ts";
export type { ClassSource, RunOptions, RunResult } from "./run.ts";

/**
 * Runs a Java program in a sandbox of its own, on another thread. However the program ends, the promise resolves. It
 * rejects only when the run cannot start: for a wrong option, or a file that cannot be loaded.
 */
export function run(options: RunOptions): Promise<RunResult> {
  return runFrom(new URL(".", import.meta.url).href, options);
}
