// Where the page's script finds the rest of the product. In what bundlers import, bundled_location.ts stands in.
import type { DistLocation } from "../host/dist_location.ts";

/** The address of the folder that this script came from. */
export const distUrl = new URL(".", (document.currentScript as HTMLScriptElement | null)?.src || import.meta.url).href;

export const base: DistLocation = distUrl;

export const loadModule = (): Promise<typeof import("../index.ts")> => import(`${distUrl}index.js`);
