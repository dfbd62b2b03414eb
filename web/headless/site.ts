// A page and the files round it, as an applet with no browser reaches them.
import { describeFailure, type Fetch } from "../../sandbox/gate/http.ts";
import { DownloadError } from "../host/platform.ts";
import { type AppletDescription, normalize, readDescription } from "../page/description.ts";
import { describeApplet } from "../page/jnlp.ts";
import { type AppletMarkup, decodePage, encodingOf, type PageMarkup, readMarkup } from "./markup.ts";

/** Where a folder appears to be served. No request for it reaches the network. */
const localOrigin = "http://localhost";

/** How far above its own folder a page may reach without the user's saying so. */
const mostLevelsUp = 3;

export interface Site {
  readonly pageUrl: string;
  readonly encoding: string;
  readonly applet: AppletDescription;
  readonly fetch: Fetch;
}

export interface Page {
  readonly name: string;
  readonly url: string;
  readonly encoding: string;
  readonly fetch: Fetch;
  /** Each rejects with what is wrong with its tag. */
  readonly applets: (() => Promise<AppletDescription>)[];
  /** Those of the page's own origin. */
  readonly frames: { url: string; open(): Promise<Page> }[];
}

async function load(fetch: Fetch, url: URL): Promise<Uint8Array> {
  const response = await fetch(url, {}).catch((error: unknown) => {
    throw new DownloadError(url, describeFailure(error));
  });
  if (!response.ok) throw new DownloadError(url, `HTTP ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function readPage(name: string, url: URL, fetch: Fetch): Promise<Page> {
  const bytes = await load(fetch, url);
  const { applets, base = "", frames } = readMarkup(decodePage(bytes));
  const baseUrl = new URL(base, url).href;
  const describe = ({ attributes, parameters }: AppletMarkup) =>
    describeApplet(attributes, parameters, baseUrl, (file) => load(fetch, file));
  return {
    name,
    url: url.href,
    encoding: encodingOf(bytes),
    fetch,
    applets: applets.map((markup) => () => describe(markup)),
    frames: frames
      .filter((source) => URL.canParse(source, baseUrl))
      .map((source) => new URL(source, baseUrl))
      .filter((frame) => frame.origin === url.origin)
      .map((frame) => ({ url: frame.href, open: () => readPage(frame.pathname, frame, fetch) })),
  };
}

/** What a page's tags name, were it at this address. */
function addressesIn({ applets, base = "", frames }: PageMarkup, pageUrl: string): URL[] {
  const baseUrl = new URL(base, pageUrl).href;
  const ofApplets = applets.flatMap(({ attributes, parameters }) => {
    const jnlp = normalize([...attributes, ...parameters]).get("jnlp_href") ?? "";
    try {
      const { codeBase, archives } = readDescription(attributes, [...parameters, ["java_code", "Any"]], baseUrl);
      return [codeBase, ...archives, new URL(jnlp, codeBase)];
    } catch {
      // That tag's fault is told when it is read in earnest.
      return [];
    }
  });
  return [
    ...ofApplets,
    ...frames.filter((source) => URL.canParse(source, baseUrl)).map((source) => new URL(source, baseUrl)),
  ];
}

/** The smallest folder that holds the page, its code base and its archives. */
function rootOf(file: string, markup: PageMarkup): string {
  const { dirname, join, sep } = process.getBuiltinModule("node:path");
  const levels = Array.from({ length: mostLevelsUp + 1 }, (_, level) => `${localOrigin}/${"%00/".repeat(level + 1)}`);
  const local = addressesIn(markup, levels[mostLevelsUp]).filter((url) => url.origin === localOrigin);
  const kept = levels.findLastIndex((prefix) => local.every((url) => url.href.startsWith(prefix)));
  const root = join(dirname(file), `..${sep}`.repeat(mostLevelsUp - kept), ".").replace(/(?<=.)[/\\]$/, "");
  const isTooWide = dirname(root) === root || root === process.getBuiltinModule("node:os").homedir();
  if (kept < 0 || (kept < mostLevelsUp && isTooWide)) {
    throw new Error(`${file} takes its applet from far outside its own folder: name the site's with --root=DIR`);
  }
  return root;
}

const listings = new Map<string, Set<string>>();

/** A folder is listed again only for a name that it did not have, as one of loose classes may hold thousands. */
function findName(folder: string, name: string): string | undefined {
  const { existsSync, readdirSync } = process.getBuiltinModule("node:fs");
  const { join } = process.getBuiltinModule("node:path");
  if (listings.get(folder)?.has(name) && existsSync(join(folder, name))) return name;
  const names = readdirSync(folder);
  listings.set(folder, new Set(names));
  const folded = (text: string) => text.normalize().toLowerCase();
  return names.includes(name) ? name : names.find((other) => folded(other) === folded(name));
}

/**
 * The file or folder at an address's path. Sites were written on Windows, so a name that is not there is looked for in
 * any letter case. Hidden files, such as a checkout's, are never found, and no link leads out of the root.
 */
export function findPath(root: string, pathname: string): string | undefined {
  const { realpathSync } = process.getBuiltinModule("node:fs");
  const { join, sep } = process.getBuiltinModule("node:path");
  try {
    let path = root;
    for (const name of decodeURIComponent(pathname).split(/[/\\]/).filter(Boolean)) {
      const match = findName(path, name);
      if (match === undefined || match.startsWith(".")) return undefined;
      path = join(path, match);
    }
    return join(realpathSync(path), sep).startsWith(join(root, sep)) ? path : undefined;
  } catch {
    return undefined;
  }
}

function serveFolder(root: string): Fetch {
  return async (url, options) => {
    if (url.origin !== localOrigin) return fetchWhole(url, options);
    const { readFileSync, statSync } = process.getBuiltinModule("node:fs");
    const file = findPath(root, url.pathname);
    if (!file || !statSync(file).isFile()) return new Response(null, { status: 404, statusText: "Not Found" });
    const bytes = readFileSync(file);
    return new Response(options.method === "HEAD" ? null : bytes, { headers: { "content-length": `${bytes.length}` } });
  };
}

/** Settles only when the body is there too, so that the caller knows how long the network is waited for. */
const fetchWhole: Fetch = async (url, options) => {
  const response = await fetch(url, options);
  await response.clone().arrayBuffer();
  return response;
};

/** Gives a file an address, and serves all that is under `root`, or else under what `chooseRoot` gives. */
export async function openFolderOf(path: string, root?: string, chooseRoot?: (file: string) => string) {
  const { realpathSync, statSync } = process.getBuiltinModule("node:fs");
  const { dirname, relative, sep } = process.getBuiltinModule("node:path");
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`Unable to read ${path}: no such file`);
  const file = realpathSync(path);
  const folder = root === undefined ? (chooseRoot ?? dirname)(file) : realpathSync(root);
  const names = relative(folder, file).split(sep);
  if (names[0] === "..") throw new Error(`${path} is not inside ${root}`);
  return { url: new URL([localOrigin, ...names.map(encodeURIComponent)].join("/")), fetch: serveFolder(folder) };
}

/** `page` is a file or an http(s) address. Its applets may read all that is under `root`. */
export async function openPage(page: string, root?: string): Promise<Page> {
  if (/^https?:\/\//i.test(page)) return readPage(page, new URL(page), fetchWhole);
  const { readFileSync } = process.getBuiltinModule("node:fs");
  const chooseRoot = (file: string) => rootOf(file, readMarkup(decodePage(readFileSync(file))));
  const { url, fetch } = await openFolderOf(page, root, chooseRoot);
  return readPage(page, url, fetch);
}

/** A page, for its first applet. */
export async function openSite(page: string, root?: string): Promise<Site> {
  const { url, encoding, applets, frames, fetch } = await openPage(page, root);
  if (applets.length === 0) {
    const names = frames.map((frame) => new URL(frame.url).pathname.slice(1));
    const hint = frames.length > 0 ? `Try one of its frames: ${names.join(", ")}` : "Its scripts are not run.";
    throw new Error(`${page} has no applet's tag. ${hint}`);
  }
  return { pageUrl: url, encoding, applet: await applets[0](), fetch };
}
