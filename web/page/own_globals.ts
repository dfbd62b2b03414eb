// Old scripts took names that the browser has since taken too, as in `function Map()` or `var origin`, and libraries
// of the time replace `Array.from`. In rebrew.js the build makes each of these names mean what this file exports.
// Prototype.js also changes the `entries` and `reduce` of arrays, so code that runs in a page does without them.
import { hiddenFrame } from "../host/hidden_frame.ts";

// These are found from their instances and subclasses, so that they are this window's own. The build does the same for
// `Object`.
const OwnArray = [].constructor as ArrayConstructor;
const OwnString = "".constructor;
const OwnNumber = (0).constructor;
const OwnPromise = (async () => {})().constructor;
const OwnError = Object.getPrototypeOf(TypeError);
const OwnEvent = Object.getPrototypeOf(UIEvent);
const OwnElement = Object.getPrototypeOf(HTMLElement);
const OwnNode = Object.getPrototypeOf(OwnElement);
const OwnText = document.createTextNode("").constructor;

let untouched: typeof window | undefined;

const isBuiltIn = (value: unknown) =>
  typeof value === "function"
    ? `${value}`.includes("[native code]")
    : /\[object (Performance|Crypto|Reflect)\]/.test(Object.prototype.toString.call(value));

/** Takes it from an empty frame if a script that came before this one has replaced it. */
function builtIn<Value>(find: (scope: typeof window) => Value): Value {
  if (isBuiltIn(find(window))) return find(window);
  untouched ??= hiddenFrame().window;
  return find(untouched);
}

const arrayFrom = builtIn((scope) => scope.Array.from).bind(OwnArray);
const OwnMap = builtIn((scope) => scope.Map);
const OwnSet = builtIn((scope) => scope.Set);
const OwnSymbol = builtIn((scope) => scope.Symbol);
const OwnProxy = builtIn((scope) => scope.Proxy);
const OwnReflect = builtIn((scope) => scope.Reflect);
const OwnUrl = builtIn((scope) => scope.URL);
const OwnBlob = builtIn((scope) => scope.Blob);
const OwnHeaders = builtIn((scope) => scope.Headers);
const OwnResponse = builtIn((scope) => scope.Response);
const OwnImageData = builtIn((scope) => scope.ImageData);
const ownCrypto = builtIn((scope) => scope.crypto);
const ownPerformance = builtIn((scope) => scope.performance);
const ownFetch = builtIn((scope) => scope.fetch).bind(window);
const ownReportError = builtIn((scope) => scope.reportError).bind(window);
const ownComputedStyle = builtIn((scope) => scope.getComputedStyle).bind(window);
const listen = EventTarget.prototype.addEventListener.bind(window);
const stopListening = EventTarget.prototype.removeEventListener.bind(window);
const ownOrigin = Object.getOwnPropertyDescriptor(window, "origin")?.get?.call(window) ?? location.origin;

export {
  arrayFrom as "Array.from",
  listen as addEventListener,
  OwnBlob as Blob,
  OwnElement as Element,
  OwnError as Error,
  OwnEvent as Event,
  OwnHeaders as Headers,
  OwnImageData as ImageData,
  OwnMap as Map,
  OwnNode as Node,
  OwnNumber as Number,
  OwnPromise as Promise,
  OwnProxy as Proxy,
  OwnReflect as Reflect,
  OwnResponse as Response,
  OwnSet as Set,
  OwnString as String,
  OwnSymbol as Symbol,
  OwnText as Text,
  OwnUrl as URL,
  ownComputedStyle as getComputedStyle,
  ownCrypto as crypto,
  ownFetch as fetch,
  ownOrigin as origin,
  ownOrigin as "globalThis.origin",
  ownPerformance as performance,
  ownReportError as reportError,
  stopListening as removeEventListener,
};
