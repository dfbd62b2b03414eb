// Serves a folder of old pages to this machine, with dist/ beside it and the script tag added to each page.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { distFolder } from "./paths.js";

const productPath = "/.rebrew/";
const scriptTag = Buffer.from(`<script src="${productPath}rebrew.js"></script>`);

/** @type {Record<string, string>} */
const types = {
  ".htm": "text/html",
  ".html": "text/html",
  ".jsp": "text/html",
  ".php": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/** @param {Buffer} page gets the tag after its byte order mark and doctype, which must stay first */
function withScript(page) {
  const start = /^(\xef\xbb\xbf)?(\s*(<\?xml[^>]*>\s*)?<!doctype[^>]*>)?/i.exec(page.toString("latin1"))?.[0].length;
  return Buffer.concat([page.subarray(0, start), scriptTag, page.subarray(start)]);
}

/** @param {string} folder */
export async function serveOldSite(folder) {
  const server = createServer(async (request, response) => {
    try {
      const path = normalize(decodeURIComponent(new URL(request.url ?? "/", "http://127.0.0.1").pathname));
      const file = path.startsWith(productPath) ? join(distFolder, path.slice(productPath.length)) : join(folder, path);
      const type = types[extname(path).toLowerCase()] ?? "application/octet-stream";
      const bytes = await readFile(file);
      response.writeHead(200, { "content-type": type }).end(type === "text/html" ? withScript(bytes) : bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}
