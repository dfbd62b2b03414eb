import { runFrom } from "../run.ts";
import { check, parseWords } from "./arguments.ts";
import { writeText } from "./standard_streams.ts";

const typesUsage = `Usage: rebrew types JAR > declarations.d.ts

Prints TypeScript declarations for the jar's public classes, as createVM's importClass gives them.
`;

/** `rebrew types`. Resolves to the exit code. */
export async function typesCommand(base: string, words: readonly string[]): Promise<number> {
  const { values, positionals } = parseWords(words, {});
  if (values.help) {
    writeText(1, typesUsage);
    return 0;
  }
  check(positionals.length === 1, "name one jar");
  const [jar] = positionals;
  const { statSync, readFileSync } = process.getBuiltinModule("node:fs");
  if (!statSync(jar, { throwIfNoEntry: false })?.isFile()) throw new Error(`Unable to read ${jar}: no such file`);
  const { exitCode, reason, stdout, stderr } = await runFrom(base, {
    classpath: [readFileSync(jar)],
    main: "rebrew.tools.Declarations",
    limits: { timeMs: Infinity, outputBytes: Infinity, heapMb: 1024 },
  });
  if (exitCode !== 0) throw new Error(`${jar}: ${reason ?? stderr.trim()}`);
  writeText(1, stdout);
  return 0;
}
