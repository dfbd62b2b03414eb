// Rewrites one list of vm/classlib/groups from the output of -verbose:class. docs/startup.md explains the lists.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { filesUnder } from "./lib/files.js";
import { Failure, main } from "./lib/process.js";
import { filesOfGroup, groupsFolder } from "./targets/classlib.js";

const usage = `Usage: node scripts/group.js GROUP [OPTIONS] LOG...     as in: node scripts/group.js 1-boot hello.log
  --least=N       take only the files that N or more of the logs name (1)
  --only=REGEX    take only the files whose MODULE/PATH matches
  --add           keep the classes that the list has now; its resources are always kept`;
const width = 120;

/** @param {string[]} files */
function asLines(files) {
  /** @type {string[]} */
  const lines = [];
  const pairs = files.map((name) => name.replace(/\/(?=[^/]*$)/, " ")).sort();
  for (const [folder, name] of pairs.map((pair) => pair.split(" "))) {
    const last = lines.at(-1);
    if (last?.startsWith(`${folder} `) && last.length + name.length < width) lines[lines.length - 1] += ` ${name}`;
    else lines.push(`${folder} ${name}`);
  }
  return lines;
}

/**
 * For each file of the library, how many of the logs name it.
 * @param {string[]} logs
 * @param {RegExp} only
 */
function countUses(logs, only) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const log of logs) {
    const lines = readFileSync(log, "utf8").matchAll(/\[class,\w+\] (\S+) (source:|in) jrt:\/(\S+)/g);
    const files = [...lines].map(([, name, kind, module]) => [
      module,
      kind === "in" ? name.replace(/\.class$/, "") : name.replaceAll(".", "/"),
    ]);
    for (const name of new Set(files.filter((file) => only.test(file.join("/"))).map(([, name]) => name))) {
      uses.set(name, (uses.get(name) ?? 0) + 1);
    }
  }
  return uses;
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { least: { type: "string", default: "1" }, only: { type: "string" }, add: { type: "boolean" } },
  });
  const [group, ...logs] = positionals;
  if (!/^\d-[a-z-]+$/.test(group) || logs.length === 0) throw new Failure(usage);
  const groups = filesUnder(groupsFolder).map((list) => basename(list, ".txt"));
  const earlier = new Set(groups.filter((other) => other < group).flatMap(filesOfGroup));
  const list = join(groupsFolder, `${group}.txt`);
  const kept = (existsSync(list) ? filesOfGroup(group) : []).filter((name) => values.add || name.includes("."));
  const used = [...countUses(logs, new RegExp(values.only ?? ""))].filter(([, count]) => count >= Number(values.least));
  const files = new Set([...kept, ...used.map(([name]) => name)].filter((name) => !earlier.has(name)));
  if (files.size === 0) throw new Failure("The logs name no class of the library that an earlier group lacks.");
  writeFileSync(list, `${asLines([...files]).join("\n")}\n`);
});
