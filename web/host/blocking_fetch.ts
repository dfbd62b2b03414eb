// HTTP for a VM on the page's thread while a script waits for it, when `fetch` could never finish.
//
// XMLHttpRequest follows any redirect, and always sends a site its own cookies. So it is made in a frame whose policy
// allows one origin, and which has no cookies unless the request may carry them.
import type { BlockingFetch } from "../../sandbox/gate/http.ts";
import { type HiddenFrame, hiddenFrame } from "./hidden_frame.ts";

/** What XMLHttpRequest has in Firefox, which needs no frame to leave the cookies out. */
type AnonymousRequest = new (options: { mozAnon: boolean }) => XMLHttpRequest;

let isPrepared = false;
let withoutCookies: HiddenFrame | undefined;

function confine(frame: HiddenFrame, allowed: string): HiddenFrame {
  const { document } = frame.window;
  const policy = { httpEquiv: "Content-Security-Policy", content: `connect-src ${allowed}` };
  document.head.append(Object.assign(document.createElement("meta"), policy));
  return frame;
}

/** A credentialless frame still has its parent's cookies until it has loaded a document, which takes a turn. */
export function prepareBlockingFetch(): void {
  if (isPrepared || !("credentialless" in window)) return;
  isPrepared = true;
  try {
    const frame = hiddenFrame({ credentialless: true, srcdoc: "" });
    frame.element.onload = () => {
      if (frame.window.location.href === "about:srcdoc") withoutCookies = confine(frame, origin);
    };
  } catch {
    // The page demands Trusted Types. Its applets' own requests then wait for the script to end.
  }
}

function send(frame: HiddenFrame, url: URL, { method = "GET", headers, body }: RequestInit, sendsCookies: boolean) {
  const request = new (frame.window.XMLHttpRequest as AnonymousRequest)({ mozAnon: !sendsCookies });
  request.open(method, url, false);
  if (sendsCookies) request.withCredentials = true;
  for (const [name, value] of new Headers(headers)) request.setRequestHeader(name, value);
  // In this encoding each character's low byte is the file's.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send(body as XMLHttpRequestBodyInit);
  const lines = request.getAllResponseHeaders().split("\r\n").filter(Boolean);
  const pairs = lines.map((line): [string, string] => [line.split(":", 1)[0], line.slice(line.indexOf(":") + 1)]);
  const { status, statusText, responseURL, responseText } = request;
  const content = new Uint8Array(responseText.length).map((_, index) => responseText.charCodeAt(index));
  return { status, statusText, url: responseURL, headers: new Headers(pairs), content };
}

export const blockingFetch: BlockingFetch = (url, options, sendsCookies) => {
  const isOwn = url.origin === origin;
  if (isOwn && !sendsCookies && !("mozAnon" in XMLHttpRequest.prototype)) {
    return withoutCookies?.element.isConnected ? send(withoutCookies, url, options, false) : undefined;
  }
  const frame = confine(hiddenFrame(), url.origin);
  try {
    return send(frame, url, options, sendsCookies);
  } catch (error) {
    // A server that allows every origin thereby refuses requests with cookies.
    if (isOwn || !sendsCookies) throw error;
    return send(frame, url, options, false);
  } finally {
    frame.remove();
  }
};
