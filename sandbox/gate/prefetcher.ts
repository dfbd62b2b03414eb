// Fetches an applet's files before its class loader asks for them: its archives while the VM itself is loading, and
// the loose classes that other loose classes name, which would otherwise arrive one round trip at a time.

import { readClassReferences } from "./class_references.ts";
import { type Fetch, requestOptions, type WholeResponse } from "./http.ts";
import { joined } from "./parts.ts";
import { coversUrl, type Policy } from "./policy.ts";

/** A browser opens six connections to an old server, and the VM's own requests must not wait for these. */
const mostAtOnce = 4;
/** How many references away from a class that is really needed. */
const farthestReach = 3;
const mostFiles = 4096;
const mostUnclaimedBytes = 32 << 20;
/** A larger archive takes so long to arrive that nothing is gained by looking into it. */
const largestRead = 4 << 20;
/** A file up to this size is read in one piece. A larger one goes to the VM as it arrives. */
const largestWhole = 256 << 10;
const libraryPackage = /^(java|javax|jdk|sun|com\/sun|com\/ms|netscape|org\/(w3c|xml|ietf))\//;

type Answer = Response | WholeResponse;

interface File {
  readonly url: URL;
  readonly abort: AbortController;
  reach: number;
  /** Set once it is under way, and cleared when the VM claims it. */
  response?: Promise<Answer>;
  isClaimed: boolean;
  size: number;
  /** For a class that has arrived, the files of those that it names. */
  references: URL[];
}

export class Prefetcher {
  readonly #policy: Policy;
  readonly #files = new Map<string, File>();
  readonly #queue = new Set<File>();
  readonly #arrived: (bytes: Uint8Array) => void;
  #running = 0;
  #unclaimedBytes = 0;

  /** @param arrived is given each file that has been read ahead */
  constructor(policy: Policy, urls: readonly string[], arrived: (bytes: Uint8Array) => void) {
    this.#policy = policy;
    this.#arrived = arrived;
    for (const url of urls) {
      this.#want(new URL(url), farthestReach);
    }
  }

  /** For the requests that the gate has allowed. Only the class loader's own carry cookies. */
  readonly fetch: Fetch<Answer> = (url, options) => {
    const isLoaders = options.credentials === "include" && [...new Headers(options.headers)].length === 0;
    if (isLoaders && url.pathname.endsWith(".class")) {
      this.#want(url, farthestReach);
    }
    const file = isLoaders ? this.#files.get(url.href) : undefined;
    if (!file || file.isClaimed) {
      return isLoaders ? fetchFile(url, options) : fetch(url, options);
    }
    const response = file.response ?? this.#start(file);
    file.isClaimed = true;
    file.response = undefined;
    this.#unclaimedBytes -= file.size;
    options.signal?.addEventListener("abort", () => file.abort.abort());
    return response;
  };

  dispose(): void {
    this.#queue.clear();
    for (const file of this.#files.values()) {
      file.abort.abort();
    }
  }

  #want(url: URL, reach: number): void {
    let file = this.#files.get(url.href);
    if (!file && this.#files.size < mostFiles && coversUrl(this.#policy.net, url)) {
      file = { url, abort: new AbortController(), reach: -1, isClaimed: false, size: 0, references: [] };
      this.#files.set(url.href, file);
      this.#queue.add(file);
    }
    if (file && reach > file.reach) {
      file.reach = reach;
      this.#follow(file);
    }
  }

  #follow({ reach, references }: File): void {
    for (const url of reach > 0 ? references : []) {
      this.#want(url, reach - 1);
    }
    for (const file of this.#queue) {
      if (this.#running >= mostAtOnce || this.#unclaimedBytes >= mostUnclaimedBytes) {
        break;
      }
      void this.#start(file);
    }
  }

  #start(file: File): Promise<Answer> {
    this.#queue.delete(file);
    this.#running++;
    const response = fetchFile(file.url, {
      ...requestOptions(file.url, this.#policy, true),
      signal: file.abort.signal,
    });
    file.response = response;
    // A failure is the VM's to report, if it ever asks for the file.
    void response
      .then((arrived) => this.#readAhead(file, arrived))
      .catch(() => {})
      .then(() => {
        this.#running--;
        if (!file.abort.signal.aborted || file.isClaimed) {
          this.#follow(file);
        }
      });
    return response;
  }

  async #readAhead(file: File, response: Answer): Promise<void> {
    const isWanted = response.status === 200 && (file.url.pathname.endsWith(".class") || !file.isClaimed);
    if ("content" in response) {
      this.#count(file, response.content);
    }
    const bytes = isWanted && ("content" in response ? response.content : await this.#readClone(file, response));
    if (bytes) {
      file.references = siblingsOf(file.url, bytes);
      this.#arrived(bytes);
    }
  }

  #count(file: File, part: Uint8Array): void {
    file.size += part.length;
    this.#unclaimedBytes += file.isClaimed ? 0 : part.length;
  }

  /** Reading a clone makes the response keep the bytes, where it would otherwise hold the download back. */
  async #readClone(file: File, response: Response): Promise<Uint8Array | undefined> {
    const reader = response.clone().body?.getReader();
    const parts: Uint8Array<ArrayBuffer>[] = [];
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      this.#count(file, part.value);
      if (Math.max(file.size, this.#unclaimedBytes) >= mostUnclaimedBytes) {
        return void reader?.cancel();
      }
      parts.push(part.value);
    }
    return file.size <= largestRead ? joined(parts) : undefined;
  }
}

/** In a browser, a stream costs about as much as the request itself. A compressed file's length is not known. */
async function fetchFile(url: URL, options: RequestInit): Promise<Answer> {
  const response = await fetch(url, options);
  const { status, statusText, headers } = response;
  // Another origin need not let its content-encoding be seen.
  const isPlain = response.type !== "cors" && !headers.has("content-encoding");
  if (!isPlain || !(Number(headers.get("content-length") ?? Infinity) <= largestWhole)) {
    return response;
  }
  const content = await response.arrayBuffer().catch(() => {
    throw new Error("the connection ended before the whole answer had arrived");
  });
  return { status, statusText, url: response.url, headers, content: new Uint8Array(content) };
}

/** The addresses of the classes that a class names, under the same code base. */
function siblingsOf(url: URL, bytes: Uint8Array): URL[] {
  const { name = "", others = [] } = readClassReferences(bytes) ?? {};
  const codeBase = new URL("../".repeat(name.split("/").length - 1) || "./", url);
  return others
    .filter((other) => !libraryPackage.test(other) && /^[\p{L}\p{N}_$]+(\/[\p{L}\p{N}_$]+)*$/u.test(other))
    .map((other) => new URL(`${other}.class`, codeBase));
}
