import createModule, { type Machine, type VmModule } from "rebrew-vm";
import type { Gate } from "../../sandbox/gate/gate.ts";
import type { Limits } from "../../sandbox/gate/limits.ts";
import { Fault } from "../../sandbox/gate/protocol.ts";
import { confineRuntime, type RuntimeHost } from "../../sandbox/gate/runtime_imports.ts";
import { CompiledCode } from "./compiled_code.ts";
import type { Layout } from "./layout.ts";
import type { LibraryFiles } from "./library_files.ts";
import { localeProperties } from "./platform.ts";
import type { VmOptions } from "./vm.ts";
import { takeMemory } from "./vm_memory.ts";

const megabyte = 2 ** 20;
const largestCount = 2 ** 31 - 1;

/** VmOptions::Tiers and VmOptions::Launch. */
const tierNumbers = { interpret: 0, mixed: 1, compile: 2 } as const;
const launchNumbers = { class: 1, jar: 2, source: 4 } as const;

export interface Imports extends Omit<RuntimeHost, "memory"> {
  readonly gate: Gate;
  readonly library: LibraryFiles;
  readonly memoryMb: number;
}

export function instantiate(module: WebAssembly.Module, imports: Imports): Promise<VmModule> {
  const wasmMemory = takeMemory(imports.memoryMb);
  const code = new CompiledCode(imports.memoryMb);
  return new Promise((resolve, reject) => {
    let seal: () => void;
    createModule({
      wasmMemory,
      code,
      gate: imports.gate.imports,
      library: imports.library.imports,
      print: imports.diagnostic,
      printErr: imports.diagnostic,
      instantiateWasm(wasmImports, done) {
        seal = confineRuntime(wasmImports, { ...imports, memory: () => new Uint8Array(wasmMemory.buffer) });
        WebAssembly.instantiate(module, wasmImports).then(done).catch(reject);
      },
    }).then((instance) => {
      seal();
      code.attach(wasmMemory, instance.wasmTable);
      resolve(instance);
    }, reject);
  });
}

/** Makes a machine that is ready to start. Throws if the options or the class library do not allow one. */
export function configure(instance: VmModule, options: VmOptions, limits: Required<Limits>, layout: Layout): Machine {
  const machine = instance.machine();
  if (options.snapshotPoint) {
    machine.stopAt(options.snapshotPoint);
  }
  const properties = {
    ...(options.snapshotPoint ? {} : localeProperties()),
    "java.class.path": layout.classPath.join(":"),
    ...options.properties,
  };
  for (const [name, value] of Object.entries(properties)) {
    machine.setProperty(name, value);
  }
  for (const argument of options.args ?? []) {
    machine.addArgument(argument);
  }
  for (const path of layout.mounts.keys()) {
    machine.mount(path);
  }
  const failure = machine.prepare({
    launch: launchNumbers[layout.launch],
    main: layout.main,
    tiers: tierNumbers[options.tiers ?? "mixed"],
    heapBytes: limits.heapMb * megabyte,
    memoryBytes: limits.memoryMb * megabyte,
    stackBytes: Math.min(options.stackBytes ?? megabyte, largestCount),
    maxThreads: Math.floor(Math.min(limits.threads, largestCount)),
    gcStress: options.gcStress ?? 0,
    compileThreshold: options.compileThreshold ?? 0,
    fuel: limits.fuel < Infinity ? Math.min(Math.max(1, Math.floor(limits.fuel)), Number.MAX_SAFE_INTEGER) : 0,
    assertions: options.assertions ?? false,
    verboseClass: options.verboseClass ?? false,
    workingDirectory: layout.workingDirectory,
    fileBytes: Math.min(limits.fileBytes, largestCount),
  });
  if (failure) {
    throw new Error(`Could not start: ${failure}`);
  }
  for (const [path, contents] of options.files ?? []) {
    const outcome = machine.addFile(path, contents);
    if (outcome < 0) {
      const cause = outcome === Fault.NoSpace ? "the files exceed limits.fileBytes" : "that cannot be a file's path";
      throw new RangeError(`Could not create the file "${path}": ${cause}`);
    }
  }
  return machine;
}

/** Ends the machine's use of its files, and copies out the private ones. */
export function takeFiles(instance: VmModule, machine: Machine): Record<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  // The count and the sizes come from the VM, so together they must not exceed what its memory could hold.
  let room = instance.HEAPU8.length;
  for (let index = machine.finish() - 1; index >= 0 && room > 0; index--) {
    const { path, address, size } = machine.file(index);
    files.set(`/${path.slice(1)}`, instance.HEAPU8.slice(address, address + size));
    room -= size + 64;
  }
  return Object.fromEntries([...files].sort(([first], [second]) => (first < second ? -1 : 1)));
}
