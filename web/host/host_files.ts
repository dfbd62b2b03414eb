import { DiskQuota, HostVolume, isInside, WritableHostVolume } from "../../sandbox/gate/host_volume.ts";
import type { Volume } from "../../sandbox/gate/volume.ts";
import { manifestClassPath } from "./manifest.ts";

const fileSystem = () => process.getBuiltinModule("node:fs");
const paths = () => process.getBuiltinModule("node:path");
const realPathOf = (path: string) => fileSystem().realpathSync.native(path);

/** Relative links can lead round in circles under ever longer paths. */
const mostManifestJars = 4096;

/** How the program names a file of the host: C:\data is /C/data. */
export function ownPath(hostPath: string): string {
  const { resolve, sep } = paths();
  return sep === "/"
    ? resolve(hostPath)
    : `/${resolve(hostPath).replace(":", "").split(sep).filter(Boolean).join("/")}`;
}

/** Mounts files of Node's host: the policy's grants at once, and then the class path. */
export class HostFiles {
  readonly #mounts: Map<string, Volume>;
  readonly #warn: (line: string) => void;
  readonly #grants: { path: string; realPath: string }[] = [];

  constructor(
    mounts: Map<string, Volume>,
    grants: { read: readonly string[]; write: readonly string[] },
    fileBytes: number,
    warn: (line: string) => void,
  ) {
    this.#mounts = mounts;
    this.#warn = warn;
    const quota = new DiskQuota(fileBytes);
    // Writing comes first and outer folders before inner ones, so that a grant which adds nothing is left out.
    for (const path of outermostFirst(grants.write)) {
      this.#grant(path, "write", () => new WritableHostVolume(path, quota));
    }
    for (const path of outermostFirst(grants.read)) {
      this.#grant(path, "read", () => new HostVolume(path));
    }
  }

  /** Gives the entry's path as the program sees it, which is in `folder` unless a grant covers it. */
  mountClassPathEntry(entry: string, folder: string): string {
    const hostPath = paths().resolve(entry);
    const stats = fileSystem().statSync(hostPath, { throwIfNoEntry: false });
    if (!stats) {
      throw new Error(`Could not load ${entry}, which is on the class path: no such file or folder`);
    }
    let path = ownPath(hostPath);
    if (!this.#isGranted(hostPath) || path.includes(":")) {
      path = stats.isDirectory() ? folder : `${folder}/${paths().basename(hostPath).replaceAll(":", "_")}`;
      this.#mounts.set(path, new HostVolume(hostPath));
    }
    if (stats.isFile()) {
      // Debian links a program's jars from one shared folder, which is then as much their home as the links' is.
      const homes = [realPathOf(paths().dirname(hostPath)), paths().dirname(realPathOf(hostPath))];
      this.#mountManifestJars(hostPath, path, homes);
    }
    return path;
  }

  /** Gives the name by which to compile the file: where it can be, the one given, which diagnostics then show. */
  mountSource(source: string, workingDirectory: string): string {
    if (this.#isGranted(paths().resolve(source))) {
      return paths().isAbsolute(source) ? ownPath(source) : source;
    }
    const name = paths().isAbsolute(source) ? paths().basename(source) : source.replaceAll(paths().sep, "/");
    this.#mounts.set(paths().posix.resolve(workingDirectory, name), new HostVolume(source));
    return name;
  }

  #grant(path: string, kind: string, createVolume: () => Volume): void {
    if (!fileSystem().existsSync(path)) {
      throw new Error(`Could not grant ${kind} access to ${path}: no such file or folder`);
    }
    if (!this.#isGranted(path)) {
      this.#mounts.set(ownPath(path), createVolume());
      this.#grants.push({ path, realPath: realPathOf(path) });
    }
  }

  #isGranted(hostPath: string): boolean {
    return this.#grants.some(
      ({ path, realPath }) => isInside(path, hostPath) && isInside(realPath, realPathOf(hostPath)),
    );
  }

  /**
   * Mounts what a jar's manifest adds to the class path, where the JDK will look for it. The jar's author chose those
   * names, so without a grant only jars in or under `homes`, which are real paths, count.
   */
  #mountManifestJars(jar: string, jarPath: string, homes: readonly string[]): void {
    const { dirname, resolve, posix } = paths();
    for (const name of manifestClassPath(jar)) {
      const hostPath = resolve(dirname(jar), name);
      const path = posix.resolve(posix.dirname(jarPath), name);
      if (this.#mounts.has(path) || this.#mounts.size > mostManifestJars || !fileSystem().existsSync(hostPath)) {
        continue;
      }
      const isJar = /\.jar$/i.test(name) && fileSystem().statSync(hostPath).isFile();
      const isGranted = this.#isGranted(hostPath);
      if (isGranted || (isJar && homes.some((home) => isInside(home, realPathOf(hostPath))))) {
        // A folder that a grant shows at this very path must stay as it is granted.
        if (isJar || path !== ownPath(hostPath)) {
          this.#mounts.set(path, new HostVolume(hostPath));
        }
        if (isJar) {
          this.#mountManifestJars(hostPath, path, homes);
        }
      } else if (isJar) {
        this.#warn(
          `Warning: the manifest of ${paths().basename(jar)} names ${name}, outside its folder; grant reading it`,
        );
      }
    }
  }
}

function outermostFirst(grants: readonly string[]): string[] {
  return grants.map((path) => paths().resolve(path)).sort((first, second) => first.length - second.length);
}
