// AppletContext.showDocument, under the policy.
import { ancestry, framesWithin } from "./frames.ts";

/** A frame of another origin hides its name, and so counts as a new tab. */
function frameNamed(target: string): Window | undefined {
  const relatives: Record<string, Window | null> = { "": window, _self: window, _parent: parent, _top: top };
  return Object.hasOwn(relatives, target)
    ? (relatives[target] ?? undefined)
    : framesWithin(ancestry()[0]).find((frame) => frame.name === target);
}

function runScript(address: string, frame: Window): string | undefined {
  const source = address.replace(/^javascript:/i, "").replace(/(%[\da-f]{2})+/gi, (escapes) => {
    const bytes = Uint8Array.from(escapes.split("%").slice(1), (digits) => Number.parseInt(digits, 16));
    return new TextDecoder().decode(bytes);
  });
  try {
    (frame as Window & typeof globalThis).eval(source);
    return undefined;
  } catch (error) {
    return `showDocument(${address}) failed: ${error}`;
  }
}

/** Follows the address, or returns why it may not. */
export function showDocument(address: string, target: string, mayScript: boolean): string | undefined {
  const frame = frameNamed(target);
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === "javascript:") {
    return mayScript
      ? runScript(address, frame ?? window)
      : `showDocument(${address}) is denied: a javascript: address needs the mayscript attribute on the applet's tag.`;
  }
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    return `showDocument(${address}) is denied: applets may show only http and https addresses.`;
  }
  if ((!frame || url.origin !== location.origin) && !navigator.userActivation.isActive) {
    return `showDocument(${address}) is denied: leaving the site or opening a tab needs a click or a key press first.`;
  }
  window.open(url, target || "_self", frame ? "" : "noopener");
  return undefined;
}
