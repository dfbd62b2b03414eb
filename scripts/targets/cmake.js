// The C++ builds. Each flavour has its own folder under build/.
import { delimiter, join } from "node:path";
import { unlessDone } from "../lib/files.js";
import { buildFolder, cacheFolder, root, sourcesFolder, tool, toolsFolder } from "../lib/paths.js";
import { quietly, run } from "../lib/process.js";
import { unpackSources } from "../setup/sources.js";

const native = [
  `-DCMAKE_C_COMPILER=${tool("clang")}`,
  `-DCMAKE_CXX_COMPILER=${tool("clang++")}`,
  `-DCMAKE_PREFIX_PATH=${toolsFolder}`,
];
export const emscriptenFolder = join(toolsFolder, "lib", "emscripten-4.0.9");
const wasm = [`-DCMAKE_TOOLCHAIN_FILE=${emscriptenFolder}/cmake/Modules/Platform/Emscripten.cmake`];

const flavours = {
  native,
  sanitize: [...native, "-DREBREW_SANITIZE=ON"],
  fuzz: [...native, "-DREBREW_SANITIZE=ON", "-DREBREW_FUZZ=ON"],
  wasm,
  release: [...wasm, "-DREBREW_RELEASE=ON"],
};

/** @typedef {keyof typeof flavours} Flavour */

const env = {
  PATH: `${join(toolsFolder, "bin")}${delimiter}${process.env.PATH}`,
  EM_BINARYEN_ROOT: join(cacheFolder, "binaryen"),
  EMCC_SKIP_SANITY_CHECK: "1",
  CCACHE_DIR: join(cacheFolder, "ccache"),
  CCACHE_BASEDIR: root,
  CCACHE_NOHASHDIR: "1",
  CCACHE_DEPEND: "1",
  CCACHE_COMPILERTYPE: "clang",
  CCACHE_SLOPPINESS: "include_file_mtime,include_file_ctime,pch_defines,time_macros",
};

/**
 * Returns the flavour's build folder, ready for Ninja and with an up-to-date compile_commands.json.
 * @param {Flavour} flavour
 */
export async function configure(flavour) {
  await unpackSources();
  const folder = join(buildFolder, flavour);
  const options = [
    ...["-S", root, "-B", folder, "-G", "Ninja", "--fresh", `-DREBREW_SOURCES=${sourcesFolder}`],
    ...["C", "CXX"].map((language) => `-DCMAKE_${language}_COMPILER_LAUNCHER=${tool("ccache")}`),
    ...flavours[flavour],
  ];
  await unlessDone(join(folder, ".recipe"), options.join(" "), () => quietly(tool("cmake"), options, { env }));
  await quietly(tool("ninja"), ["-C", folder, "build.ninja"], { env });
  return folder;
}

/**
 * Builds CMake targets and returns the flavour's build folder.
 * @param {Flavour} flavour
 * @param {string[]} targets
 */
export async function compile(flavour, targets) {
  const folder = await configure(flavour);
  const progress = process.stdout.isTTY ? [] : ["--quiet"];
  await run(tool("ninja"), [...progress, "-k", "0", ...targets], { cwd: folder, env });
  return folder;
}

/** What makes clang itself compile as Emscripten does. */
export const emscriptenFlags = async () =>
  (await quietly(join(emscriptenFolder, "em++"), ["--cflags"], { env })).trim().split(/\s+/);
