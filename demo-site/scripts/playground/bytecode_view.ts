import type { ClassListing, Frame, Instruction, Method } from "rebrew";
import { button, byId, count, create, reveal } from "../common/dom.ts";
import { signatureOf } from "./signatures.ts";

/** Beyond these, a listing would make typing slow. */
const mostInstructions = 5000;
const mostConstants = 5000;

export interface BytecodeListener {
  goToLine(listing: ClassListing, line: number): void;
  showConstants(): void;
}

const classLines = (listing: ClassListing) =>
  listing.methods.flatMap(({ instructions }) => instructions.map(({ line }) => line));

/** The bytecode and the constant pool of one class, which follow the editor's cursor and the debugger. */
export class BytecodeView {
  readonly #code = byId("bytecode-listing");
  readonly #pool = byId("constants-listing");
  readonly #choosers = [...document.querySelectorAll<HTMLSelectElement>(".class-chooser")];
  readonly #listener: BytecodeListener;
  #listings: readonly ClassListing[] = [];
  #shown: ClassListing | undefined;
  #rows: { method: Method; instruction: Instruction; row: HTMLElement }[] = [];

  constructor(listener: BytecodeListener) {
    this.#listener = listener;
    for (const chooser of this.#choosers) {
      chooser.onchange = () => this.#show(this.#listings[chooser.selectedIndex]);
    }
  }

  setClasses(listings: readonly ClassListing[]): void {
    this.#listings = listings.toSorted((first, second) => first.name.localeCompare(second.name));
    for (const chooser of this.#choosers) {
      chooser.replaceChildren(...this.#listings.map(({ name }) => new Option(name)));
    }
    this.#show(this.#listings.find(({ name }) => name === this.#shown?.name) ?? this.#listings[0]);
  }

  /** Highlights the instructions of a line. `candidates` are the classes of its file. */
  followCursor(candidates: readonly ClassListing[], line: number): void {
    const having = candidates.filter((listing) => classLines(listing).includes(line));
    const choices = having.length > 0 ? having : candidates;
    if (!choices.some((listing) => listing === this.#shown) && choices.length > 0) {
      this.#show(choices.reduce((outer, other) => (other.name.length < outer.name.length ? other : outer)));
    }
    this.#mark("on-line", (_, instruction) => having.length > 0 && instruction.line === line);
  }

  markStop(frame?: Frame): void {
    if (frame && frame.className !== this.#shown?.name) {
      this.#show(this.#listings.find(({ name }) => name === frame.className));
    }
    this.#mark("on-line", () => false);
    this.#mark(
      "stopped",
      ({ name, descriptor }, { offset }) =>
        name === frame?.method && descriptor === frame.descriptor && offset === frame.offset,
    );
  }

  #mark(className: string, applies: (method: Method, instruction: Instruction) => boolean): void {
    const [first] = this.#rows.filter(({ method, instruction, row }) =>
      row.classList.toggle(className, applies(method, instruction)),
    );
    if (first) reveal(this.#code, first.row);
  }

  #show(listing: ClassListing | undefined): void {
    this.#shown = listing;
    this.#rows = [];
    for (const chooser of this.#choosers) {
      chooser.value = listing?.name ?? "";
    }
    const texts = new Map(
      listing?.constants.map(({ index, text, kind }) => [index, kind === "String" ? JSON.stringify(text) : text]),
    );
    byId("class-summary").textContent = listing ? `extends ${listing.superName}, version ${listing.version}` : "";
    byId("pool-summary").textContent = listing ? count(listing.constants.length, "entry", "entries") : "";
    this.#code.replaceChildren(...(listing?.methods.map((method) => this.#method(listing, method, texts)) ?? []));
    this.#pool.replaceChildren(
      ...(listing?.constants.slice(0, mostConstants) ?? []).map(({ index, kind, references }) =>
        create(
          "div",
          { className: "constant", id: `constant-${index}` },
          create("span", "faint", `#${index}`),
          create("span", "tok-keyword", kind),
          create("span", {}, ...references.map((other) => this.#constantLink(other, `#${other}`))),
          create("span", "comment", texts.get(index)),
        ),
      ),
    );
  }

  #constantLink(index: number, text: string): HTMLElement {
    const show = () => {
      this.#listener.showConstants();
      this.#pool.querySelector(".on-line")?.classList.remove("on-line");
      const row = this.#pool.querySelector(`#constant-${index}`);
      row?.classList.add("on-line");
      if (row) reveal(this.#pool, row);
    };
    return Object.assign(button("link", show, text), { tabIndex: -1 });
  }

  #method(listing: ClassListing, method: Method, texts: ReadonlyMap<number, string>): HTMLElement {
    const shown = method.instructions.slice(0, Math.max(0, mostInstructions - this.#rows.length));
    const rows = shown.map((instruction, index) => {
      const { offset, line, mnemonic, operands, constant } = instruction;
      const startsLine = line !== shown[index - 1]?.line && line > 0;
      const lineLink = startsLine && button("link line", () => this.#listener.goToLine(listing, line), `line ${line}`);
      const row = create(
        "div",
        startsLine ? "instruction starts-line" : "instruction",
        create("span", {}, lineLink && Object.assign(lineLink, { tabIndex: -1 })),
        create("span", "faint offset", String(offset)),
        create("span", "tok-keyword", mnemonic),
        create(
          "span",
          {},
          constant === undefined ? operands : this.#constantLink(constant, operands),
          create("span", "comment", texts.get(constant ?? 0)),
        ),
      );
      this.#rows.push({ method, instruction, row });
      return row;
    });
    const notes = method.handlers.map(
      ({ start, end, target, type }) => `catches ${type ?? "anything"} from ${start} to ${end} at ${target}`,
    );
    if (shown.length < method.instructions.length) {
      notes.push(`${count(method.instructions.length - shown.length, "more instruction")} not shown`);
    }
    const sizes = create("small", {}, `stack ${method.maxStack}, locals ${method.maxLocals}`);
    const heading = create(
      "h3",
      {},
      create("span", {}, signatureOf(method.name, method.descriptor, method.flags)),
      sizes,
    );
    return create("section", {}, heading, ...rows, ...notes.map((note) => create("p", "faint", note)));
  }
}
