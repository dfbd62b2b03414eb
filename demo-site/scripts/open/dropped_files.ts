import { isLitter, mostBytes, mostFiles, unzip } from "../common/archives.ts";
import { megabytes } from "../common/dom.ts";

export interface Dropped {
  readonly name: string;
  readonly files: ReadonlyMap<string, Uint8Array>;
}

type Chosen = [path: string, file: File];

const tooMuch = () =>
  new Error(`That is more than ${mostFiles.toLocaleString("en")} files or ${megabytes(mostBytes)}.`);

async function walk(entry: FileSystemEntry, found: Chosen[]): Promise<void> {
  if (found.length > mostFiles) {
    throw tooMuch();
  }
  if (entry.isFile) {
    found.push([
      entry.fullPath.slice(1),
      await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)),
    ]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const child of batch) {
      await walk(child, found);
    }
  }
}

/** To be called during the event, after which a browser empties the transfer. */
export async function readTransfer(transfer: DataTransfer): Promise<Dropped> {
  const items = [...transfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const found: Chosen[] = [];
  for (const item of items) {
    if (item instanceof File) {
      found.push([item.name, item]);
    } else if (item) {
      await walk(item, found);
    }
  }
  return read(found);
}

export const readFiles = (files: File[]) => read(files.map((file) => [file.webkitRelativePath || file.name, file]));

async function read(chosen: Chosen[]): Promise<Dropped> {
  const wanted = chosen.filter(([path]) => !isLitter(path));
  if (wanted.length === 0) {
    throw new Error("There are no files in that.");
  }
  if (wanted.length > mostFiles || wanted.reduce((size, [, file]) => size + file.size, 0) > mostBytes) {
    throw tooMuch();
  }
  const files = new Map<string, Uint8Array>();
  for (const [path, file] of wanted) {
    files.set(path, new Uint8Array(await file.arrayBuffer()));
  }
  const [[path, bytes]] = files;
  return {
    name: path.split("/")[0],
    files: withoutTopFolder(files.size === 1 && /\.zip$/i.test(path) ? unzip(path, bytes) : files),
  };
}

function withoutTopFolder(files: Map<string, Uint8Array>): Map<string, Uint8Array> {
  const paths = [...files.keys()];
  const top = `${paths[0]?.split("/")[0]}/`;
  return paths.every((path) => path.startsWith(top))
    ? new Map([...files].map(([path, bytes]) => [path.slice(top.length), bytes]))
    : files;
}

/** For finding ASCII in bytes of any encoding. */
export const asLatin1 = (bytes: Uint8Array) => new TextDecoder("latin1").decode(bytes);
