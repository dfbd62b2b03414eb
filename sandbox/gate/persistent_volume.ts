import { Change, Fault, FileKind, type FileStatus, OpenFlag, Refusal } from "./protocol.ts";
import { listResource, plainStatus, type Resource } from "./resource.ts";
import type { Volume } from "./volume.ts";

const maximumEntries = 4096;
const longestPath = 512;

/** A file, or without bytes a folder. */
export interface StoredEntry {
  readonly bytes?: Uint8Array;
  /** Milliseconds since 1970. */
  readonly modified: number;
}

/** Paths are names joined by slashes. */
export interface FileStore {
  readonly entries: ReadonlyMap<string, StoredEntry>;
  /** Stores all of the changes or none, after all earlier ones. An absent entry is removed. */
  save(changes: ReadonlyMap<string, StoredEntry | undefined>): void;
  /** Whether a save has failed, after which nothing more is stored. */
  readonly isBroken: boolean;
}

interface Entry {
  /** Absent once it has been removed. */
  path: string | undefined;
  readonly identity: number;
  /** Absent for a folder. Beyond `size` it holds zeros. */
  buffer: Uint8Array | undefined;
  size: number;
  modified: number;
  stored: StoredEntry | undefined;
  isChanged: boolean;
  handles: number;
}

const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Until a file is saved, the store still holds its old contents. */
const spaceOf = (entry: Entry) => Math.max(entry.size, entry.stored?.bytes?.length ?? 0);

/**
 * Files that outlast the VM. A file is stored whole when it is closed or synced, and at no other time, so a VM that
 * ends in the middle of a write leaves the earlier contents.
 */
export class PersistentVolume implements Volume {
  readonly #store: FileStore;
  readonly #quotaBytes: number;
  readonly #entries = new Map<string, Entry>();
  #usedBytes = 0;
  #lastIdentity = 0;

  constructor(store: FileStore, quotaBytes: number) {
    this.#store = store;
    this.#quotaBytes = quotaBytes;
    this.#add("", { modified: 0 });
    for (const [path, stored] of store.entries) {
      // Another tab may have removed the folder since this file was made in it.
      for (let folder = parentOf(path); !this.#entries.has(folder) && !store.entries.has(folder); ) {
        this.#add(folder, { modified: stored.modified });
        folder = parentOf(folder);
      }
      this.#add(path, stored);
    }
  }

  open(names: readonly string[], flags: number): Resource {
    const path = names.join("/");
    const writes = (flags & OpenFlag.Write) !== 0;
    const creates = writes && (flags & OpenFlag.Create) !== 0;
    const isNew = creates && (!this.#entries.has(path) || (flags & OpenFlag.Exclusive) !== 0);
    const entry = isNew ? this.#create(path, new Uint8Array()) : this.#find(path);
    if (flags & OpenFlag.List) {
      refuseIf(entry.buffer !== undefined, Fault.NotDirectory);
      const children = this.#pathsBelow(path).filter((child) => parentOf(child) === path);
      return listResource(children.map((child) => child.slice(child.lastIndexOf("/") + 1)));
    }
    refuseIf(writes && !entry.buffer, Fault.IsDirectory);
    if (writes && flags & OpenFlag.Truncate) {
      this.#resize(entry, 0);
    }
    entry.handles++;
    return writes ? this.#writer(entry) : this.#reader(entry);
  }

  status(names: readonly string[]): FileStatus {
    return statusOf(this.#find(names.join("/")));
  }

  change(names: readonly string[], change: number, _first: number, second: number): void {
    const path = names.join("/");
    if (change === Change.MakeDirectory) {
      this.#save(this.#create(path, undefined));
      return;
    }
    const entry = this.#find(path);
    if (change === Change.RemoveFile || change === Change.RemoveDirectory) {
      this.#remove(entry, change === Change.RemoveDirectory);
      this.#store.save(new Map([[path, undefined]]));
    } else if (change === Change.SetTimes) {
      entry.modified = Math.round(second / 1000);
      if (!entry.isChanged && path !== "") {
        this.#save(entry);
      }
    } else {
      refuseIf(change !== Change.SetMode, Fault.Invalid);
    }
  }

  rename(names: readonly string[], target: Volume, targetNames: readonly string[]): void {
    refuseIf(target !== this, Fault.CrossDevice);
    const [from, to] = [names.join("/"), targetNames.join("/")];
    const isFolder = !this.#find(from).buffer;
    if (from === to) {
      return;
    }
    refuseIf(from === "" || to.startsWith(`${from}/`), Fault.Invalid);
    const moves = [from, ...this.#pathsBelow(from)].map((path) => [path, to + path.slice(from.length)]);
    refuseIf(Math.max(...moves.map(([, path]) => path.length)) > longestPath, Fault.NameTooLong);
    this.#checkParent(to);
    const replaced = this.#entries.get(to);
    if (replaced) {
      this.#remove(replaced, isFolder);
    }
    const changes = new Map<string, StoredEntry | undefined>();
    for (const [oldPath, newPath] of moves) {
      const entry = this.#find(oldPath);
      entry.path = newPath;
      this.#entries.delete(oldPath);
      this.#entries.set(newPath, entry);
      changes.set(oldPath, undefined).set(newPath, entry.stored);
    }
    this.#store.save(changes);
  }

  #find(path: string): Entry {
    const entry = this.#entries.get(path);
    if (!entry) {
      throw new Refusal(Fault.NotFound);
    }
    return entry;
  }

  #pathsBelow(folder: string): string[] {
    const prefix = folder === "" ? "" : `${folder}/`;
    return [...this.#entries.keys()].filter((path) => path !== folder && path.startsWith(prefix));
  }

  #checkParent(path: string): void {
    refuseIf(this.#store.isBroken, Fault.InputOutput);
    refuseIf(this.#find(parentOf(path)).buffer !== undefined, Fault.NotDirectory);
  }

  #add(path: string, stored: StoredEntry): Entry {
    const entry: Entry = {
      path,
      identity: ++this.#lastIdentity,
      buffer: stored.bytes?.slice(),
      size: stored.bytes?.length ?? 0,
      modified: stored.modified,
      stored,
      isChanged: false,
      handles: 0,
    };
    this.#entries.set(path, entry);
    this.#usedBytes += entry.size;
    return entry;
  }

  #create(path: string, bytes: Uint8Array | undefined): Entry {
    refuseIf(this.#entries.has(path), Fault.Exists);
    refuseIf(path.length > longestPath, Fault.NameTooLong);
    this.#checkParent(path);
    refuseIf(this.#entries.size > maximumEntries, Fault.NoSpace);
    return Object.assign(this.#add(path, { bytes, modified: Date.now() }), { stored: undefined, isChanged: true });
  }

  #remove(entry: Entry, asFolder: boolean): void {
    const path = entry.path ?? "";
    refuseIf(path === "", Fault.NotPermitted);
    refuseIf(asFolder === (entry.buffer !== undefined), asFolder ? Fault.NotDirectory : Fault.IsDirectory);
    refuseIf(asFolder && this.#pathsBelow(path).length > 0, Fault.NotEmpty);
    this.#entries.delete(path);
    entry.path = undefined;
    this.#freeIfUnused(entry);
  }

  #freeIfUnused(entry: Entry): void {
    if (entry.path === undefined && entry.handles === 0) {
      this.#usedBytes -= spaceOf(entry);
    }
  }

  #resize(entry: Entry, size: number): Uint8Array {
    const growth = spaceOf({ ...entry, size }) - spaceOf(entry);
    refuseIf(this.#store.isBroken, Fault.InputOutput);
    refuseIf(growth > 0 && this.#usedBytes + growth > this.#quotaBytes, Fault.NoSpace);
    let buffer = entry.buffer ?? new Uint8Array();
    if (size > buffer.length || size < entry.size) {
      const kept = buffer.subarray(0, Math.min(size, entry.size));
      buffer = new Uint8Array(Math.max(size, Math.min(size, entry.size) * 2));
      buffer.set(kept);
    }
    this.#usedBytes += growth;
    Object.assign(entry, { buffer, size, modified: Date.now(), isChanged: true });
    return buffer;
  }

  #save(entry: Entry): void {
    if (entry.path !== undefined) {
      this.#usedBytes += entry.size - spaceOf(entry);
      entry.stored = { bytes: entry.buffer?.slice(0, entry.size), modified: entry.modified };
      entry.isChanged = false;
      this.#store.save(new Map([[entry.path, entry.stored]]));
    }
  }

  #reader(entry: Entry) {
    return {
      status: () => statusOf(entry),
      read(target: Uint8Array, position: number) {
        if (!entry.buffer) {
          throw new Refusal(Fault.IsDirectory);
        }
        const part = entry.buffer.subarray(position, Math.min(entry.size, position + target.length));
        target.set(part);
        return part.length;
      },
      close: () => {
        entry.handles--;
        this.#freeIfUnused(entry);
      },
    };
  }

  #writer(entry: Entry): Resource {
    const reader = this.#reader(entry);
    const sync = () => void (entry.isChanged && this.#save(entry));
    return {
      ...reader,
      write: (source, position) => {
        this.#resize(entry, Math.max(entry.size, position + source.length)).set(source, position);
        return source.length;
      },
      resize: (size) => void this.#resize(entry, size),
      sync,
      close() {
        sync();
        reader.close();
      },
      abandon: reader.close,
    };
  }
}

function statusOf({ buffer, size, identity, modified }: Entry): FileStatus {
  const time = BigInt(modified) * 1_000_000n;
  const mode = buffer ? FileKind.Regular | 0o644 : FileKind.Directory | 0o755;
  return { ...plainStatus(mode, size, identity), modified: time, accessed: time };
}

function refuseIf(isWrong: boolean, fault: number): void {
  if (isWrong) {
    throw new Refusal(fault);
  }
}
