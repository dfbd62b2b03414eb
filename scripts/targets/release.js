// The whole product, from nothing: dist/ and demo-site/dist/.
import { installNpmPackages, installToolchain } from "../setup/toolchain.js";
import { bundle } from "./bundle.js";
import { packClassLibrary } from "./classlib.js";
import { compile } from "./cmake.js";
import { writeDeclarations } from "./declarations.js";
import { writeNotices } from "./notices.js";
import { buildSite } from "./site.js";

export async function buildRelease() {
  await installToolchain();
  await installNpmPackages();
  await packClassLibrary(true);
  await bundle(await compile("release", ["rebrew-vm"]), true);
  await writeDeclarations();
  await writeNotices();
  await buildSite();
}
