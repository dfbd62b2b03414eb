// web/serve answers the requests for an old site, as the Windows server that it was written for would have.
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { findPath } from "../headless/site.ts";
import { isLoopback } from "../page/description.ts";
import { withScript } from "./with_script.ts";

/** No old site has a folder of this name. */
const productPath = "/.rebrew/";

const typesAndExtensions = {
  "text/html": "html htm shtml asp jsp php",
  "text/javascript": "js mjs",
  "text/css": "css",
  "text/plain": "txt java",
  "application/json": "json",
  "application/xml": "xml",
  "application/pdf": "pdf",
  "application/wasm": "wasm",
  "application/java-archive": "jar",
  "application/x-java-jnlp-file": "jnlp",
  "image/gif": "gif",
  "image/jpeg": "jpg jpeg",
  "image/png": "png",
  "image/bmp": "bmp",
  "image/svg+xml": "svg",
  "image/x-icon": "ico",
  "audio/basic": "au",
  "audio/wav": "wav",
  "audio/midi": "mid midi",
  "audio/mpeg": "mp3",
  "video/mp4": "mp4",
};
const indexNames = ["index.html", "index.htm", "default.html", "default.htm"];

/** No charset is named, so that each page's own declaration counts. */
function typeOf(path: string): string {
  const extension = process.getBuiltinModule("node:path").extname(path).slice(1).toLowerCase();
  const found = Object.entries(typesAndExtensions).find(([, extensions]) => extensions.split(" ").includes(extension));
  return found?.[0] ?? "application/octet-stream";
}

const escapeHtml = (text: string) => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

function listing(folder: string): string {
  const entries = process.getBuiltinModule("node:fs").readdirSync(folder, { withFileTypes: true });
  const links = entries
    .filter(({ name }) => !name.startsWith("."))
    .map((entry) => [entry.name, entry.isDirectory() ? "/" : ""])
    .map(([name, slash]) => `<li><a href="./${encodeURIComponent(name)}${slash}">${escapeHtml(name)}${slash}</a>`);
  return `<!doctype html><meta charset="utf-8"><title>Files</title><ul>\n${links.join("\n")}\n</ul>\n`;
}

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${text}\n`);
}

async function sendFile(path: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { promises, createReadStream } = process.getBuiltinModule("node:fs");
  const { size, mtimeMs } = await promises.stat(path);
  const headers = { "content-type": typeOf(path), "cache-control": "no-cache", etag: `"${size}-${mtimeMs}"` };
  if (request.headers["if-none-match"] === headers.etag) {
    response.writeHead(304, headers).end();
  } else if (headers["content-type"] === "text/html") {
    const page = withScript(await promises.readFile(path), `${productPath}rebrew.js`);
    response.writeHead(200, { ...headers, "content-length": page.length }).end(page);
  } else {
    response.writeHead(200, { ...headers, "content-length": size });
    await process.getBuiltinModule("node:stream/promises").pipeline(createReadStream(path), response);
  }
}

/** `isPrivate` refuses other host names than this machine's, by which a page elsewhere could read the folder. */
export function siteHandler(root: string, product: string, isPrivate: boolean): RequestListener {
  const answer = async (request: IncomingMessage, response: ServerResponse) => {
    const url = new URL(`http://${request.headers.host}${request.url}`);
    const { pathname, search } = url;
    if (isPrivate && !isLoopback(url)) {
      return refuse(response, 403, "This server answers only to localhost. Start it with --host for other names.");
    }
    if (request.method !== "GET" && request.method !== "HEAD") return refuse(response, 405, "Only files are served.");
    const isProduct = pathname.startsWith(productPath);
    const path = isProduct ? findPath(product, pathname.slice(productPath.length)) : findPath(root, pathname);
    if (!path) return refuse(response, 404, "There is no such file.");
    if (process.getBuiltinModule("node:fs").statSync(path).isFile()) return sendFile(path, request, response);
    if (!pathname.endsWith("/")) {
      return void response.writeHead(302, { location: `./${pathname.split("/").at(-1)}/${search}` }).end();
    }
    const index = isProduct ? undefined : indexNames.map((name) => findPath(root, pathname + name)).find(Boolean);
    if (index) return sendFile(index, request, response);
    response.writeHead(200, { "content-type": "text/html" }).end(listing(path));
  };
  return (request, response) =>
    answer(request, response).catch((error: NodeJS.ErrnoException) => {
      if (response.headersSent) response.destroy();
      else refuse(response, error.code === "ERR_INVALID_URL" ? 400 : 500, `That cannot be served (${error.code}).`);
    });
}
