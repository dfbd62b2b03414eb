// Keeps the page's load event waiting, as a plug-in did, so that `onload` handlers find their applets ready.
import { hiddenFrame } from "../host/hidden_frame.ts";

let holders = 0;
let finish: (() => void) | undefined;

/** A document is not loaded until its frames are, and one that is open for writing is not. Gives what lets it go. */
export function holdLoadEvent(): () => void {
  if (document.readyState === "complete") return () => {};
  if (holders++ === 0) {
    const frame = hiddenFrame();
    const unfinished = frame.window.document.open();
    finish = () => unfinished.close();
    // Removed any sooner, it would set off Firefox's load event halfway, while `window.frames` shows it.
    addEventListener("load", () => frame.remove(), { once: true });
  }
  let isHeld = true;
  return () => {
    if (isHeld && --holders === 0) finish?.();
    isHeld = false;
  };
}
