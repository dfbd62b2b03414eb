import type { DistLocation } from "./host/dist_location.ts";

/** In what bundlers import, scripts/targets/bundle.js replaces this module with one that names every file. */
export const base: DistLocation = new URL(".", import.meta.url).href;
