// tests/conformance/known-failures.txt: on each line, a test that passes only on `java`, a tab, and the cause.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../lib/paths.js";

const file = join(root, "tests/conformance/known-failures.txt");

export function readKnownFailures() {
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  return new Map(lines.map((line) => line.split("\t")).map(([name, cause]) => [name, cause]));
}

/** @param {Map<string, string>} causes */
export function writeKnownFailures(causes) {
  const lines = [...causes].map(([name, cause]) => `${name}\t${cause}\n`);
  writeFileSync(file, lines.sort().join(""));
}
