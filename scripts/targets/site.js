// demo-site/dist/: the demo's pages, scripts and examples, its applets compiled and as source, and a copy of the product.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { emptyFolder, filesUnder } from "../lib/files.js";
import { buildFolder, distFolder, jdkTool, root } from "../lib/paths.js";
import { Failure, quietly } from "../lib/process.js";

const source = join(root, "demo-site");
const site = join(source, "dist");

/** @param {string[]} parts */
const read = (...parts) => readFileSync(join(source, ...parts), "utf8");

/** A comment that names a file of pages/parts stands for that file. */
function writePages() {
  for (const name of readdirSync(join(source, "pages")).filter((name) => name !== "parts")) {
    const text = read("pages", name).replace(/<!-- (parts\/\S+) -->/g, (_, part) => read("pages", part).trim());
    writeFileSync(join(site, name), text.replace(`<a href="${name}">`, `<a href="${name}" aria-current="page">`));
  }
}

function writeExamples() {
  /** @type {{ files: string[] }[]} */
  const examples = JSON.parse(read("examples/index.json"));
  const filled = examples.map((example) => ({
    ...example,
    files: example.files.map((path) => ({ name: basename(path), text: read("examples", path) })),
  }));
  writeFileSync(join(site, "examples.json"), JSON.stringify(filled));
}

/** @param {import("esbuild").Metafile} metafile */
function writeLicences({ inputs }) {
  const packages = new Set(
    Object.keys(inputs).flatMap((path) => /node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const texts = [...packages].map(
    (folder) => `${folder.replace("node_modules/", "")}\n\n${read("..", folder, "LICENSE")}`,
  );
  writeFileSync(join(site, "licenses.txt"), texts.join("\n\n"));
}

async function bundleScripts() {
  const { build } = await import("esbuild");
  const shared = { absWorkingDir: source, outdir: site, bundle: true, minify: true, target: "es2022" };
  /** @type {import("esbuild").Plugin} */
  const product = {
    name: "product",
    setup: ({ onResolve }) => onResolve({ filter: /^rebrew$/ }, () => ({ path: "./rebrew/index.js", external: true })),
  };
  const { metafile } = await build({
    ...shared,
    entryPoints: {
      landing: "scripts/landing.ts",
      ...Object.fromEntries(["playground", "open", "sandbox"].map((page) => [page, `scripts/${page}/main.ts`])),
    },
    format: "esm",
    splitting: true,
    metafile: true,
    loader: { ".java": "text" },
    plugins: [product],
  });
  writeLicences(metafile);
  await build({ ...shared, entryPoints: { theme: "scripts/theme.ts", dropped: "scripts/open/service_worker.ts" } });
  await build({ ...shared, entryPoints: ["landing", "playground", "tools"].map((name) => `styles/${name}.css`) });
}

async function packApplets() {
  const classes = join(buildFolder, "demo-applets");
  emptyFolder(classes);
  cpSync(join(source, "applets"), join(site, "applets"), { recursive: true });
  const applets = filesUnder(join(source, "applets"), ".java");
  await quietly(jdkTool("javac"), ["--release", "8", "-Xlint:all,-serial", "-Werror", "-d", classes, ...applets]);
  await quietly(jdkTool("jar"), ["--create", "--no-manifest", "--file", join(site, "applets.jar"), "-C", classes, "."]);
}

export async function buildSite() {
  emptyFolder(site);
  cpSync(distFolder, join(site, "rebrew"), { recursive: true });
  writePages();
  writeExamples();
  await bundleScripts().catch((error) => Promise.reject(new Failure(`Could not bundle the site: ${error.message}`)));
  await packApplets();
}
