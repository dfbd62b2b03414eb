// HTTP for the VM. rebrew.net.Exchange writes the requests and reads the answers, both as Latin-1 lines:
//
//     request: METHOD, URL, its options, "name: value" for each header, an empty line, the body
//     answer:  "STATUS REASON", the final URL, the headers, an empty line, the body
//     or:      "failed" and the cause, or "denied" and the URL, then an empty line

import { coversUrl, isHttp, type Policy } from "./policy.ts";
import { Fault, type FileStatus, Refusal } from "./protocol.ts";
import { Pipe, type Resource } from "./resource.ts";

const maximumRedirects = 20;
const maximumHeadBytes = 65536;
const redirectStatuses = [301, 302, 303, 307, 308];
const credentialHeaders = ["authorization", "cookie", "proxy-authorization"];
/** The host makes the connection and frames the request. Browsers drop these too, where Node fails or obeys them. */
const connectionHeader = /^(connection|content-length|expect|host|keep-alive|te|trailer|transfer-encoding|upgrade):/i;

interface HttpRequest {
  method: string;
  url: URL;
  headers: [string, string][];
  body: Uint8Array<ArrayBuffer> | null;
  readonly followsRedirects: boolean;
  readonly wantsCookies: boolean;
}

type ResponseHead = Pick<Response, "status" | "statusText" | "url" | "headers">;

/** An answer that has arrived to its end. */
export interface WholeResponse extends ResponseHead {
  readonly content: Uint8Array;
}

export type Fetch<Answer = Response> = (url: URL, options: RequestInit) => Promise<Answer>;

/** Gives nothing if it cannot keep to `sendsCookies`. It follows redirects only within the address's origin. */
export type BlockingFetch = (url: URL, options: RequestInit, sendsCookies: boolean) => WholeResponse | undefined;

export interface HttpListener {
  readonly fetch?: Fetch<Response | WholeResponse>;
  /** Asks about an origin that the policy does not cover. */
  consent(origin: string): Promise<boolean>;
  denied(url: string): void;
  /** More of the answer can be read. */
  progressed(): void;
  /** Bytes of the body that have just arrived, or just been announced. */
  downloaded?(arrived: number, announced: number): void;
}

/** One request and its answer, which is read as a stream. */
export class HttpExchange implements Resource {
  readonly heldBytes: number;
  readonly answer = new Pipe(() => void this.#advance());
  readonly #policy: Policy;
  readonly #listener: HttpListener;
  readonly #abort = new AbortController();
  readonly #request: HttpRequest;
  #body: ReadableStreamDefaultReader<Uint8Array> | undefined;
  #isAwaited = false;
  #isSent = false;
  #wasHurried = false;
  /** Of the body, once the head has arrived. */
  #receivedBytes: number | undefined;

  constructor(request: Uint8Array, policy: Policy, listener: HttpListener) {
    this.heldBytes = request.length;
    this.#policy = policy;
    this.#listener = listener;
    this.#request = parseRequest(request);
  }

  status(): FileStatus {
    return this.answer.status();
  }

  read(target: Uint8Array): number {
    return this.answer.read(target);
  }

  close(): void {
    if (!this.answer.hasEnded) {
      this.#abort.abort();
    }
  }

  /** Gets the rest of an answer that the VM waits for, without the event loop. Only a GET is ever sent twice. */
  hurry(fetchNow: BlockingFetch, evenIfSent: boolean): void {
    const { url, method } = this.#request;
    const mayRepeat = !this.#isSent || (evenIfSent && method === "GET");
    if (!this.#isAwaited || this.#wasHurried || !mayRepeat || !coversUrl(this.#policy.net, url)) {
      return;
    }
    this.#wasHurried = true;
    const options = this.#fetchOptions();
    try {
      const response = fetchNow(url, options, options.credentials === "include");
      if (!response) {
        return;
      }
      this.#pushWhole(response);
    } catch (error) {
      this.answer.end(this.#receivedBytes === undefined ? "complete" : "broken");
      this.#pushHead(["failed", describeFailure(error)]);
    }
    this.#abort.abort();
    this.#listener.progressed();
  }

  async #advance(): Promise<void> {
    this.#isAwaited = true;
    await (this.#body ? this.#receiveBody(this.#body) : this.#receiveHead());
    this.#isAwaited = false;
    this.#listener.progressed();
  }

  async #receiveHead(): Promise<void> {
    const outcome = await this.#send().catch((error: unknown) => ["failed", describeFailure(error)]);
    if (this.#abort.signal.aborted) {
      return;
    }
    if (Array.isArray(outcome)) {
      this.#pushHead(outcome);
      this.answer.end("complete");
    } else if ("content" in outcome) {
      this.#listener.downloaded?.(outcome.content.length, outcome.content.length);
      this.#pushWhole(outcome);
    } else {
      this.#listener.downloaded?.(0, (outcome.ok && Number(outcome.headers.get("content-length"))) || 0);
      this.#pushHead(describeHead(outcome, this.#request.url));
      this.#body = outcome.body?.getReader();
      if (!this.#body) {
        this.answer.end("complete");
      }
    }
  }

  #pushWhole(response: WholeResponse): void {
    this.#pushHead(describeHead(response, this.#request.url));
    this.answer.push(response.content.subarray(this.#receivedBytes));
    this.answer.end("complete");
  }

  #pushHead(head: string[]): void {
    if (this.#receivedBytes === undefined) {
      this.#receivedBytes = 0;
      const text = `${head.map((line) => line.replaceAll("\n", " ")).join("\n")}\n\n`;
      this.answer.push(Uint8Array.from(text, (character) => character.charCodeAt(0)));
    }
  }

  async #receiveBody(body: ReadableStreamDefaultReader<Uint8Array>): Promise<void> {
    const part = await body.read().catch(() => undefined);
    if (this.#abort.signal.aborted) {
      return;
    }
    if (part?.value) {
      this.#receivedBytes = (this.#receivedBytes ?? 0) + part.value.length;
      this.#listener.downloaded?.(part.value.length, 0);
      this.answer.push(part.value);
    } else {
      this.answer.end(part ? "complete" : "broken");
    }
  }

  /** Checks the policy before every hop. A denial is given as the lines of its head. */
  async #send(): Promise<Response | WholeResponse | string[]> {
    const request = this.#request;
    for (let hops = 0; hops <= maximumRedirects; hops++) {
      if (!(await this.#isAllowed(request.url))) {
        this.#listener.denied(request.url.href);
        return ["denied", request.url.href];
      }
      this.#abort.signal.throwIfAborted();
      this.#isSent = true;
      const response = await this.#fetch(request.url, this.#fetchOptions());
      const location = response.headers.get("location");
      if (!request.followsRedirects || !redirectStatuses.includes(response.status) || location === null) {
        return response;
      }
      if ("body" in response) {
        await response.body?.cancel();
      }
      redirect(request, response.status, new URL(location, request.url));
    }
    throw new Error(`redirected more than ${maximumRedirects} times`);
  }

  /** A server that allows every origin thereby refuses requests with cookies, so those are tried again without. */
  #fetch(url: URL, options: RequestInit): Promise<Response | WholeResponse> {
    const send: Fetch<Response | WholeResponse> = this.#listener.fetch ?? fetch;
    const mayRetry = options.credentials === "include" && url.origin !== (globalThis.origin ?? url.origin);
    return send(url, options).catch((error: unknown) =>
      mayRetry ? send(url, { ...options, credentials: "omit" }) : Promise.reject(error),
    );
  }

  async #isAllowed(url: URL): Promise<boolean> {
    return coversUrl(this.#policy.net, url) || (isHttp(url) && (await this.#listener.consent(url.origin)));
  }

  #fetchOptions(): RequestInit {
    const { method, url, headers, body, wantsCookies } = this.#request;
    const options = requestOptions(url, this.#policy, wantsCookies && method === "GET");
    return { method, headers, body, signal: this.#abort.signal, ...options };
  }
}

/** What keeps a request, for an address that the policy allows, within that policy. */
export function requestOptions(url: URL, policy: Policy, wantsCookies: boolean): RequestInit {
  return { credentials: wantsCookies && coversUrl(policy.cookies, url) ? "include" : "omit", ...redirectOptions(url) };
}

/** A browser hides where a redirect leads. It can be told to stay on its own origin, but not on another. */
function redirectOptions(url: URL): RequestInit {
  if (globalThis.origin === undefined) {
    return { redirect: "manual" };
  }
  return url.origin === globalThis.origin ? { mode: "same-origin", redirect: "follow" } : { redirect: "error" };
}

function redirect(request: HttpRequest, status: number, target: URL): void {
  if (target.origin !== request.url.origin) {
    request.headers = request.headers.filter(([name]) => !credentialHeaders.includes(name.toLowerCase()));
  }
  if ((status <= 302 && request.method === "POST") || (status === 303 && request.method !== "HEAD")) {
    request.method = "GET";
    request.body = null;
  }
  request.url = target;
}

/** `fetch` has already undone any content encoding, so the headers that describe it no longer hold. */
function describeHead({ status, statusText, url, headers }: ResponseHead, requested: URL): string[] {
  const stale = headers.has("content-encoding") ? ["content-encoding", "content-length"] : [];
  const lines = [...headers].filter(([name]) => !stale.includes(name)).map(([name, value]) => `${name}: ${value}`);
  return [`${status} ${statusText}`, url || requested.href, ...lines];
}

/** Node's `fetch` keeps the useful part of a failure in its cause. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) {
    return String(error);
  }
  return error.cause instanceof Error && error.cause.message ? error.cause.message : error.message;
}

function parseRequest(bytes: Uint8Array): HttpRequest {
  const text = Array.from(bytes.subarray(0, maximumHeadBytes), (byte) => String.fromCharCode(byte)).join("");
  const headLength = text.indexOf("\n\n");
  const [method = "", url = "", options = "", ...headers] = text.slice(0, headLength).split("\n");
  if (headLength < 0 || !URL.canParse(url)) {
    throw new Refusal(Fault.Invalid);
  }
  const body = bytes.slice(headLength + 2);
  return {
    method,
    url: new URL(url),
    headers: headers
      .filter((line) => !connectionHeader.test(line))
      .map((line) => [line.slice(0, line.indexOf(":")), line.slice(line.indexOf(":") + 1)]),
    body: body.length > 0 ? body : null,
    followsRedirects: options.includes("follow"),
    wantsCookies: options.includes("cookies"),
  };
}
