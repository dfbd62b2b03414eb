// dist/index.js: the module, the same in Node and in browsers.

import { type CreateVMOptions, JavaVM } from "./create_vm.ts";
import { type RunOptions, type RunResult, runFrom } from "./run.ts";

export type { Limits } from "../sandbox/gate/limits.ts";
export type { Denial, Policy } from "../sandbox/gate/policy.ts";
export { JavaError, type JavaObject } from "./bridge/java_objects.ts";
export type { CreateVMOptions, JavaClasses, JavaVM } from "./create_vm.ts";
export { configurePool, type PoolOptions } from "./host/run_queue.ts";
export { type Status, type Usage, VmEndedError } from "./host/vm.ts";
export type { ClassSource, RunOptions, RunResult } from "./run.ts";

/**
 * Runs a Java program in a sandbox of its own, on another thread. However the program ends, the promise resolves. It
 * rejects only when the run cannot start: for a wrong option, or a file that cannot be loaded.
 */
export function run(options: RunOptions): Promise<RunResult> {
  return runFrom(new URL(".", import.meta.url).href, options);
}

/** Starts a VM, in a sandbox of its own, whose classes JavaScript can import and call. */
export function createVM(options?: CreateVMOptions): Promise<JavaVM> {
  return JavaVM.create(new URL(".", import.meta.url).href, options);
}
