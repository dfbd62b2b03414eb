import type { RunOptions, RunResult } from "rebrew";
import { batched, button, create, duration, saveFile } from "./dom.ts";

type Kind = "out" | "err" | "in" | "info" | "failure";
interface Piece {
  kind: Kind;
  text: string;
}

/** Only this much of the newest output is kept in the page, so that no amount of it makes the page slow. */
const mostLines = 3000;
const mostCharacters = 150_000;
const mostPieces = 1000;

/** Finds places in a line of output, and makes a link for those that it knows. */
export interface Linker {
  /** Has one group, which is the whole of it. */
  pattern: RegExp;
  link(text: string): Node | undefined;
}

/** The last part of `pieces` that is within the limits. */
function tailOf(pieces: Piece[]): Piece[] {
  let [lines, room] = [0, mostCharacters];
  for (let index = pieces.length - 1; index >= 0; index--) {
    const { kind, text } = pieces[index];
    let start = text.length;
    while (start > 0 && lines < mostLines) {
      start = Math.max(0, text.lastIndexOf("\n", start - 1));
      lines += text[start] === "\n" ? 1 : 0;
    }
    start = Math.max(start, text.length - room);
    room -= text.length;
    if (start > 0 || (index > 0 && pieces.length - index === mostPieces)) {
      return [{ kind, text: text.slice(start).replace(/^\n/, "") }, ...pieces.slice(index + 1)];
    }
  }
  return pieces;
}

/** A program's output, and a line for its input. */
export class ConsoleView {
  readonly #output = create("pre", { className: "output", tabIndex: 0, role: "log", ariaLabel: "Output" });
  readonly #field = create("textarea", { rows: 1, ariaLabel: "Input", spellcheck: false, autocapitalize: "off" });
  readonly #form: HTMLElement;
  readonly #linker: Linker | undefined;
  readonly #drawSoon = batched(() => this.#draw(), 40);
  /** Pieces never change, so one that is still shown keeps its element, and the selection in it. */
  readonly #elements = new WeakMap<Piece, HTMLElement>();
  #pieces: Piece[] = [];
  #isCut = false;
  #input: ReadableStreamDefaultController<string> | undefined;

  constructor(container: HTMLElement, linker?: Linker) {
    this.#linker = linker;
    const end = Object.assign(
      button("quiet", () => this.#endInput(), "End input"),
      { title: "Ctrl+D" },
    );
    this.#form = create("div", { className: "input", hidden: true }, this.#field, end);
    this.#field.onkeydown = (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
        this.#send("\n");
      } else if (event.key === "d" && event.ctrlKey) {
        this.#endInput();
      } else {
        return;
      }
      event.preventDefault();
    };
    container.append(this.#output, this.#form);
  }

  clear(): void {
    this.#pieces = [];
    this.#isCut = false;
    this.#draw();
  }

  write(kind: Kind, text: string): void {
    const last = this.#pieces.at(-1);
    if (last?.kind === kind && (!this.#elements.has(last) || !last.text.endsWith("\n"))) {
      this.#pieces[this.#pieces.length - 1] = { kind, text: last.text + text };
    } else {
      this.#pieces.push({ kind, text });
    }
    // A tab in the background is drawn only once a minute.
    if (this.#pieces.length > 2 * mostPieces || (last?.text.length ?? 0) > 20 * mostCharacters) {
      this.#cut();
    }
    this.#drawSoon();
  }

  /** The options that connect one run to this console. The line for input appears when the program first reads. */
  connect(): Pick<RunOptions, "stdin" | "onStdout" | "onStderr"> {
    const pull = (input: ReadableStreamDefaultController<string>) => {
      this.#input = input;
      this.#form.hidden = false;
      this.#field.placeholder = "Type here, then press Enter";
      this.#field.focus({ preventScroll: true });
    };
    return {
      stdin: new ReadableStream<string>({ pull }, { highWaterMark: 0 }),
      onStdout: (text) => this.write("out", text),
      onStderr: (text) => this.write("err", text),
    };
  }

  /** Says how the run ended. */
  conclude({ status, exitCode, reason, usage, stdout, stderr }: RunResult): void {
    this.disconnect();
    const time = duration(usage.timeMs);
    if (status === "exited") {
      this.write(exitCode === 0 ? "info" : "failure", `Exited with code ${exitCode} after ${time}.`);
    } else {
      this.write(
        status === "aborted" ? "info" : "failure",
        `Stopped after ${time}${status === "aborted" ? "" : `: ${reason}`}.`,
      );
    }
    this.#draw();
    if (this.#isCut) {
      this.#output.lastChild?.appendChild(
        button("link", () => saveFile("output.txt", stdout + stderr), "Save all output"),
      );
    }
  }

  disconnect(): void {
    this.#input = undefined;
    this.#form.hidden = true;
  }

  #send(ending: string): void {
    const text = this.#field.value + ending;
    this.#field.value = "";
    if (text !== "") {
      this.write("in", text);
      this.#input?.enqueue(text);
    }
  }

  #endInput(): void {
    this.#send("");
    this.#input?.close();
    this.disconnect();
  }

  #cut(): void {
    const tail = tailOf(this.#pieces);
    this.#isCut ||= tail !== this.#pieces;
    this.#pieces = tail;
  }

  #render({ kind, text }: Piece): HTMLElement {
    const parts = kind === "err" && this.#linker ? text.split(this.#linker.pattern) : [text];
    return create("span", kind, ...parts.map((part, index) => (index % 2 === 1 && this.#linker?.link(part)) || part));
  }

  #draw(): void {
    const output = this.#output;
    const isAtEnd = output.scrollHeight - output.scrollTop - output.clientHeight < 30;
    this.#cut();
    const elements = this.#pieces.map((piece) => {
      const element = this.#elements.get(piece) ?? this.#render(piece);
      this.#elements.set(piece, element);
      return element;
    });
    const kept = new Set<Element>(elements);
    for (const stale of [...output.children].filter((child) => !kept.has(child))) {
      stale.remove();
    }
    output.prepend(...elements.slice(0, 1).filter((element) => !element.isConnected));
    output.append(...elements.filter((element) => !element.isConnected));
    output.classList.toggle("cut", this.#isCut);
    if (isAtEnd) {
      output.scrollTop = output.scrollHeight;
    }
  }
}
