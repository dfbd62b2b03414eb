import { strToU8, zipSync } from "fflate";
import { compile } from "rebrew";
import { unzip } from "../common/archives.ts";
import { saveFile } from "../common/dom.ts";
import type { EntryPoint } from "../common/entry_points.ts";
import launcher from "./AppletLauncher.java";
import type { Build } from "./builder.ts";
import { descriptionFile, formatVersion, isSource, type Project } from "./project.ts";

const stemOf = ({ name }: Project) => name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "project";

export function downloadSources(project: Project): void {
  const { name, args, files, libraries } = project;
  const entries = [
    [descriptionFile, strToU8(`${JSON.stringify({ version: formatVersion, name, args }, null, 2)}\n`)],
    ...files.map((file) => [file.name, strToU8(file.text)]),
    ...libraries.map((library) => [`lib/${library.name}`, library.bytes]),
  ];
  saveFile(`${stemOf(project)}.zip`, zipSync(Object.fromEntries(entries)));
}

/** A manifest's line holds at most 72 bytes, and a character at most four. */
const manifestLine = (line: string) =>
  `${(line.match(strToU8(line).length === line.length ? /.{1,70}/g : /.{1,17}/gu) ?? []).join("\r\n ")}\r\n`;

/** One jar that `java -jar` runs, with the libraries inside it. */
export async function downloadJar({ project, classes }: Build, entry: EntryPoint, args: string[]): Promise<void> {
  const manifest = ["Manifest-Version: 1.0", `Rebrew-Format: ${formatVersion}`];
  manifest.push(`Main-Class: ${entry.isApplet ? "rebrewjar.AppletLauncher" : entry.name}`);
  const entries = new Map<string, Uint8Array>();
  entries.set("META-INF/MANIFEST.MF", strToU8(manifest.map(manifestLine).join("")));
  // A library's signature and module do not hold for the whole.
  const isPortable = (path: string) => !/^META-INF\/[^/]+\.(SF|RSA|DSA|EC|LIST)$|module-info\.class$/i.test(path);
  const all: [string, Uint8Array][] = [
    ...Object.entries(classes),
    ...project.files
      .filter(({ name }) => !isSource(name))
      .map(({ name, text }): [string, Uint8Array] => [name, strToU8(text)]),
    ...project.libraries.flatMap(({ name, bytes }) => [...unzip(name, bytes, isPortable)]),
  ];
  if (entry.isApplet) {
    all.push(...Object.entries((await compile({ "AppletLauncher.java": launcher })).classes));
    all.push(["rebrewjar/applet.txt", strToU8([entry.name, ...args].join("\n"))]);
  }
  for (const [path, bytes] of all) {
    const earlier = entries.get(path);
    const joins = earlier && path.startsWith("META-INF/services/");
    entries.set(path, joins ? Uint8Array.of(...earlier, ...strToU8("\n"), ...bytes) : (earlier ?? bytes));
  }
  saveFile(`${stemOf(project)}.jar`, zipSync(Object.fromEntries(entries)));
}
