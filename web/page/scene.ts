// What a VM has told the page that still holds: its windows, cursors, looping sounds and the states of its applets.
// A restored VM does not say these things again, so a checkpoint keeps them, and the page hears them a second time.
import type { FromJava } from "./protocol.ts";

type Value = number | string;

export interface Statement {
  readonly name: keyof FromJava;
  readonly values: readonly Value[];
  readonly words?: Uint32Array;
}

/** For each lasting message, its subject. A later message on the same subject and id replaces it. */
const subjects: Partial<Record<string, string>> = {
  running: "state",
  failed: "state",
  status: "status",
  resize: "size",
  signed: "signer",
  window: "window",
  stack: "stack",
  cursor: "cursor",
  cursorPicture: "cursorPicture",
  textInput: "textInput",
  wheel: "wheel",
  clip: "clip",
  play: "play",
};

/** For each message that ends something, the subjects that no longer hold for its id. */
const endings: Partial<Record<string, readonly string[]>> = {
  stopped: ["state", "status", "size", "cursor", "textInput", "wheel"],
  hide: ["window", "stack", "cursor", "textInput", "wheel"],
  silence: ["play"],
  play: ["play"],
  forget: ["clip"],
};

const mostStatements = 10_000;

export class Scene {
  /** In the order in which they are to be heard again. */
  readonly #statements = new Map<string, Statement>();

  get statements(): Statement[] {
    return [...this.#statements.values()];
  }

  heard(statement: Statement): void {
    const { name, values } = statement;
    for (const subject of endings[name] ?? []) this.#statements.delete(`${subject} ${values[0]}`);
    const isSingleSound = name === "play" && !values[1];
    if (!subjects[name] || isSingleSound) return;
    const key = `${subjects[name]} ${values[0]}`;
    // A window keeps its place, ahead of what is said about it.
    if (name !== "window") this.#statements.delete(key);
    if (this.#statements.size < mostStatements) this.#statements.set(key, statement);
  }

  /** The visitor has moved or resized a window, which Java does not repeat. */
  moved(id: Value, box: readonly Value[]): void {
    const window = this.#statements.get(`window ${id}`);
    if (window) this.heard({ ...window, values: [id, ...box, ...window.values.slice(1 + box.length)] });
  }
}
