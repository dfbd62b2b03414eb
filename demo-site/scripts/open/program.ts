import { type ClassListing, type ClassSource, disassemble, run } from "rebrew";
import { unzip } from "../common/archives.ts";
import { ConsoleView } from "../common/console_view.ts";
import { byId, messageOf } from "../common/dom.ts";
import { entryPointsOf, mainDescriptor } from "../common/entry_points.ts";
import { reporting } from "../common/notice.ts";
import { splitArguments } from "../playground/project.ts";
import { asLatin1, type Dropped } from "./dropped_files.ts";

/** Looking further for something to run would keep the visitor waiting. */
const mostListed = 300;

const isClass = (path: string) => /\.class$/i.test(path);
const isJar = (path: string) => /\.(jar|zip)$/i.test(path);

const list = (path: string, bytes: Uint8Array) =>
  disassemble(bytes).catch((error: unknown) =>
    Promise.reject(new Error(`Could not read ${path}: ${messageOf(error)}.`)),
  );

function mainClassOf(manifest: Uint8Array | undefined): string[] {
  const text = new TextDecoder().decode(manifest).replace(/(\r\n?|\n) /g, "");
  return /^Main-Class:\s*(\S+)/im.exec(text)?.slice(1) ?? [];
}

/** Lists only the classes that mention a main method, or an applet: the JDK's, or one found already. */
async function findEntryPoints(classes: Iterable<Uint8Array>): Promise<string[]> {
  const unread = new Map(Array.from(classes, (bytes) => [bytes, asLatin1(bytes)]));
  const listings: ClassListing[] = [];
  for (
    let clues = [mainDescriptor, "Applet"], supers = ["java.applet.Applet", "javax.swing.JApplet"];
    clues.length > 0;
  ) {
    for (const [bytes, text] of unread) {
      if (listings.length < mostListed && clues.some((clue) => text.includes(clue))) {
        unread.delete(bytes);
        listings.push(
          ...(await disassemble(bytes).then(
            (listing) => [listing],
            () => [],
          )),
        );
      }
    }
    const applets = listings.filter(({ name, superName }) => supers.includes(superName) && !supers.includes(name));
    supers = [...supers, ...applets.map(({ name }) => name)];
    clues = applets.map(({ name }) => name.replaceAll(".", "/"));
  }
  return entryPointsOf(listings).map(({ name }) => name);
}

/** Jars and class files, with a console and a display to run them in. */
export class Program {
  readonly #console = new ConsoleView(byId("console"));
  readonly #entries = byId<HTMLSelectElement>("entries");
  #classpath: ClassSource[] = [];
  #files = new Map<string, Uint8Array>();
  #stopper = new AbortController();
  #running: Promise<unknown> = Promise.resolve();

  constructor() {
    const start = reporting(() => this.#start());
    byId("run").onclick = start;
    this.#entries.onchange = start;
    byId("stop").onclick = () => this.#stopper.abort();
  }

  static suits({ files }: Dropped): boolean {
    return [...files.keys()].some((path) => isClass(path) || isJar(path));
  }

  async open({ name, files }: Dropped): Promise<void> {
    const jars = [...files].filter(([path]) => isJar(path));
    const contents = jars.map(([path, bytes]) =>
      unzip(path, bytes, (inner) => isClass(inner) || inner.endsWith(".MF")),
    );
    // A loose class belongs where its own name says, whatever folder it came in.
    const loose = new Map<string, Uint8Array>();
    for (const [path, bytes] of files) {
      loose.set(isClass(path) ? `${(await list(path, bytes)).name.replaceAll(".", "/")}.class` : path, bytes);
    }
    const declared = [loose, ...contents].flatMap((entries) => mainClassOf(entries.get("META-INF/MANIFEST.MF")));
    const classes = [loose, ...contents].flatMap((entries) =>
      [...entries].flatMap(([path, bytes]) => (isClass(path) ? [bytes] : [])),
    );
    const names = declared.length > 0 ? declared : await findEntryPoints(classes);
    if (names.length === 0) {
      throw new Error(`There is nothing to run in ${name}: no Main-Class in a manifest, no main method and no applet.`);
    }
    this.#classpath = [loose, ...jars.map(([, bytes]) => bytes)];
    this.#files = new Map([...files].filter(([path]) => !isClass(path) && !isJar(path)));
    this.#entries.replaceChildren(...names.map((entry) => new Option(entry)));
    byId("program-name").textContent = name;
    byId("program").hidden = false;
    await this.#start();
  }

  close(): void {
    this.#stopper.abort();
    byId("program").hidden = true;
  }

  async #start(): Promise<void> {
    this.#stopper.abort();
    const stopper = new AbortController();
    this.#stopper = stopper;
    await this.#running;
    if (stopper.signal.aborted) return;
    const stop = byId<HTMLButtonElement>("stop");
    stop.disabled = false;
    this.#console.clear();
    const running = run({
      ...this.#console.connect(),
      classpath: this.#classpath,
      main: this.#entries.value,
      args: splitArguments(byId<HTMLInputElement>("args").value),
      files: this.#files,
      display: byId("display"),
      limits: { timeMs: Infinity, outputBytes: 100_000_000 },
      signal: stopper.signal,
    });
    this.#running = running
      .then(
        (result) => this.#console.conclude(result),
        (error: unknown) => this.#console.write("failure", messageOf(error)),
      )
      .finally(() => {
        stop.disabled = true;
      });
  }
}
