import { snapshotFiles } from "rebrew-build";
import { addressOf, type DistLocation } from "./dist_location.ts";
import { swingGroups } from "./foreseen_groups.ts";
import { download, downloadNow, isLocalFile } from "./platform.ts";

/** LibrarySource::Download::State. */
const State = { Ready: 0, Pending: 1, Failed: 2 } as const;

const indexName = "index.bin";
const longestName = 255;
const mostDownloads = 256;
const mostNames = 4096;

const chunkNames = snapshotFiles.flatMap((file) => file.chunkNames);

/** Gives the VM the files of dist/library/. Like the gate, it trusts nothing that comes from linear memory. */
export class LibraryFiles {
  readonly #base: DistLocation;
  readonly #memory: () => Uint8Array;
  readonly #onArrival: () => void;
  /** Downloads that the VM has not taken yet. Null while under way. */
  readonly #downloads = new Map<string, Uint8Array | Error | null>();
  /** The VM asks for a file a second time only if it was damaged, and then the cache's copy may be too. */
  readonly #delivered = new Set<string>();
  #announced: Uint8Array = new Uint8Array();

  /** Called once. Java gets an error too, but may lack the very classes with which to print it. */
  #warn: ((line: string) => void) | undefined;

  constructor(base: DistLocation, memory: () => Uint8Array, onArrival: () => void, warn: (line: string) => void) {
    this.#warn = warn;
    this.#base = base;
    this.#memory = memory;
    this.#onArrival = onArrival;
  }

  readonly imports = {
    fetch: (address: number, length: number, blocks: number, sizeAddress: number): number => {
      const memory = this.#memory();
      const name = new TextDecoder().decode(memory.subarray(address, address + Math.min(length, longestName)));
      const file = this.#find(name, blocks !== 0);
      if (file === null) {
        return State.Pending;
      }
      this.#downloads.delete(name);
      if (this.#delivered.size < mostNames) {
        this.#delivered.add(name);
      }
      this.#announced = file instanceof Error ? new TextEncoder().encode(file.message) : file;
      new DataView(memory.buffer).setUint32(sizeAddress, this.#announced.length, true);
      if (file instanceof Error) {
        this.#warn?.(`Error: a part of the class library is missing. ${file.message}`);
        this.#warn = undefined;
      }
      return file instanceof Error ? State.Failed : State.Ready;
    },
    take: (target: number): void => {
      this.#memory().set(this.#announced, target);
      this.#announced = new Uint8Array();
    },
  };

  /** The VM would otherwise block for the index, after its own download. */
  async prefetchIndex(): Promise<void> {
    await this.#download(indexName);
  }

  prefetchGroups(groups: readonly string[]): void {
    for (const name of chunkNames.filter((chunk) => groups.includes(chunk.split("-")[1]))) {
      if (!this.#downloads.has(name) && !this.#delivered.has(name)) void this.#download(name).then(this.#onArrival);
    }
  }

  /** Finishes the downloads under way, without the event loop. */
  hurry(): void {
    for (const [name, file] of this.#downloads) {
      if (file === null) {
        this.#downloads.set(name, this.#find(name, true));
        this.#onArrival();
      }
    }
  }

  /** A repacked chunk is made with the snapshot that names it, and lies beside that. */
  #addressOf(name: string): URL {
    return addressOf(this.#base, `${name.startsWith("repacked-") ? "machine" : "library"}/${name}`);
  }

  #find(name: string, blocks: boolean): Uint8Array | Error | null {
    if (!/^\w[\w.-]*$/.test(name)) {
      return new Error("that is not the name of a library file");
    }
    const known = this.#downloads.get(name);
    if (known) {
      return known;
    }
    const url = this.#addressOf(name);
    if (blocks || isLocalFile(url) || this.#downloads.size >= mostDownloads) {
      try {
        return downloadNow(url);
      } catch (error) {
        return error as Error;
      }
    }
    if (known === undefined) {
      void this.#download(name).then(this.#onArrival);
      if (name.startsWith("repacked-swing-")) this.prefetchGroups(swingGroups);
    }
    return null;
  }

  async #download(name: string): Promise<void> {
    this.#downloads.set(name, null);
    // Only the index keeps its name from one build to the next.
    const cache = this.#delivered.has(name) ? "reload" : name === indexName ? "no-cache" : "force-cache";
    const file = await download(this.#addressOf(name), cache).catch((error: Error) => error);
    // A blocking request may have overtaken this one.
    if (this.#downloads.has(name)) {
      this.#downloads.set(name, file);
    }
  }
}
