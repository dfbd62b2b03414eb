// Rewrites one list of vm/classlib/groups from the output of -verbose:class: node scripts/group.js 2-lambdas < LOG
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { filesUnder } from "./lib/files.js";
import { Failure, main } from "./lib/process.js";
import { classesOfGroup, groupsFolder } from "./targets/classlib.js";

const width = 120;

/** @param {string[]} classes */
function asLines(classes) {
  /** @type {string[]} */
  const lines = [];
  const pairs = classes.map((name) => name.replace(/\/(?=[^/]*$)/, " ")).sort();
  for (const [folder, name] of pairs.map((pair) => pair.split(" "))) {
    const last = lines.at(-1);
    if (last?.startsWith(`${folder} `) && last.length + name.length < width) lines[lines.length - 1] += ` ${name}`;
    else lines.push(`${folder} ${name}`);
  }
  return lines;
}

await main(async () => {
  const group = process.argv[2];
  if (!/^\d-[a-z-]+$/.test(group)) throw new Failure("Name a group, as in: node scripts/group.js 1-boot < LOG");
  const file = `${group}.txt`;
  const earlier = new Set(
    filesUnder(groupsFolder)
      .filter((list) => basename(list) < file)
      .flatMap((list) => classesOfGroup(basename(list, ".txt"))),
  );
  const loaded = [...readFileSync(0, "utf8").matchAll(/ ([\w.$]+) source: jrt:/g)];
  const classes = new Set(loaded.map(([, name]) => name.replaceAll(".", "/")).filter((name) => !earlier.has(name)));
  if (classes.size === 0) throw new Failure("The log names no class of the library that an earlier group lacks.");
  writeFileSync(join(groupsFolder, file), `${asLines([...classes]).join("\n")}\n`);
});
