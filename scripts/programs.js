// Runs real programs on what is already built, and compares what they print with `java`.
import { parseArgs } from "node:util";
import { grants, launchOf, programNames } from "../tests/programs/programs.js";
import { Failure, main } from "./lib/process.js";
import { difference } from "./testing/differential.js";
import { runJava, runtimes } from "./testing/runtimes.js";
import { Tally } from "./testing/tally.js";

const usage = `Usage: npm run programs -- [OPTIONS] [NAME...]     some of ${programNames([]).join(", ")}
  --option=FLAG   passed to rebrew run, such as --option=-Xcomp
  --commands      only print each program's arguments`;

const timeoutMs = 600_000;

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      option: { type: "string", multiple: true, default: [] },
      commands: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const names = programNames(positionals);
  if (values.help || names.length === 0) throw new Failure(usage);
  if (values.commands) {
    for (const name of names) console.log([...grants, ...(await launchOf(name))].join(" "));
    return;
  }

  const tally = new Tally();
  for (const name of names) {
    const launch = await launchOf(name);
    const expected = await runJava(runtimes.java, launch, timeoutMs);
    if (expected.code !== 0) tally.record(name, `It fails on java.\n${expected.stdout}${expected.stderr}`);
    else {
      const actual = await runJava(runtimes.rebrew, [...grants, ...values.option, ...launch], timeoutMs);
      tally.record(name, difference(expected, actual));
    }
  }
  tally.finish();
});
