import { Fault, FileKind, type FileStatus, OpenFlag, Refusal } from "./protocol.ts";
import { bytesResource, listResource, plainStatus, type Resource } from "./resource.ts";
import type { Volume } from "./volume.ts";

let lastIdentity = 0;

/** The JDK shares an open zip file among all paths whose identities are equal, so each file needs its own. */
function fileStatus(bytes: Uint8Array): FileStatus {
  return plainStatus(FileKind.Regular | 0o444, bytes.length, ++lastIdentity);
}

interface File {
  readonly status: FileStatus;
  readonly bytes: Uint8Array;
}

interface Folder {
  readonly status: FileStatus;
  readonly children: Map<string, File | Folder>;
}

function emptyFolder(): Folder {
  return { status: plainStatus(FileKind.Directory | 0o555, 0, ++lastIdentity), children: new Map() };
}

/** Read-only files that the embedder gave as bytes: one jar, or a tree of classes and resources. */
export class BytesVolume implements Volume {
  readonly #root: File | Folder;

  constructor(contents: Uint8Array | ReadonlyMap<string, Uint8Array>) {
    if (contents instanceof Uint8Array) {
      this.#root = { status: fileStatus(contents), bytes: contents };
      return;
    }
    this.#root = emptyFolder();
    for (const [path, bytes] of contents) {
      addFile(this.#root, path, bytes);
    }
  }

  open(names: readonly string[], flags: number): Resource {
    const node = this.#find(names);
    const wantsFolder = (flags & OpenFlag.List) !== 0;
    if ("bytes" in node === wantsFolder) {
      throw new Refusal(wantsFolder ? Fault.NotDirectory : Fault.IsDirectory);
    }
    return "bytes" in node ? bytesResource(node.bytes, node.status) : listResource(node.children.keys());
  }

  status(names: readonly string[]): FileStatus {
    return this.#find(names).status;
  }

  #find(names: readonly string[]): File | Folder {
    return names.reduce((node: File | Folder, name) => {
      const child = "children" in node ? node.children.get(name) : undefined;
      if (!child) {
        throw new Refusal(Fault.NotFound);
      }
      return child;
    }, this.#root);
  }
}

function addFile(root: Folder, path: string, bytes: Uint8Array): void {
  const names = path.split("/").filter((name) => name !== "");
  const fileName = names.pop() ?? "";
  let folder = root;
  for (const name of names) {
    const child = folder.children.get(name) ?? emptyFolder();
    if ("bytes" in child) {
      throw new TypeError(`The class path holds ${path}, but ${name} is a file`);
    }
    folder.children.set(name, child);
    folder = child;
  }
  folder.children.set(fileName, { status: fileStatus(bytes), bytes });
}

/** A class path folder on a web server. Each file is fetched when the program first looks for it. */
export class RemoteVolume implements Volume {
  readonly #folder: URL;
  readonly #download: (url: URL) => Promise<Uint8Array | undefined>;
  readonly #onProgress: () => void;
  readonly #root = emptyFolder();
  /** A file, or the fault that stands in its place. */
  readonly #files = new Map<string, File | number>();

  /** `download` resolves to undefined for a file that cannot be had. */
  constructor(folder: URL, download: (url: URL) => Promise<Uint8Array | undefined>, onProgress: () => void) {
    this.#folder = folder;
    this.#download = download;
    this.#onProgress = onProgress;
  }

  open(names: readonly string[], flags: number): Resource {
    if (flags & OpenFlag.List || names.length === 0) {
      throw new Refusal(Fault.NoAccess);
    }
    const file = this.#find(names);
    return bytesResource(file.bytes, file.status);
  }

  status(names: readonly string[]): FileStatus {
    return (names.length === 0 ? this.#root : this.#find(names)).status;
  }

  #find(names: readonly string[]): File {
    const path = names.map(encodeURIComponent).join("/");
    if (!this.#files.has(path)) {
      this.#files.set(path, Fault.WouldBlock);
      void this.#download(new URL(path, this.#folder)).then((bytes) => {
        this.#files.set(path, bytes ? { status: fileStatus(bytes), bytes } : Fault.NotFound);
        this.#onProgress();
      });
    }
    const file = this.#files.get(path) ?? Fault.NotFound;
    if (typeof file === "number") {
      throw new Refusal(file);
    }
    return file;
  }
}
