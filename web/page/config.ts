// What the page decides for all of its applets.
import type { Limits } from "../../sandbox/gate/limits.ts";
import type { Policy } from "../../sandbox/gate/policy.ts";

export interface RebrewConfig {
  /** What applets may reach besides their own code base. */
  policy?: Policy;
  limits?: Limits;
  /** Raster pixels for each CSS pixel, from 1 to 3. The default is the screen's own. */
  pixelRatio?: number;
  /** False makes `mayscript` count for nothing, on a page whose tags are a stranger's. */
  mayScript?: boolean;
  /** How long a script may wait for a call into an applet on the page's thread. */
  callTimeoutMs?: number;
}

declare global {
  interface Window {
    RebrewConfig?: RebrewConfig;
  }
}

export const config = (): RebrewConfig => window.RebrewConfig ?? {};

export function pixelRatio(): number {
  return Math.min(3, Math.max(1, Number(config().pixelRatio) || devicePixelRatio));
}
