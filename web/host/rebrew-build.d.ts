// What scripts/targets/machine.js has put in dist/machine/. The scripts name these files by their content, so a
// snapshot never meets the Wasm module of another build.
declare module "rebrew-build" {
  export interface PackedFile {
    /** Relative to dist/. */
    readonly path: string;
    /** Once decompressed. */
    readonly size: number;
  }

  export interface SnapshotFile extends PackedFile {
    /** The only main class that it can run, if it was taken inside one. */
    readonly main?: string;
    /** Present if it was taken with fuel. */
    readonly limits?: { readonly fuel: number };
    /** The names of the chunks that were repacked for it. */
    readonly chunkNames: readonly string[];
    /** The system properties that were read before it was taken. Null for one that was not set. */
    readonly properties: Readonly<Record<string, string | null>>;
  }

  export const wasmFile: PackedFile;
  /** By the name of each folder of vm/plugins. */
  export const pluginFiles: Readonly<Record<string, PackedFile>>;
  /** The most specific first. */
  export const snapshotFiles: readonly SnapshotFile[];
}
