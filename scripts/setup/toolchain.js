// The pinned compilers and JDK from conda-forge, and the npm packages.
import { join } from "node:path";
import { cached } from "../lib/cache.js";
import { digestFiles, unlessDone } from "../lib/files.js";
import { root } from "../lib/paths.js";
import { Failure, findOnPath, quietly } from "../lib/process.js";

export const jdkVersion = "17.0.18";

const environments = {
  tools: [
    "emscripten=4.0.9",
    `openjdk=${jdkVersion}`,
    "cmake=4",
    "ninja=1",
    "gtest=1",
    "clangxx=21",
    "clang-tools=21",
    "compiler-rt=21",
    "ccache=4",
    "harfbuzz=14",
  ],
  // Optimised links fail with the older Binaryen that the Emscripten package depends on.
  binaryen: ["binaryen=121"],
  // Its gzip files are 7% smaller than zlib's.
  libdeflate: ["libdeflate=1.25"],
};

export async function installToolchain() {
  for (const [name, packages] of Object.entries(environments)) {
    await cached(name, packages.join(" "), (folder) => {
      if (!findOnPath("micromamba")) {
        throw new Failure("The toolchain is installed with micromamba: see https://mamba.readthedocs.io to get it.");
      }
      return quietly("micromamba", ["create", "-y", "-q", "-p", folder, "-c", "conda-forge", ...packages]);
    });
  }
}

export function installNpmPackages() {
  const lock = digestFiles([join(root, "package-lock.json")]);
  // Our own `prepare` script leads here, and hands down the settings of the npm command that ran it.
  const options = ["--ignore-scripts", "--include=dev", "--no-global", "--no-dry-run", "--prefer-offline"];
  return unlessDone(join(root, "node_modules", ".recipe"), lock, () => quietly("npm", ["ci", ...options]));
}
