// Writes dist/ when npm packs the package, or installs it from git.
import { main } from "./lib/process.js";
import { buildDist } from "./targets/release.js";

await main(buildDist);
