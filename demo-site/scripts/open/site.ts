import { byId } from "../common/dom.ts";
import { asLatin1, type Dropped } from "./dropped_files.ts";
import { cacheKey, cachePrefix, consentKey, isPage, scriptsSuffix } from "./site_store.ts";

const appletTag = /<(rebrew-)?applet\b|x-java-applet|8AD9C840-044E-11D1|classid=["']?java:|deployJava/i;
const ownScript = /<script\b|\son[a-z]+\s*=|javascript:|mayscript/i;
const dayMs = 24 * 60 * 60 * 1000;

const depthOf = (path: string) => path.split("/").length;

async function startServiceWorker(): Promise<void> {
  if (!navigator.serviceWorker) {
    throw new Error("Opening a site needs a service worker, which browsers allow only on HTTPS or on this machine.");
  }
  const registration = await navigator.serviceWorker.register("dropped.js", { scope: "dropped/" });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
}

/** An old site, served to a frame from the browser's own cache. */
export class Site {
  readonly #frame = byId<HTMLIFrameElement>("page");
  readonly #pages = byId<HTMLSelectElement>("pages");
  /** The time at which it was opened. */
  #id = "";
  #runsScripts = false;

  constructor() {
    this.#pages.onchange = () => this.#show();
    byId("allow-scripts").onclick = async () => {
      await (await caches.open(cachePrefix + this.#id)).put(consentKey, new Response());
      this.#runsScripts = true;
      byId("scripts-offer").hidden = true;
      this.#show();
    };
    addEventListener("pagehide", ({ persisted }) => persisted || this.close());
  }

  /** Pages with no applet beside a jar are likely to be its manual. */
  static suits({ files }: Dropped): boolean {
    return (
      [...files].some(([path, bytes]) => (isPage(path) || /\.js$/i.test(path)) && appletTag.test(asLatin1(bytes))) &&
      [...files.keys()].some(isPage)
    );
  }

  async open({ name, files }: Dropped): Promise<void> {
    await startServiceWorker();
    // What a tab that crashed has left behind.
    for (const old of await caches.keys()) {
      if (old.startsWith(cachePrefix) && Number(old.slice(cachePrefix.length)) < Date.now() - dayMs)
        await caches.delete(old);
    }
    this.#id = String(Date.now());
    const cache = await caches.open(cachePrefix + this.#id);
    await Promise.all([...files].map(([path, bytes]) => cache.put(cacheKey(path), new Response(bytes as BodyInit))));

    const pages = [...files].filter(([path]) => isPage(path)).map(([path, bytes]) => ({ path, text: asLatin1(bytes) }));
    const ranked = pages
      .map(({ path, text }) => ({ path, hasApplet: appletTag.test(text) }))
      .sort(
        (first, second) =>
          Number(second.hasApplet) - Number(first.hasApplet) ||
          depthOf(first.path) - depthOf(second.path) ||
          first.path.localeCompare(second.path),
      );
    this.#pages.replaceChildren(
      ...ranked.map(({ path, hasApplet }) => new Option(hasApplet ? `${path} (applet)` : path, path)),
    );
    this.#runsScripts = false;
    byId("scripts-offer").hidden = !pages.some(({ text }) => ownScript.test(text));
    byId("site-name").textContent = name;
    byId("site").hidden = false;
    this.#show();
  }

  close(): void {
    byId("site").hidden = true;
    if (this.#id) {
      this.#frame.src = "about:blank";
      void caches.delete(cachePrefix + this.#id);
    }
  }

  #show(): void {
    const path = this.#pages.value.split("/").map(encodeURIComponent).join("/");
    this.#frame.src = `dropped/${this.#id}${this.#runsScripts ? scriptsSuffix : ""}/${path}`;
  }
}
