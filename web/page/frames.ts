// The frames that make up a page, as far as they have this one's origin.
import { distUrl } from "./script_location.ts";

function documentOf(frame: Window): Document | undefined {
  try {
    return frame.document;
  } catch {
    return undefined;
  }
}

/** From the outermost window that a script here can reach, down to this one. */
export function ancestry(frame: Window = window): Window[] {
  return frame.parent !== frame && documentOf(frame.parent) ? [...ancestry(frame.parent), frame] : [frame];
}

export function framesWithin(frame: Window): Window[] {
  const children = Array.from({ length: frame.length }, (_, index) => frame[index]);
  return [frame, ...children.filter(documentOf).flatMap(framesWithin)];
}

const scriptType = /^(module|(text|application)\/(x-)?(j|java|ecma|live)script[\d.]*(;.*)?)?$/i;
const onlyConfiguration = /^\s*((window|self|globalThis)\.|var\s+)?RebrewConfig\s*=\s*\{[^()]*\}\s*;?\s*$/;

function hasScripts(page: Document): boolean {
  const isOwn = ({ src, type, text }: HTMLScriptElement) =>
    scriptType.test(type.trim()) && (src ? !src.startsWith(`${distUrl}rebrew.js`) : !onlyConfiguration.test(text));
  const hasHandler = (element: Element) =>
    [...element.attributes].some(({ name, value }) =>
      name.startsWith("on") ? name in element : /^(href|action)$/.test(name) && /^\s*javascript:/i.test(value),
    );
  return [...page.scripts].some(isOwn) || [...page.querySelectorAll("*")].some(hasHandler);
}

const isStillComing = (frame: Window) =>
  frame.document.readyState === "loading" ||
  (frame.location.href === "about:blank" && /^https?:/.test((frame.frameElement as HTMLIFrameElement)?.src ?? ""));

export const framesAreComing = () => framesWithin(ancestry()[0]).some(isStillComing);

let isScripted = false;

/** Whether the page or its frames have scripts of their own, as far as they have been parsed. */
export function pageHasScripts(): boolean {
  isScripted ||= framesWithin(ancestry()[0]).some((frame) => hasScripts(frame.document));
  return isScripted;
}

const longestWaitForFramesMs = 2000;

/** The same, once the other frames have arrived. One that is slow to come is taken to have scripts. */
export async function pageWillHaveScripts(): Promise<boolean> {
  const giveUpAt = performance.now() + longestWaitForFramesMs;
  while (!pageHasScripts() && framesAreComing()) {
    isScripted = performance.now() > giveUpAt;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return isScripted;
}
