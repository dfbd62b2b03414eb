import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { filesUnder } from "../../scripts/lib/files.js";
import { jdkTool } from "../../scripts/lib/paths.js";

/** Holds the applets in classes/, and pages with their media in pages/. */
export const site = mkdtempSync(join(tmpdir(), "rebrew-"));
process.once("exit", () => rmSync(site, { recursive: true, force: true }));

export const pages = join(site, "pages");
mkdirSync(pages);
const classes = join(site, "classes");
const quickly = "-XX:TieredStopAtLevel=1";
execFileSync(jdkTool("javac"), [`-J${quickly}`, "-d", classes, ...filesUnder("tests/graphics/applets", ".java")]);
execFileSync(jdkTool("java"), [quickly, "-Djava.awt.headless=true", "-cp", classes, "MakeMedia", pages]);

export function pageWith(
  applet: string,
  parameters: Record<string, string> = {},
  size = "width=200 height=20",
): string {
  const tags = Object.entries(parameters).map(([name, value]) => `<param name=${name} value="${value}">`);
  return writePage(`<applet code=${applet}.class codebase=../classes ${size}>${tags.join("")}</applet>`);
}

export function writePage(html: string): string {
  const page = join(pages, "page.html");
  writeFileSync(page, html);
  return page;
}

/** Reads only what `rebrew applet` writes: one chunk of unfiltered RGB. */
function readPng(file: Buffer) {
  const [width, height] = [file.readUint32BE(16), file.readUint32BE(20)];
  const rows = inflateSync(file.subarray(41, 41 + file.readUint32BE(33)));
  const at = (x: number, y: number) => rows.readUintBE(y * (1 + 3 * width) + 1 + 3 * x, 3);
  return { file, width, height, at };
}

export function screenshot(page: string, ...options: string[]) {
  const output = join(site, "out.png");
  rmSync(output, { force: true });
  const args = ["dist/cli.js", "applet", page, `--screenshot=${output}`, ...options];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  return {
    status,
    stdout,
    stderr,
    get picture() {
      if (!existsSync(output)) throw new Error(`No picture was written: ${stderr}`);
      return readPng(readFileSync(output));
    },
  };
}
