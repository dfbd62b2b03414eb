// All that differs between Node and a browser, apart from Workers and the host's own files.

import { describeFailure } from "../../sandbox/gate/http.ts";
import { metered } from "./download_meter.ts";

export const isNode = typeof globalThis.process?.versions?.node === "string" && globalThis.origin === undefined;
export const isPageThread = typeof document === "object";

/** A monotonic clock that agrees from one thread to another. */
export function epochMillis(): number {
  return performance.timeOrigin + performance.now();
}

/** Calls back at a time of `epochMillis`, however far off. Returns what cancels that. */
export function atTime(time: number, callback: () => void): () => void {
  const longestTimeout = 2 ** 31 - 1;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const arm = () => {
    timer = setTimeout(
      () => (epochMillis() < time ? arm() : callback()),
      Math.min(time - epochMillis(), longestTimeout),
    );
  };
  if (time < Infinity) {
    arm();
  }
  return () => clearTimeout(timer);
}

let yielded: { port: MessagePort; callbacks: (() => void)[] } | undefined;

/** Calls back after other events have had their turn. A browser would delay `setTimeout` by 4 ms. */
export function soon(callback: () => void): void {
  if (isNode) {
    setImmediate(callback);
    return;
  }
  if (!yielded) {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => yielded?.callbacks.shift()?.();
    yielded = { port: channel.port2, callbacks: [] };
  }
  yielded.callbacks.push(callback);
  yielded.port.postMessage(null);
}

export class DownloadError extends Error {
  /** The server, or the file system, answered that there is no such file. */
  readonly isAbsent: boolean;

  constructor(url: URL, cause: string, isAbsent = false) {
    super(`Could not load ${url.href}: ${cause}`);
    this.isAbsent = isAbsent;
  }
}

export async function fetchOk(url: URL, cache?: RequestCache): Promise<Response> {
  const response = await fetch(url, { cache }).catch((error: unknown) => {
    throw new DownloadError(url, describeFailure(error));
  });
  if (!response.ok) {
    throw new DownloadError(url, `HTTP ${response.status} ${response.statusText}`.trim(), response.status === 404);
  }
  return metered(response);
}

export function isLocalFile(url: URL): boolean {
  return isNode && url.protocol === "file:";
}

/** For the embedder's own files, which no policy governs. */
export async function download(url: URL, cache?: RequestCache): Promise<Uint8Array<ArrayBuffer>> {
  if (isLocalFile(url)) {
    return downloadNow(url);
  }
  const body = await (await fetchOk(url, cache)).arrayBuffer().catch((error: unknown) => {
    throw new DownloadError(url, describeFailure(error));
  });
  return new Uint8Array(body);
}

/** The same, for a caller that cannot wait for another turn. */
export function downloadNow(url: URL): Uint8Array<ArrayBuffer> {
  try {
    return isNode ? process.getBuiltinModule("node:fs").readFileSync(url) : requestNow(url);
  } catch (error) {
    throw new DownloadError(url, describeFailure(error));
  }
}

function requestNow(url: URL): Uint8Array<ArrayBuffer> {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  // A page's synchronous request can only give text. In this encoding each character's low byte is the file's.
  if (isPageThread) {
    request.overrideMimeType("text/plain; charset=x-user-defined");
  } else {
    request.responseType = "arraybuffer";
  }
  request.send();
  if (request.status !== 200) {
    throw new Error(`HTTP ${request.status} ${request.statusText}`.trim());
  }
  const body: string | ArrayBuffer = request.response;
  return typeof body === "string"
    ? Uint8Array.from(body, (character) => character.charCodeAt(0))
    : new Uint8Array(body);
}

/** The system properties for the user's locale. */
export function localeProperties(): Record<string, string> {
  const name = isNode ? process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG : navigator.language;
  const [, language, country = ""] =
    /^([a-z]{2,3})\b(?:-[A-Z][a-z]{3})?(?:-([A-Z]{2}))?/.exec(name?.replace("_", "-") ?? "") ?? [];
  return language ? { "user.language": language, "user.country": country } : {};
}
