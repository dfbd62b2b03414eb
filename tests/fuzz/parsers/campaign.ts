// tests/fuzz/parsers fuzzes the parsers that are written in Java and TypeScript. Inputs are made here, and parsed in a
// driver's process, so that a hang or a crash still names its seed. The working folder is the checkout.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Driver } from "./driver.ts";
import { javaParsers } from "./java_samples.ts";
import { inputOf, type Sample } from "./mutation.ts";
import { typeScriptParsers } from "./typescript_samples.ts";

export interface Parser {
  /** Its driver's command line, to which the parser's name is added. */
  readonly command: string[];
  readonly samples: Sample[];
}

interface Plan {
  language: "java" | "typescript";
  /** Holds the bundled typescript_driver.js, and gets the findings. */
  folder: string;
  only?: string;
  from: number;
  to: number;
  /** For all the parsers together. */
  seconds: number;
  patienceSeconds: number;
}

const batch = 32;
const mostFindings = 8;

/** Gives the count of different findings. */
async function fuzz(name: string, { command, samples }: Parser, plan: Plan, seconds: number): Promise<number> {
  const counts = { read: 0, refused: 0 };
  const findings = new Set<string>();
  const start = () => new Driver([...command, name], plan.patienceSeconds);
  const deadline = performance.now() + 1000 * seconds;
  let driver = start();
  let seed = plan.from;
  while (seed < plan.to && performance.now() < deadline && findings.size < mostFindings) {
    if (!driver.isAlive) driver = start();
    const inputs = Array.from({ length: Math.min(batch, plan.to - seed) }, (_, step) => inputOf(samples, seed + step));
    for (const input of inputs) driver.send(input);
    for (const input of inputs) {
      const answer = await driver.answer();
      const fault = answer === "refused" && seed < samples.length ? "a sample is refused as it is" : answer;
      const kind = fault.replace(/\d+|"[^"]*"/g, "");
      if (fault === "read" || fault === "refused") {
        counts[fault]++;
      } else if (!findings.has(kind) || !driver.isAlive) {
        findings.add(driver.isAlive ? kind : `${seed}`);
        const file = join(plan.folder, `${name}-${seed}`);
        writeFileSync(file, input);
        console.log(`${name}: ${fault.slice(0, 2000)}\n  input: ${file}`);
        console.log(`  again: npm run fuzz -- ${plan.language} --only=${name} --from=${seed} --to=${seed + 1}`);
      }
      seed++;
      if (!driver.isAlive) break;
    }
  }
  driver.end();
  console.log(`${name}: ${seed - plan.from} inputs, ${counts.read} read, ${counts.refused} refused`);
  return findings.size;
}

/** Gives what to tell the user, if anything was wrong. */
export async function fuzzParsers(plan: Plan): Promise<string | undefined> {
  const script = [process.execPath, "--max-old-space-size=512", join(plan.folder, "typescript_driver.js")];
  const parsers = plan.language === "java" ? javaParsers(plan.folder, script) : typeScriptParsers(script);
  const names = Object.keys(parsers).filter((name) => name === (plan.only ?? name));
  if (names.length === 0) return `The parsers are ${Object.keys(parsers).join(", ")}.`;
  let findings = 0;
  for (const name of names) findings += await fuzz(name, parsers[name], plan, plan.seconds / names.length);
  return findings > 0 ? `Findings: ${findings}` : undefined;
}
