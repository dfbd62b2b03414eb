// The licences of all that dist/ holds.
import { copyFileSync, cpSync, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { distFolder, javaHome, root, sourcesFolder } from "../lib/paths.js";
import { unpackedPackage } from "../setup/debian.js";
import { modules } from "./classlib.js";
import { emscriptenFolder } from "./cmake.js";

/** @param {string} name */
const copyrightOf = async (name) => join(await unpackedPackage(name), "usr/share/doc", name, "copyright");

export async function writeNotices() {
  for (const file of ["LICENSE", "NOTICES.md"]) copyFileSync(join(root, file), join(distFolder, file));
  const system = join(emscriptenFolder, "system/lib");
  const licences = {
    openjdk: modules.map((module) => join(javaHome, "legal", module)).filter(existsSync),
    zlib: [join(sourcesFolder, "zlib/LICENSE")],
    fflate: [join(root, "node_modules/fflate/LICENSE")],
    freetype: [join(sourcesFolder, "freetype/docs/FTL.TXT")],
    "libjpeg-turbo": ["LICENSE.md", "README.ijg"].map((file) => join(sourcesFolder, "libjpeg-turbo", file)),
    lcms2: [join(sourcesFolder, "lcms2/COPYING")],
    harfbuzz: [join(sourcesFolder, "harfbuzz/COPYING")],
    emscripten: [join(emscriptenFolder, "LICENSE")],
    musl: [join(system, "libc/musl/COPYRIGHT")],
    llvm: [join(system, "libcxx/LICENSE.TXT")],
    entities: [join(root, "node_modules/entities/LICENSE")],
    "liberation-fonts": [await copyrightOf("fonts-liberation2")],
    "dejavu-fonts": [await copyrightOf("fonts-dejavu-core")],
    "noto-fonts": [await copyrightOf("fonts-noto-core")],
    "wenquanyi-fonts": [await copyrightOf("fonts-wqy-microhei"), "/usr/share/common-licenses/Apache-2.0"],
    timgm6mb: [await copyrightOf("timgm6mb-soundfont"), "/usr/share/common-licenses/GPL-2"],
  };
  for (const [name, files] of Object.entries(licences)) {
    const folder = join(distFolder, "licenses", name);
    mkdirSync(folder, { recursive: true });
    for (const file of files) cpSync(file, join(folder, basename(file)), { recursive: true, dereference: true });
  }
}
