// Debian's packages: installed, or only unpacked into the cache.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cached } from "../lib/cache.js";
import { Failure, findOnPath, quietly, run } from "../lib/process.js";

function requireApt() {
  if (!findOnPath("apt-get")) {
    throw new Failure("Libraries and fonts come from Debian 12's packages: build on Debian, or in a container of it.");
  }
}

/**
 * Installs system-wide the packages whose programs are not there yet.
 * @param {Record<string, string>} packages by the name of the program
 */
export async function installPrograms(packages) {
  const missing = Object.entries(packages).flatMap(([program, name]) => (findOnPath(program) ? [] : [name]));
  if (missing.length === 0) return;
  requireApt();
  console.error(`Installing ${missing.join(", ")}`);
  const aptGet = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"];
  const launcher = process.getuid?.() === 0 ? "env" : "sudo";
  await run(launcher, [...aptGet, "update"]);
  await quietly(launcher, [...aptGet, "install", "-y", ...missing]);
}

/** The machine's own Debian mirrors, as a list of both binary and source repositories. */
async function sourceList() {
  const format = "$(REPO_URI) $(RELEASE) $(COMPONENT)";
  const filter = ["Identifier: Packages", "Component: main"];
  const targets = await quietly("apt-get", ["indextargets", "--no-release-info", "--format", format, ...filter]);
  const mirrors = [...new Set(targets.split("\n"))].filter((line) => / bookworm(-security|-updates)? /.test(line));
  if (mirrors.length === 0) throw new Failure("apt has no Debian 12 (bookworm) repository to take libraries from.");
  return mirrors.map((mirror) => `deb ${mirror}\ndeb-src ${mirror}\n`).join("");
}

/**
 * Runs an apt-get command that downloads, with package lists of our own so that it needs no privileges.
 * @param {string[]} command
 * @param {(files: string[]) => Promise<unknown>} use gets the downloaded files, which last until it returns
 */
export async function download(command, use) {
  requireApt();
  const scratch = mkdtempSync(join(tmpdir(), "rebrew-"));
  /** @param {string} state */
  const options = (state) =>
    [
      `Dir::Etc::SourceList=${state}/sources.list`,
      "Dir::Etc::SourceParts=-",
      `Dir::State::Lists=${state}/lists`,
      `Dir::Cache=${state}`,
      "Acquire::Retries=3",
    ].flatMap((option) => ["-o", option]);
  try {
    // Mirrors withdraw superseded revisions, so the lists are good for a day.
    const state = await cached("apt", new Date().toISOString().slice(0, 10), async (folder) => {
      mkdirSync(join(folder, "lists", "partial"), { recursive: true });
      writeFileSync(join(folder, "sources.list"), await sourceList());
      await quietly("apt-get", [...options(folder), "update", "--error-on=any"]);
    });
    await quietly("apt-get", [...options(state), ...command], { cwd: scratch });
    await use(readdirSync(scratch).map((name) => join(scratch, name)));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/**
 * Returns a folder that holds the files of binary packages, as they would lie under /. It is named for the first.
 * @param {string[]} names
 */
export function unpackedPackage(...names) {
  return cached(`packages/${names[0]}`, names.join(" "), (folder) =>
    download(["download", ...names], async (files) => {
      for (const file of files) await quietly("dpkg-deb", ["--extract", file, folder]);
    }),
  );
}
