// Decompression that does not wait for another turn, which browsers do not offer.
import type * as Fflate from "./fflate_parts.ts";

/** Not imported, because it takes 5 ms to build its tables, and few VMs ever need it. */
export const fflate = (): typeof Fflate => require("./fflate_parts.ts");
