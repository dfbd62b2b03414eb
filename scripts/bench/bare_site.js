// A static server with no compression and no ranges, which notes what it sends and can play a slow network.
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * @typedef {{ bitsPerSecond: number, latencyMs: number }} Network
 * @typedef {{ path: string, bytes: number, start: number, end: number }} Transfer
 */

/** @type {Record<string, string>} */
const types = { "": "text/plain", ".html": "text/html", ".js": "text/javascript" };
const packetBytes = 16 << 10;

/**
 * Serves dist/ at /rebrew/ and a folder at /. Any other path that ends in .html is `page`.
 * @param {{ dist: string, folder: string, page: string, network?: Network }} site
 */
export async function serveBare({ dist, folder, page, network }) {
  /** @type {Transfer[]} */
  const transfers = [];
  let linkFreeAt = 0;
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "/", "http://localhost").pathname;
    const transfer = { path, bytes: 0, start: performance.now(), end: Number.POSITIVE_INFINITY };
    transfers.push(transfer);
    const file = path.startsWith("/rebrew/") ? join(dist, path.slice("/rebrew/".length)) : join(folder, path);
    const isFile = statSync(file, { throwIfNoEntry: false })?.isFile();
    const isUnchanged = request.headers["if-modified-since"] !== undefined;
    const body = isUnchanged ? Buffer.of() : isFile ? readFileSync(file) : Buffer.from(page);
    if (network) await sleep(network.latencyMs);
    response.writeHead(isUnchanged ? 304 : isFile || path.endsWith(".html") ? 200 : 404, {
      "content-type": types[extname(path)] ?? "application/octet-stream",
      "content-length": body.length,
      "last-modified": new Date().toUTCString(),
    });
    // The responses under way take turns on one link.
    for (let offset = 0; network && offset < body.length; offset += packetBytes) {
      const packet = body.subarray(offset, offset + packetBytes);
      // A late timer is made up for.
      linkFreeAt = Math.max(linkFreeAt, performance.now() - 2) + (packet.length * 8000) / network.bitsPerSecond;
      await sleep(linkFreeAt - performance.now());
      response.write(packet);
    }
    response.end(network ? undefined : body);
    Object.assign(transfer, { bytes: body.length, end: performance.now() });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}/page.html`,
    ownTransfers: () => transfers.filter(({ path }) => path.startsWith("/rebrew/")),
    close: () => server.close().closeAllConnections(),
  };
}

/**
 * The longest chain in which each transfer began after the one before had ended.
 * @param {Transfer[]} transfers
 */
export function serialRoundTrips(transfers) {
  let trips = 0;
  let lastEnd = Number.NEGATIVE_INFINITY;
  for (const { start, end } of transfers.toSorted((first, second) => first.end - second.end)) {
    if (start >= lastEnd) {
      trips++;
      lastEnd = end;
    }
  }
  return trips;
}
