// HTTP for a VM on the page's thread while a script waits for it, when `fetch` could never finish.
import type { BlockingFetch } from "../../sandbox/gate/http.ts";
import { hiddenFrame } from "./hidden_frame.ts";

/** What XMLHttpRequest has in Firefox. */
type AnonymousRequest = new (options: { mozAnon: boolean }) => XMLHttpRequest;

/**
 * XMLHttpRequest follows any redirect, and always sends a site its own cookies. So it is made in a frame whose policy
 * allows one origin, and which has no cookies unless the request may carry them.
 */
export const blockingFetch: BlockingFetch = (url, { method = "GET", headers, body }, sendsCookies) => {
  const mustHideCookies = !sendsCookies && url.origin === origin;
  if (mustHideCookies && !("credentialless" in window || "mozAnon" in XMLHttpRequest.prototype)) return undefined;
  const frame = hiddenFrame(mustHideCookies);
  const attempt = (withCredentials: boolean) => {
    const request = new (frame.window.XMLHttpRequest as AnonymousRequest)({ mozAnon: mustHideCookies });
    request.open(method, url, false);
    request.withCredentials = withCredentials;
    for (const [name, value] of new Headers(headers)) request.setRequestHeader(name, value);
    // In this encoding each character's low byte is the file's.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send(body as XMLHttpRequestBodyInit);
    return request;
  };
  try {
    const policy = { httpEquiv: "Content-Security-Policy", content: `connect-src ${url.origin}` };
    frame.window.document.head.append(Object.assign(frame.window.document.createElement("meta"), policy));
    let request: XMLHttpRequest;
    try {
      request = attempt(sendsCookies);
    } catch (error) {
      // A server that allows every origin thereby refuses requests with cookies.
      if (!sendsCookies || url.origin === origin) throw error;
      request = attempt(false);
    }
    const lines = request.getAllResponseHeaders().split("\r\n").filter(Boolean);
    const pairs = lines.map((line): [string, string] => [line.split(":", 1)[0], line.slice(line.indexOf(":") + 1)]);
    const { status, statusText, responseURL, responseText } = request;
    const bytes = new Uint8Array(responseText.length).map((_, index) => responseText.charCodeAt(index));
    return { status, statusText, url: responseURL, headers: new Headers(pairs), bytes };
  } finally {
    frame.remove();
  }
};
