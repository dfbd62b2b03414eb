// Runs differential tests on what is already built: [--on=rebrew|native|sanitize] [--modes=int,...] [FILTER...]
import { parseArgs } from "node:util";
import { Failure, main } from "./lib/process.js";
import { allModes, runDifferentialTests } from "./testing/differential.js";
import { runtimes } from "./testing/runtimes.js";
import { Tally } from "./testing/tally.js";

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      on: { type: "string", default: "rebrew" },
      modes: { type: "string" },
      timeout: { type: "string", default: "20" },
    },
  });
  const runtime = new Map(Object.entries(runtimes)).get(values.on);
  if (!runtime) throw new Failure(`--on takes one of ${Object.keys(runtimes)}`);
  // The native VM has no JIT.
  const modes = values.modes?.split(",") ?? (values.on === "rebrew" ? allModes : ["int", "stress"]);
  if (modes.some((mode) => !allModes.includes(mode))) throw new Failure(`--modes takes some of ${allModes}`);

  const tally = new Tally();
  await runDifferentialTests(tally, { filters: positionals, modes, runtime, timeoutMs: 1000 * Number(values.timeout) });
  tally.finish();
});
