// Browsers hide from a script why a download failed. This finds out, so that the message can say what to do.

import { isMixedContent } from "./description.ts";
import { distUrl } from "./script_location.ts";

const violations: SecurityPolicyViolationEvent[] = [];
const mostViolations = 100;
const probeTimeoutMs = 3000;

export function watchViolations(): void {
  addEventListener("securitypolicyviolation", (event) => {
    if (event.disposition === "enforce" && violations.length < mostViolations) violations.push(event);
  });
}

/** A violation is reported in a task of its own, which may come after the failure, and on a busy page long after. */
async function isReported(matches: (violation: SecurityPolicyViolationEvent) => boolean): Promise<boolean> {
  for (let turn = 0; turn < 30 && !violations.some(matches); turn++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return violations.some(matches);
}

export async function isWorkerForbidden(error: Error): Promise<boolean> {
  const forbids = ({ effectiveDirective }: SecurityPolicyViolationEvent) =>
    /^(worker-src|require-trusted-types-for)/.test(effectiveDirective);
  return /worker/i.test(error.message) && isReported(forbids);
}

const probe = (url: URL, mode: RequestMode) =>
  fetch(url, { mode, credentials: "omit", signal: AbortSignal.timeout(probeTimeoutMs) }).then(
    (response) => {
      void response.body?.cancel();
      return response;
    },
    () => undefined,
  );

async function adviceOn(url: URL): Promise<string | undefined> {
  if (isMixedContent(url, location.href)) {
    return "That is mixed content: browsers let no HTTPS page load it over plain HTTP. Change the address to https.";
  }
  const response = await probe(url, "cors");
  if (!response) {
    if (url.origin !== location.origin && (await probe(url, "no-cors"))) {
      return `${url.origin} does not allow it under CORS: that server must send the header Access-Control-Allow-Origin, or the files must be copied to this site.`;
    }
    const forbids = ({ effectiveDirective, blockedURI }: SecurityPolicyViolationEvent) =>
      effectiveDirective === "connect-src" && url.href.startsWith(blockedURI);
    return (await isReported(forbids))
      ? `The page's Content Security Policy forbids that: add ${url.origin} to its connect-src.`
      : undefined;
  }
  if (!url.href.startsWith(distUrl)) return undefined;
  const type = response.headers.get("content-type") ?? "none";
  const isScript = url.pathname.endsWith(".js");
  if (response.status === 404 || (!isScript && type.startsWith("text/html"))) {
    return `That part of Rebrew is missing: copy the whole of dist/ to ${distUrl}.`;
  }
  return response.ok && isScript && !/(java|ecma)script/i.test(type)
    ? `The server gives it the wrong MIME type, ${type}: set it to send .js files as text/javascript.`
    : undefined;
}

/** The error, with advice if the fault is in how the site is set up. `trusted` are the origins that may be asked. */
export async function explain(error: Error, trusted: string[]): Promise<Error> {
  const withAdvice = (advice: string) => new Error(`${error.message.replace(/\.?$/, ".")} ${advice}`, { cause: error });
  if (/WebAssembly/.test(error.message) && /Content Security Policy|CSP|unsafe-eval/.test(error.message)) {
    const advice = "The page's Content Security Policy forbids WebAssembly: add 'wasm-unsafe-eval' to its script-src.";
    return new Error(advice, { cause: error });
  }
  if (error.message.includes("UnsupportedClassVersionError")) {
    return withAdvice(
      "The class is too new: Rebrew runs Java 17 and earlier, so compile it with `javac --release 17`.",
    );
  }
  const wasBlocked = /Failed to fetch|NetworkError|Load failed/.test(error.message);
  // The message may come from the VM, which must not be able to make the page fetch an address of its choosing.
  const addresses = [...new Set(error.message.match(/https?:\/\/[^\s;]*[^\s;:.,)]/g))]
    .filter((address) => URL.canParse(address))
    .map((address) => new URL(address))
    .filter((url) => url.href.startsWith(distUrl) || (wasBlocked && trusted.includes(url.origin)));
  for (const url of addresses.slice(0, 3)) {
    const advice = await adviceOn(url);
    if (advice) return withAdvice(advice);
  }
  return error;
}
