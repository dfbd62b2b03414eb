import { BytesVolume, RemoteVolume } from "../../sandbox/gate/bytes_volume.ts";
import { openIndexedStore } from "../../sandbox/gate/indexed_store.ts";
import { resolveLimits } from "../../sandbox/gate/limits.ts";
import { PersistentVolume } from "../../sandbox/gate/persistent_volume.ts";
import type { Volume } from "../../sandbox/gate/volume.ts";
import { HostFiles } from "./host_files.ts";
import { type DownloadError, download, isNode } from "./platform.ts";
import type { ClassPathEntry, VmOptions } from "./vm.ts";

const homeFolder = "/home/java";

/** Where the program finds the files that come from outside, by the paths that it sees. */
export interface Layout {
  readonly mounts: ReadonlyMap<string, Volume>;
  readonly workingDirectory: string;
  readonly classPath: readonly string[];
  readonly launch: "class" | "jar" | "source";
  readonly main: string;
}

export interface LayoutListener {
  /** A file that was being fetched has arrived. */
  wake(): void;
  warn(line: string): void;
}

/**
 * Mounts the policy's grants and the class path. The class path appears under /classpath/, which tells the program
 * nothing about the host, except for what a grant already shows at its own path.
 */
export async function layOut(options: VmOptions, fileBytes: number, listener: LayoutListener): Promise<Layout> {
  const mounts = new Map<string, Volume>();
  const workingDirectory = options.workingDirectory ?? (options.policy?.files === "persistent" ? homeFolder : "/app");
  const { read = [], write = [] } = options.policy ?? {};
  if (!isNode && read.length + write.length > 0) {
    throw new TypeError("policy.read and policy.write name host folders, which a browser does not have");
  }
  const hostFiles = new HostFiles(mounts, { read, write }, fileBytes, listener.warn);
  if (options.policy?.files === "persistent") {
    if (options.codeBase === undefined || isNode) {
      throw new TypeError("Persistent files are for applets in a browser; a run takes and returns `files`");
    }
    const store = await openIndexedStore(options.codeBase, console.error);
    mounts.set(homeFolder, new PersistentVolume(store, resolveLimits(options.limits).persistentBytes));
  }

  const mountEntry = async (entry: ClassPathEntry, index: number): Promise<string> => {
    const folder = `/classpath/${index}`;
    if (typeof entry === "string") {
      return hostFiles.mountClassPathEntry(entry, folder);
    }
    const { name, volume } = await volumeOf(entry, listener);
    const path = name ? `${folder}/${name}` : folder;
    mounts.set(path, volume);
    return path;
  };
  const entries = options.jar === undefined ? (options.classpath ?? []) : [options.jar, ...(options.classpath ?? [])];
  const classPath = await Promise.all(entries.map(mountEntry));

  const layout = { mounts, workingDirectory, classPath };
  if (options.jar !== undefined) {
    return { ...layout, launch: "jar", main: classPath[0] };
  }
  if (options.source !== undefined) {
    return { ...layout, launch: "source", main: hostFiles.mountSource(options.source, workingDirectory) };
  }
  return { ...layout, launch: "class", main: options.main ?? "" };
}

/** A jar has a name, and a folder none. */
async function volumeOf(
  entry: Exclude<ClassPathEntry, string>,
  listener: LayoutListener,
): Promise<{ name?: string; volume: Volume }> {
  if (!("url" in entry)) {
    return { name: entry instanceof Uint8Array ? "archive.jar" : undefined, volume: new BytesVolume(entry) };
  }
  const url = new URL(entry.url);
  const name = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  if (name !== "") {
    return { name: name.replace(/[^\w.-]/g, "_").slice(-100), volume: new BytesVolume(await download(url)) };
  }
  const downloadIfPresent = (file: URL) =>
    download(file).catch((error: DownloadError) => void (error.isAbsent || listener.warn(`Error: ${error.message}`)));
  return { volume: new RemoteVolume(url, downloadIfPresent, listener.wake) };
}
