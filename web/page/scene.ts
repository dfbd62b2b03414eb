// What a VM has told the page that still holds: its windows, cursors, looping sounds and the states of its applets.
// A restored VM does not say these things again, so a checkpoint keeps them, and the page hears them a second time.
import type { FromJava } from "./protocol.ts";

export interface Statement {
  readonly name: unknown;
  readonly values: readonly unknown[];
}

/** For each lasting message, its subject. A later message on the same subject and id replaces it. */
const subjects: Partial<Record<keyof FromJava, string>> = {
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
const endings: Partial<Record<keyof FromJava, readonly string[]>> = {
  stopped: ["state", "status", "size", "cursor", "textInput", "wheel"],
  hide: ["window", "stack", "cursor", "textInput", "wheel"],
  silence: ["play"],
  play: ["play"],
  forget: ["clip"],
};

/** For each subject that a restored VM may not mention, the message that takes it back, less the id. */
const retractions: Partial<Record<keyof FromJava, [name: keyof FromJava, ...values: unknown[]]>> = {
  window: ["hide"],
  play: ["silence"],
  status: ["status", ""],
  cursor: ["cursor", "default"],
  textInput: ["textInput", 0, 0, 0],
  wheel: ["wheel", 0],
};

const mostStatements = 10_000;

export class Scene {
  /** In the order in which they are to be heard again. */
  readonly #statements = new Map<string, Statement>();

  get statements(): Statement[] {
    return [...this.#statements.values()];
  }

  /** What clears the page of this scene. */
  get retractions(): Statement[] {
    return this.statements.flatMap((statement) => {
      const [name, ...values] = retractions[statement.name as keyof FromJava] ?? [];
      return name ? [{ name, values: [statement.values[0], ...values] }] : [];
    });
  }

  heard(statement: Statement): void {
    const { values } = statement;
    const name = statement.name as keyof FromJava;
    if (name in Object.prototype) return;
    for (const subject of endings[name] ?? []) this.#statements.delete(`${subject} ${values[0]}`);
    const isSingleSound = name === "play" && !values[1];
    if (!subjects[name] || isSingleSound) return;
    const key = `${subjects[name]} ${values[0]}`;
    // A window keeps its place, ahead of what is said about it.
    if (name !== "window") this.#statements.delete(key);
    if (this.#statements.size < mostStatements) this.#statements.set(key, statement);
  }

  /** The visitor has moved or resized a window, which Java does not repeat. */
  moved(id: unknown, box: readonly unknown[]): void {
    const window = this.#statements.get(`window ${id}`);
    if (window) this.heard({ ...window, values: [id, ...box, ...window.values.slice(1 + box.length)] });
  }
}
