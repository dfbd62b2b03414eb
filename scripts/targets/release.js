// The whole product, from nothing: dist/ and demo-site/dist/.
import { unpackSources } from "../setup/sources.js";
import { installNpmPackages, installToolchain } from "../setup/toolchain.js";
import { bundle } from "./bundle.js";
import { packClassLibrary } from "./classlib.js";
import { compile } from "./cmake.js";
import { writeDeclarations } from "./declarations.js";
import { writeNotices } from "./notices.js";
import { buildSite } from "./site.js";

export async function buildDist() {
  await Promise.all([installToolchain(), installNpmPackages(), unpackSources()]);
  const [wasmFolder] = await Promise.all([compile("release", ["rebrew-vm"]), packClassLibrary(true)]);
  await bundle(wasmFolder, true);
  await writeDeclarations();
  await writeNotices();
}

export async function buildRelease() {
  await buildDist();
  await buildSite();
}
