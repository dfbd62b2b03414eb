// A page and the files round it, as an applet with no browser reaches them.
import type { Fetch } from "../../sandbox/gate/http.ts";
import { download } from "../host/platform.ts";
import { type AppletDescription, readDescription } from "../page/description.ts";
import { type AppletMarkup, decodePage, encodingOf, readMarkup } from "./markup.ts";

/** Where a folder appears to be served. No request for it reaches the network. */
export const localOrigin = "http://localhost";

/** How far above its own folder a page may reach without the user's saying so. */
const mostLevelsUp = 3;

export interface Site {
  readonly pageUrl: string;
  readonly encoding: string;
  readonly applet: AppletDescription;
  readonly fetch: Fetch;
}

function firstApplet(page: string, bytes: Uint8Array): (pageUrl: string) => AppletDescription {
  const { applets, base, frames } = readMarkup(decodePage(bytes));
  const markup: AppletMarkup | undefined = applets[0];
  if (!markup) {
    const hint = frames.length > 0 ? `Try one of its frames: ${frames.join(", ")}` : "Its scripts are not run.";
    throw new Error(`${page} has no applet's tag. ${hint}`);
  }
  return (pageUrl) => readDescription(markup.attributes, markup.parameters, new URL(base ?? "", pageUrl).href);
}

/** The smallest folder that holds the page, its code base and its archives. */
function rootOf(file: string, describe: (pageUrl: string) => AppletDescription): string {
  const { dirname, join, sep } = process.getBuiltinModule("node:path");
  const levels = Array.from({ length: mostLevelsUp + 1 }, (_, level) => `${localOrigin}/${"%00/".repeat(level + 1)}`);
  const { codeBase, archives } = describe(levels[mostLevelsUp]);
  const local = [codeBase, ...archives].filter((url) => url.origin === localOrigin);
  const kept = levels.findLastIndex((prefix) => local.every((url) => url.href.startsWith(prefix)));
  const root = join(dirname(file), `..${sep}`.repeat(mostLevelsUp - kept), ".").replace(/(?<=.)[/\\]$/, "");
  const isTooWide = dirname(root) === root || root === process.getBuiltinModule("node:os").homedir();
  if (kept < 0 || (kept < mostLevelsUp && isTooWide)) {
    throw new Error(`${file} takes its applet from far outside its own folder: name the site's with --root=DIR`);
  }
  return root;
}

/** Sites were written on Windows, so a name that is not there is looked for in any letter case. */
function findFile(root: string, url: URL): string | undefined {
  const { readdirSync, realpathSync, statSync } = process.getBuiltinModule("node:fs");
  const { join, sep } = process.getBuiltinModule("node:path");
  try {
    let path = root;
    for (const name of decodeURIComponent(url.pathname).split("/").filter(Boolean)) {
      const names = readdirSync(path);
      const match = names.includes(name) ? name : names.find((other) => other.toLowerCase() === name.toLowerCase());
      if (match === undefined) return undefined;
      path = join(path, match);
    }
    return realpathSync(path).startsWith(join(root, sep)) && statSync(path).isFile() ? path : undefined;
  } catch {
    return undefined;
  }
}

function serveFolder(root: string): Fetch {
  return async (url, options) => {
    if (url.origin !== localOrigin) return fetchWhole(url, options);
    const file = findFile(root, url);
    if (!file) return new Response(null, { status: 404, statusText: "Not Found" });
    const bytes = process.getBuiltinModule("node:fs").readFileSync(file);
    return new Response(options.method === "HEAD" ? null : bytes, { headers: { "content-length": `${bytes.length}` } });
  };
}

/** Settles only when the body is there too, so that the caller knows how long the network is waited for. */
const fetchWhole: Fetch = async (url, options) => {
  const response = await fetch(url, options);
  await response.clone().arrayBuffer();
  return response;
};

/** `page` is a file or an http(s) address. The applet may read all that is under `root`. */
export async function openSite(page: string, root?: string): Promise<Site> {
  if (/^https?:\/\//i.test(page)) {
    const pageUrl = new URL(page).href;
    const bytes = await download(new URL(page));
    return { pageUrl, encoding: encodingOf(bytes), applet: firstApplet(page, bytes)(pageUrl), fetch: fetchWhole };
  }
  const { readFileSync, realpathSync, statSync } = process.getBuiltinModule("node:fs");
  const { relative, sep } = process.getBuiltinModule("node:path");
  if (!statSync(page, { throwIfNoEntry: false })?.isFile()) throw new Error(`Unable to read ${page}: no such file`);
  const file = realpathSync(page);
  const bytes = readFileSync(file);
  const describe = firstApplet(page, bytes);
  const folder = root === undefined ? rootOf(file, describe) : realpathSync(root);
  const names = relative(folder, file).split(sep);
  if (names[0] === "..") throw new Error(`${page} is not inside ${root}`);
  const pageUrl = [localOrigin, ...names.map(encodeURIComponent)].join("/");
  return { pageUrl, encoding: encodingOf(bytes), applet: describe(pageUrl), fetch: serveFolder(folder) };
}
