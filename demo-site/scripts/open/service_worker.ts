// dropped.js: serves an opened site from the cache. None of its requests reaches a server, except for Rebrew's files.
import { frameSetUp } from "./frame_set_up.ts";
import { cacheKey, cachePrefix, consentKey, isPage, rebrewFolder, scriptsSuffix } from "./site_store.ts";
import { withScript } from "./with_script.ts";

/** The little that this uses of a service worker's scope, whose declarations cannot be mixed with a page's. */
interface Scope {
  registration: { scope: string };
  clients: { get(id: string): Promise<{ url: string } | undefined> };
  onfetch(event: { request: Request; clientId: string; respondWith(response: Promise<Response>): void }): void;
}

const worker = globalThis as unknown as Scope;
const { scope } = worker.registration;
/** Where the server has Rebrew's files. */
const realFolder = new URL("../rebrew/", scope).href;
const types: Record<string, string> = {
  css: "text/css",
  js: "text/javascript",
  svg: "image/svg+xml",
  txt: "text/plain",
  java: "text/plain",
};

function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return unescape(path);
  }
}

async function answer(request: Request, clientId: string): Promise<Response> {
  const url = new URL(request.url);
  const isInScope = url.href.startsWith(scope);
  // An address that starts with a slash means the top of the site that asked.
  const site = (isInScope ? url.href : ((await worker.clients.get(clientId))?.url ?? ""))
    .slice(scope.length)
    .split("/")[0];
  const root = `${scope}${site}/`;
  const path = decodePath(url.pathname.slice(isInScope ? new URL(root).pathname.length : 1));
  const cacheName = cachePrefix + site.replace(scriptsSuffix, "");
  // An applet can send its frame to any address, so that alone allows nothing.
  const runsScripts = site.endsWith(scriptsSuffix) && (await caches.match(consentKey, { cacheName })) !== undefined;
  const ownFile = path.startsWith(rebrewFolder)
    ? new URL(encodeURI(path.slice(rebrewFolder.length)), realFolder)
    : new URL(encodeURI(decodePath(url.pathname)), url);
  if (ownFile.href.startsWith(realFolder)) {
    const own = await fetch(ownFile);
    return own.ok && request.destination === "script"
      ? new Response((await own.text()) + frameSetUp(root + rebrewFolder, realFolder, runsScripts), {
          headers: { "content-type": types.js },
        })
      : new Response(own.body, own);
  }

  const names = path === "" || path.endsWith("/") ? [`${path}index.html`, `${path}index.htm`] : [path];
  // Firefox also checks this worker's own address against the policy, as the source of whatever it serves.
  const scripts = runsScripts ? "'self' 'unsafe-inline' 'unsafe-eval'" : `${root}${rebrewFolder} ${location.href}`;
  const isAllowed = url.origin === location.origin && (runsScripts || request.destination !== "script");
  const policy = `default-src 'self' data: blob: 'unsafe-inline'; script-src ${scripts} 'wasm-unsafe-eval'; form-action 'none'`;
  for (const name of isAllowed ? names : []) {
    const file = await caches.match(cacheKey(name), { cacheName });
    if (file) {
      const type = isPage(name)
        ? "text/html"
        : (types[name.toLowerCase().replace(/.*\./, "")] ?? "application/octet-stream");
      const body =
        isPage(name) && request.mode === "navigate"
          ? withScript(new Uint8Array(await file.arrayBuffer()), `${root}${rebrewFolder}rebrew.js`)
          : file.body;
      return new Response(body, { headers: { "content-type": type, "content-security-policy": policy } });
    }
  }
  return new Response(`${path} is not among the files that were opened.`, { status: 404, statusText: "Not Found" });
}

worker.onfetch = (event) => event.respondWith(answer(event.request, event.clientId));
