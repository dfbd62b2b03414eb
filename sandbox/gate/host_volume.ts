import type { BigIntStats } from "node:fs";
import { Change, Fault, type FileStatus, OpenFlag, Refusal } from "./protocol.ts";
import { listResource, type Resource } from "./resource.ts";
import type { Volume } from "./volume.ts";

// Looked up on use, so that a bundle which holds this file also loads in a browser.
const fileSystem = () => process.getBuiltinModule("node:fs");
const paths = () => process.getBuiltinModule("node:path");

const faultsByCode: Readonly<Record<string, number>> = {
  EPERM: Fault.NotPermitted,
  ENOENT: Fault.NotFound,
  EBADF: Fault.BadHandle,
  EACCES: Fault.NoAccess,
  EEXIST: Fault.Exists,
  EXDEV: Fault.CrossDevice,
  ENOTDIR: Fault.NotDirectory,
  EISDIR: Fault.IsDirectory,
  EINVAL: Fault.Invalid,
  EMFILE: Fault.TooManyOpen,
  ENOSPC: Fault.NoSpace,
  ENAMETOOLONG: Fault.NameTooLong,
  ENOTEMPTY: Fault.NotEmpty,
  ELOOP: Fault.LinkLoop,
};

/** The fault for an error of Node's file functions, or undefined for any other error. */
export function systemFault(error: unknown): number | undefined {
  const isSystemError = error instanceof Error && "syscall" in error && "code" in error;
  return isSystemError ? (faultsByCode[String(error.code)] ?? Fault.InputOutput) : undefined;
}

export function isInside(folder: string, path: string): boolean {
  const { sep } = paths();
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** How far the granted folders may still grow, all together. */
export class DiskQuota {
  static readonly maximumNewFiles = 65536;
  readonly #maximumBytes: number;
  /** By their identities: the files that are open in a writable folder. */
  readonly #openFiles = new Map<bigint, { handles: number; isRemoved: boolean }>();
  #bytes = 0;
  #newFiles = 0;

  constructor(maximumBytes: number) {
    this.#maximumBytes = maximumBytes;
  }

  /** A negative count gives space back, though never more than was taken. */
  grow(bytes: number, files = 0): void {
    if (this.#bytes + bytes > this.#maximumBytes || this.#newFiles + files > DiskQuota.maximumNewFiles) {
      throw new Refusal(Fault.NoSpace);
    }
    this.#bytes = Math.max(0, this.#bytes + bytes);
    this.#newFiles = Math.max(0, this.#newFiles + files);
  }

  /** Counts the file or folder that `make` creates, unless that fails. */
  create<T>(make: () => T): T {
    this.grow(0, 1);
    try {
      return make();
    } catch (error) {
      this.grow(0, -1);
      throw error;
    }
  }

  /** A file that is removed while it is open keeps its space. Returns what to call, with its size, as it closes. */
  hold(identity: bigint): (size: number) => void {
    const file = this.#openFiles.get(identity) ?? { handles: 0, isRemoved: false };
    this.#openFiles.set(identity, file);
    file.handles++;
    return (size) => {
      if (--file.handles === 0) {
        this.#openFiles.delete(identity);
        this.grow(file.isRemoved ? -size : 0);
      }
    };
  }

  /** The file has lost a name. */
  release(stats: BigIntStats): void {
    const file = this.#openFiles.get(toStatus(stats).identity);
    const isGone = stats.nlink <= 1n;
    if (file) {
      file.isRemoved = isGone;
    }
    this.grow(isGone && !file ? -Number(stats.size) : 0, -1);
  }
}

/** A folder or file of the host, read-only. A symbolic link is followed only while it stays inside. */
export class HostVolume implements Volume {
  protected readonly root: string;

  /** `root` must exist. If it is a link itself, its target is what the embedder meant. */
  constructor(root: string) {
    this.root = fileSystem().realpathSync.native(root);
  }

  open(names: readonly string[], flags: number, _mode: number): Resource {
    const path = this.resolve(names, !(flags & OpenFlag.NoFollow));
    if (flags & OpenFlag.List) {
      return listResource(fileSystem().readdirSync(this.resolve(names, true)));
    }
    return readableFile(openPlainFile(path, fileSystem().constants.O_RDONLY, 0));
  }

  status(names: readonly string[], followLinks: boolean): FileStatus {
    const stats = fileSystem().lstatSync(this.resolve(names, followLinks), { bigint: true, throwIfNoEntry: false });
    if (!stats) {
      throw new Refusal(Fault.NotFound);
    }
    return toStatus(stats);
  }

  /**
   * The host path for `names`, with no link before its last name, nor there if `followLinks`. It walks one name
   * at a time, so that no fault tells what lies beyond a link that leads out.
   */
  protected resolve(names: readonly string[], followLinks: boolean): string {
    const { sep, join } = paths();
    // A program that may write above the root can move a link into its place.
    if (fileSystem().realpathSync.native(this.root) !== this.root) {
      throw new Refusal(Fault.Denied);
    }
    return names.reduce((folder, name, index) => {
      if (sep !== "/" && /[\\:]/.test(name)) {
        throw new Refusal(Fault.Invalid);
      }
      const path = join(folder, name);
      const follows = followLinks || index < names.length - 1;
      const isLink = follows && fileSystem().lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
      return isLink ? this.#follow(path) : path;
    }, this.root);
  }

  #follow(link: string): string {
    const target = fileSystem().existsSync(link) ? fileSystem().realpathSync.native(link) : undefined;
    if (target === undefined || !isInside(this.root, target)) {
      throw new Refusal(Fault.Denied);
    }
    return target;
  }
}

/** A host folder that the program may also change. It cannot make links, or remove or move the folder itself. */
export class WritableHostVolume extends HostVolume {
  readonly #quota: DiskQuota;

  constructor(root: string, quota: DiskQuota) {
    super(root);
    this.#quota = quota;
  }

  override open(names: readonly string[], flags: number, mode: number): Resource {
    const file = flags & OpenFlag.Write ? this.#openToWrite(names, flags, mode) : super.open(names, flags, mode);
    const closed = this.#quota.hold(file.status().identity);
    return {
      ...file,
      close() {
        closed(Number(file.status().size));
        file.close?.();
      },
    };
  }

  #openToWrite(names: readonly string[], flags: number, mode: number): Resource {
    const { constants, lstatSync } = fileSystem();
    const path = this.resolve(names, !(flags & (OpenFlag.NoFollow | OpenFlag.Exclusive)));
    const systemFlags =
      (flags & OpenFlag.Read ? constants.O_RDWR : constants.O_WRONLY) |
      (flags & OpenFlag.Create ? constants.O_CREAT : 0) |
      (flags & OpenFlag.Exclusive ? constants.O_EXCL : 0);
    const open = () => openPlainFile(path, systemFlags, mode & 0o777);
    const isNew = flags & OpenFlag.Create && !lstatSync(path, { throwIfNoEntry: false });
    const file = writableFile(isNew ? this.#quota.create(open) : open(), this.#quota);
    if (flags & OpenFlag.Truncate) {
      file.resize(0);
    }
    return file;
  }

  change(names: readonly string[], change: number, first: number, second: number): void {
    const files = fileSystem();
    switch (change) {
      case Change.MakeDirectory:
        this.#quota.create(() => files.mkdirSync(this.resolve(names, false), first & 0o777));
        break;
      case Change.RemoveFile: {
        const path = this.#resolveEntry(names);
        const stats = files.lstatSync(path, { bigint: true });
        files.unlinkSync(path);
        this.#quota.release(stats);
        break;
      }
      case Change.RemoveDirectory:
        files.rmdirSync(this.#resolveEntry(names));
        this.#quota.grow(0, -1);
        break;
      case Change.SetMode:
        files.chmodSync(this.resolve(names, true), first & 0o777);
        break;
      case Change.SetTimes:
        files.utimesSync(this.resolve(names, true), String(first / 1e6), String(second / 1e6));
        break;
      default:
        throw new Refusal(Fault.Invalid);
    }
  }

  rename(names: readonly string[], target: Volume, targetNames: readonly string[]): void {
    if (target !== this) {
      throw new Refusal(Fault.CrossDevice);
    }
    const paths = [this.#resolveEntry(names), this.#resolveEntry(targetNames)] as const;
    const [moved, replaced] = paths.map((path) =>
      fileSystem().lstatSync(path, { bigint: true, throwIfNoEntry: false }),
    );
    fileSystem().renameSync(...paths);
    if (replaced?.isFile() && replaced.ino !== moved?.ino) {
      this.#quota.release(replaced);
    }
  }

  /** An entry belongs to the folder that holds it, and the root's folder was not granted. */
  #resolveEntry(names: readonly string[]): string {
    if (names.length === 0) {
      throw new Refusal(Fault.Denied);
    }
    return this.resolve(names, false);
  }
}

function toStatus(stats: BigIntStats): FileStatus {
  return {
    mode: stats.mode,
    size: stats.size,
    identity: stats.ino ^ (stats.dev << 40n),
    modified: stats.mtimeNs,
    accessed: stats.atimeNs,
  };
}

/** Refuses devices and named pipes, on which a read or the open itself could block the host for ever. */
function openPlainFile(path: string, systemFlags: number, mode: number): number {
  const { constants, lstatSync, openSync } = fileSystem();
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile() && !stats.isDirectory() && !stats.isSymbolicLink()) {
    throw new Refusal(Fault.NoAccess);
  }
  return openSync(path, systemFlags | constants.O_NOFOLLOW | constants.O_NONBLOCK, mode);
}

function readableFile(descriptor: number) {
  const files = fileSystem();
  return {
    status: () => toStatus(files.fstatSync(descriptor, { bigint: true })),
    read: (target: Uint8Array, position: number) => files.readSync(descriptor, target, 0, target.length, position),
    close: () => files.closeSync(descriptor),
  };
}

function writableFile(descriptor: number, quota: DiskQuota) {
  const files = fileSystem();
  return {
    ...readableFile(descriptor),
    write(source: Uint8Array, position: number): number {
      quota.grow(Math.max(0, position + source.length - files.fstatSync(descriptor).size));
      return files.writeSync(descriptor, source, 0, source.length, position);
    },
    resize(size: number): void {
      quota.grow(size - files.fstatSync(descriptor).size);
      files.ftruncateSync(descriptor, size);
    },
    sync: () => files.fsyncSync(descriptor),
  };
}
