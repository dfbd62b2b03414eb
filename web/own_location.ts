import type { DistLocation } from "./host/dist_location.ts";

/** In dist/bundler.js, scripts/targets/bundle.js replaces this module with one that names every file. */
export const base: DistLocation = new URL(".", import.meta.url).href;
