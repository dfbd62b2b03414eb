// dist/index.js: the module, the same in Node and in browsers.

import { type CompileOptions, type CompileResult, compileFrom } from "./compiler/compile.ts";
import { type ClassListing, disassembleFrom } from "./compiler/listing.ts";
import { type CreateVMOptions, JavaVM } from "./create_vm.ts";
import { Debugger, type DebugOptions } from "./inspection/debugger.ts";
import { explainMissingFiles } from "./missing_files.ts";
import { base } from "./own_location.ts";
import { type Files, type RunOptions, type RunResult, runFrom } from "./run.ts";

export type { Limits } from "../sandbox/gate/limits.ts";
export type { Denial, Policy } from "../sandbox/gate/policy.ts";
export { JavaError, type JavaObject } from "./bridge/java_objects.ts";
export type { CompileOptions, CompileResult, Diagnostic } from "./compiler/compile.ts";
export type { ClassListing, Constant, Instruction, Member, Method } from "./compiler/listing.ts";
export type { CreateVMOptions, JavaClasses, JavaVM } from "./create_vm.ts";
export { configurePool, type PoolOptions } from "./host/run_queue.ts";
export { type Status, type Usage, VmEndedError } from "./host/vm.ts";
export type { Debugger, DebugOptions, MoveOptions } from "./inspection/debugger.ts";
export type { Breakpoint, Frame, HeapObject, MachineEvent, Stop, Thread, Value } from "./inspection/types.ts";
export type { ClassSource, RunOptions, RunResult } from "./run.ts";

/**
 * Runs a Java program in a sandbox of its own, on another thread. However the program ends, the promise resolves. It
 * rejects only when the run cannot start: for a wrong option, or a file that cannot be loaded.
 */
export function run(options: RunOptions): Promise<RunResult> {
  return runFrom(base, options).catch(explainMissingFiles);
}

/** Starts a VM, in a sandbox of its own, whose classes JavaScript can import and call. */
export function createVM(options?: CreateVMOptions): Promise<JavaVM> {
  return JavaVM.create(base, options).catch(explainMissingFiles);
}

/**
 * Compiles .java files with javac, and assembles .j files, on another thread that stays warm for the next call. Mistakes
 * in the sources come back as diagnostics; the promise rejects only for a wrong option, or when aborted.
 */
export function compile(sources: Files, options?: CompileOptions): Promise<CompileResult> {
  return compileFrom(base, sources, options).catch(explainMissingFiles);
}

/** Lists a class file's constant pool, members and bytecode. Rejects with a TypeError if it is not well formed. */
export function disassemble(classFile: ArrayBuffer | ArrayBufferView): Promise<ClassListing> {
  return disassembleFrom(base, classFile).catch(explainMissingFiles);
}

/** Takes the options of `run`, and gives a program to step through. It starts with the first `step` or `resume`. */
export async function debug(options: DebugOptions): Promise<Debugger> {
  return new Debugger(base, options);
}
