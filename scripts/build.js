// Writes dist/ and demo-site/dist/.
import { main } from "./lib/process.js";
import { buildRelease } from "./targets/release.js";

await main(buildRelease);
