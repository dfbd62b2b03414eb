import type { Fetch } from "../../sandbox/gate/http.ts";
import { openFolderOf, openPage, type Page } from "../headless/site.ts";
import { startVm } from "../host/start.ts";
import { originsOf } from "../page/applet_vm.ts";
import type { AppletDescription } from "../page/description.ts";
import { check, parseWords } from "./arguments.ts";
import { writeAll, writeText } from "./standard_streams.ts";

const checkUsage = `Usage: rebrew check (PAGE | JAR) [--root=DIR]

Says what the applets of a page and of its frames, or the classes of a jar, need and what is missing. None of their
code runs. Exits 1 if a class, a member or a file is missing.

  --root=DIR   the site's folder (default: the smallest that holds the page and the applets' code)
`;

const mostFrames = 100;

/** Names come from the page, and must not steer the terminal. */
const say = (line: string) => writeText(1, `${line.replace(/\p{Cc}/gu, "?")}\n`);

type Program = Pick<AppletDescription, "className" | "codeBase" | "archives" | "parameters">;

async function inspect(base: string, program: Program, fetch: Fetch): Promise<boolean> {
  const { className, codeBase, archives, parameters } = program;
  const args = [className, codeBase.href, parameters.get("codebase_lookup") ?? "", ...archives.map(String)];
  const options = { base, main: "rebrew.applet.Inspection", args, policy: { net: originsOf(program) } };
  const { exitCode, reason } = await startVm({ ...options, limits: { heapMb: 1024 } }, { fetch, output: writeAll })
    .finished;
  if (reason) say(`  problem: ${reason}`);
  return exitCode === 0;
}

/** Resolves to a verdict for each applet, and for each frame that cannot be read. */
async function checkPage(base: string, page: Page, seen: Set<string>): Promise<boolean[]> {
  const verdicts: boolean[] = [];
  for (const [index, describe] of page.applets.entries()) {
    const heading = `${page.name}, applet ${index + 1}`;
    const applet = await describe().catch((error: Error) => error);
    if (applet instanceof Error) {
      say(heading);
      say(`  problem: ${applet.message}`);
      verdicts.push(false);
      continue;
    }
    say(`${heading}: ${applet.className}${applet.mayScript ? " (mayscript)" : ""}`);
    for (const url of [...applet.archives, applet.codeBase]) say(`  from:    ${url}`);
    verdicts.push(await inspect(base, applet, page.fetch));
  }
  for (const frame of page.frames) {
    if (seen.has(frame.url) || seen.size > mostFrames) continue;
    seen.add(frame.url);
    const opened = await frame.open().catch((error: Error) => void say(`${page.name}, a frame: ${error.message}`));
    verdicts.push(...(opened ? await checkPage(base, opened, seen) : [false]));
  }
  return verdicts;
}

/** `rebrew check`. Resolves to the exit code. */
export async function checkCommand(base: string, words: readonly string[]): Promise<number> {
  const { values, positionals } = parseWords(words, { root: { type: "string" } });
  if (values.help) {
    writeText(1, checkUsage);
    return 0;
  }
  check(positionals.length === 1, "name one page or one jar");
  const [target] = positionals;
  if (/\.(jar|zip|cab)$/i.test(target)) {
    const { url, fetch } = await openFolderOf(target, values.root);
    const parameters = new Map([["codebase_lookup", "false"]]);
    say(target);
    return Number(
      !(await inspect(base, { className: "", codeBase: new URL(".", url), archives: [url], parameters }, fetch)),
    );
  }
  const verdicts = await checkPage(base, await openPage(target, values.root), new Set());
  if (verdicts.length === 0) throw new Error(`${target} has no applet's tag. Its scripts are not run.`);
  return Number(verdicts.includes(false));
}
