// Compares random programs with `java`, on what is already built.
import { parseArgs } from "node:util";
import { modeFlags } from "../tests/generated/comparison.js";
import { Program } from "../tests/generated/program.js";
import { reduce } from "../tests/generated/reduction.js";
import { keepSource, nameOf, runGeneratedPrograms } from "../tests/generated/suite.js";
import { Failure, main } from "./lib/process.js";
import { runtimes } from "./testing/runtimes.js";
import { Tally } from "./testing/tally.js";

const usage = `Usage: npm run generated -- [OPTIONS]
  --seed=N      the first seed (1)
  --count=N     how many programs (10000)
  --modes=LIST  some of ${Object.keys(modeFlags)} (all)
  --reduce      shrink that seed's program for as long as it differs in the first of the modes`;

await main(async () => {
  const { values } = parseArgs({
    options: {
      seed: { type: "string", default: "1" },
      count: { type: "string", default: "10000" },
      modes: { type: "string", default: Object.keys(modeFlags).join() },
      reduce: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const [first, count] = [values.seed, values.count].map(Number);
  const modes = values.modes.split(",");
  const isValid = Number.isInteger(first) && first >= 0 && count >= 1 && modes.every((mode) => mode in modeFlags);
  if (values.help || !isValid) throw new Failure(usage);

  if (values.reduce) {
    const name = `Reduced${nameOf(first)}`;
    const source = await reduce(new Program(first), name, [...runtimes.rebrew, ...modeFlags[modes[0]]]);
    return console.log(keepSource(name, source));
  }
  const tally = new Tally();
  await runGeneratedPrograms(tally, { first, count, modes });
  tally.finish();
});
