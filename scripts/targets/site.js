// demo-site/dist/: the demo's pages, its applets compiled and as source, and a copy of the product.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { emptyFolder, filesUnder } from "../lib/files.js";
import { buildFolder, distFolder, jdkTool, root } from "../lib/paths.js";
import { quietly } from "../lib/process.js";

export async function buildSite() {
  const source = join(root, "demo-site");
  const site = join(source, "dist");
  const classes = join(buildFolder, "demo-applets");
  emptyFolder(site);
  emptyFolder(classes);
  cpSync(join(source, "pages"), site, { recursive: true });
  cpSync(join(source, "applets"), join(site, "applets"), { recursive: true });
  cpSync(distFolder, join(site, "rebrew"), { recursive: true });
  const applets = filesUnder(join(source, "applets"), ".java");
  await quietly(jdkTool("javac"), ["--release", "8", "-Xlint:all,-serial", "-Werror", "-d", classes, ...applets]);
  await quietly(jdkTool("jar"), ["--create", "--no-manifest", "--file", join(site, "applets.jar"), "-C", classes, "."]);
}
