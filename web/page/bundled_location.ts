// Stands in for script_location.ts where a bundler decides where the files go.
import { addressOf } from "../host/dist_location.ts";
import { base } from "../own_location.ts";

export { base };

export const distUrl = new URL(".", addressOf(base, "worker.js")).href;

export const loadModule = () => import("rebrew");
