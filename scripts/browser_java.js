// Runs a Java program through `run()` in a browser, with a command line like java's, for the benchmarks.
// The last line of stderr is the milliseconds from importing the module to the program's end.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { browsers } from "./lib/browsers.js";
import { serveOldSite } from "./lib/old_site.js";
import { Failure, main } from "./lib/process.js";

const usage = `Usage: node scripts/browser_java.js (${Object.keys(browsers).join("|")}) [-Dkey=value] [-XmxNm] -cp PATH CLASS [ARG...]`;

/** @param {import("../web/index.ts").RunOptions} options */
async function runInPage(options) {
  const start = performance.now();
  const address = "/.rebrew/index.js";
  const { stdout, stderr, exitCode, reason } = await (await import(address)).run(options);
  return { stdout, stderr: stderr + (reason ?? ""), exitCode, milliseconds: performance.now() - start };
}

await main(async () => {
  const [engine, ...words] = process.argv.slice(2);
  const classPathAt = words.indexOf("-cp");
  if (!Object.hasOwn(browsers, engine) || classPathAt < 0) throw new Failure(usage);
  const [, classPath] = words.splice(classPathAt, 2);
  const flags = words.splice(
    0,
    words.findIndex((word) => !word.startsWith("-")),
  );
  const [mainClass, ...args] = words;

  const folder = mkdtempSync(join(tmpdir(), "rebrew-"));
  writeFileSync(join(folder, "index.html"), "<!doctype html>");
  const classpath = classPath.split(delimiter).map((entry, index) => {
    const name = statSync(entry).isDirectory() ? `${index}` : `${index}.jar`;
    cpSync(entry, join(folder, name), { recursive: true, dereference: true });
    return name.endsWith(".jar") ? name : `${name}/`;
  });
  // Each class that a folder lacks costs a request, so the jars are searched first.
  classpath.sort((first, second) => Number(first.endsWith("/")) - Number(second.endsWith("/")));
  const site = await serveOldSite(folder);
  try {
    const result = await browsers[engine](`${site.origin}/index.html`, runInPage, {
      classpath,
      main: mainClass,
      args,
      files: Object.fromEntries(
        args.filter((arg) => isAbsolute(arg) && existsSync(arg)).map((file) => [file, readFileSync(file, "utf8")]),
      ),
      properties: Object.fromEntries(
        flags.flatMap((flag) => (flag.startsWith("-D") ? [flag.slice(2).split(/=(.*)/s, 2)] : [])),
      ),
      limits: { timeMs: 270_000, heapMb: Number(flags.join().match(/-Xmx(\d+)m/)?.[1] ?? 256) },
    });
    process.stdout.write(result.stdout);
    process.stderr.write(`${result.stderr}\nin page: ${result.milliseconds}\n`);
    process.exitCode = result.exitCode ?? 1;
  } finally {
    site.close();
    rmSync(folder, { recursive: true });
  }
});
