// Third-party sources, from Debian's source packages. cmake/third_party.cmake compiles them.
import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import { cached } from "../lib/cache.js";
import { Failure, quietly } from "../lib/process.js";
import { download, installPrograms } from "./debian.js";

/** Upstream versions. Debian's own revision is left free, as mirrors keep only the latest. */
const libraries = { zlib: "1.2.13", freetype: "2.12.1", "libjpeg-turbo": "2.1.5", lcms2: "2.14", harfbuzz: "6.0.0" };

/**
 * @param {string[]} files
 * @param {string} prefix
 * @param {string} suffix
 */
function pick(files, prefix, suffix) {
  const file = files.find((path) => basename(path).startsWith(prefix) && path.endsWith(suffix));
  if (!file) throw new Failure(`Expected ${prefix}*${suffix}, but Debian has ${files.map((path) => basename(path))}`);
  return file;
}

/**
 * Returns a folder that holds some folders of OpenJDK's source tree. The whole is too large to keep.
 * @param {string} name
 * @param {string[]} parts
 */
export function unpackOpenJdk(name, parts) {
  return cached(`sources/${name}`, parts.join(" "), (folder) =>
    download(["source", "--download-only", "openjdk-17"], (files) => {
      mkdirSync(folder);
      const archive = pick(files, "openjdk-17_17.0.", ".orig.tar.xz");
      const selection = ["--wildcards", "--no-wildcards-match-slash", ...parts.map((part) => `*/${part}`)];
      return quietly("tar", ["-xf", archive, "-C", folder, "--strip-components=1", ...selection]);
    }),
  );
}

export async function unpackSources() {
  for (const [name, version] of Object.entries(libraries)) {
    await cached(`sources/${name}`, version, async (folder) => {
      await installPrograms({ "dpkg-source": "dpkg-dev" });
      await download(["source", "--download-only", name], (files) =>
        quietly("dpkg-source", ["--no-copy", "--extract", pick(files, `${name}_${version}`, ".dsc"), folder]),
      );
    });
  }
  await unpackOpenJdk("openjdk-17", ["src/java.base", "src/java.desktop"]);
}
