// The loader that Emscripten writes, with what vm/embind/machine.cpp binds.
declare module "rebrew-vm" {
  export interface Settings {
    launch: number;
    main: string;
    tiers: number;
    heapBytes: number;
    memoryBytes: number;
    stackBytes: number;
    maxThreads: number;
    gcStress: number;
    compileThreshold: number;
    fuel: number;
    assertions: boolean;
    verboseClass: boolean;
    workingDirectory: string;
    fileBytes: number;
  }

  export interface Machine {
    stopAt(point: number): void;
    addArgument(argument: string): void;
    setProperty(name: string, value: string): void;
    mount(path: string): void;
    prepare(settings: Settings): string;
    addFile(path: string, contents: Uint8Array): number;
    useVirtualClock(wallMillis: number): void;
    skip(millis: number): number;
    start(): void;
    run(budgetMillis: number): { state: number; wakeInMillis: number; exitCode: number };
    wake(): void;
    usage(): {
      classes: number;
      compiledMethods: number;
      collections: number;
      longestPauseMs: number;
      heapBytes: number;
      fileBytes: number;
      fuel: number;
    };
    clock(): number;
    continueFrom(reading: number): void;
    repack(group: string): { path: string; address: number; size: number };
    freeze(packsClasses: boolean): void;
    finish(): number;
    file(index: number): { path: string; address: number; size: number };
  }

  export interface Inspection {
    takeReport(): string;
    stepThrough(className: string): void;
    clearBreakpoints(): void;
    addBreakpoint(file: string, line: number): void;
    move(unit: number, backwards: boolean, thread: number): void;
    pause(): void;
    holdEnd(isDeadlock: boolean): boolean;
  }

  export interface VmModule {
    readonly Inspection: new (steps: boolean) => Inspection;
    machine(): Machine;
    growMemory(bytes: number): boolean;
    memoryInUse(): number;
    preload(name: string): void;
    readonly HEAPU8: Uint8Array;
    readonly HEAP32: Int32Array;
    _mailbox_reserve(words: number): number;
    _mailbox_deliver(): void;
    _machine_step(): number;
    readonly wasmMemory: WebAssembly.Memory;
    readonly wasmTable: WebAssembly.Table;
  }

  export interface ModuleOptions {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
    print(line: string): void;
    printErr(line: string): void;
    /** What the files vm/embind/*_library.js pass the imports on to. */
    [imports: string]: unknown;
  }

  export default function createModule(options: ModuleOptions): Promise<VmModule>;
}
