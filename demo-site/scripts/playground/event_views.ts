import type { MachineEvent } from "rebrew";
import { batched, byId, count, create } from "../common/dom.ts";
import { callOf } from "./signatures.ts";

const mostRows = 1000;
const mostKept = 20_000;

interface Row {
  readonly isLibrary: boolean;
  readonly cells: string[];
}

/** A table in a panel that has a summary and a box for showing the library's rows too. */
class EventTable {
  readonly #rows = new Map<string, Row>();
  readonly #panel: HTMLElement;
  readonly #noun: [string, string];
  readonly #drawSoon = batched(() => this.#draw(), 200);

  constructor(panelId: string, noun: [one: string, many: string]) {
    this.#panel = byId(panelId);
    this.#noun = noun;
    this.#panel.onchange = () => this.#draw();
  }

  clear(): void {
    this.#rows.clear();
    this.#draw();
  }

  /** Gives the cells of the row with this key, which starts as `row`. */
  cellsOf(key: string, row: Row): string[] {
    if (!this.#rows.has(key) && this.#rows.size < mostKept) {
      this.#rows.set(key, row);
    }
    this.#drawSoon();
    return (this.#rows.get(key) ?? row).cells;
  }

  #draw(): void {
    const all = [...this.#rows.values()];
    const own = all.filter(({ isLibrary }) => !isLibrary);
    const shown = this.#panel.querySelector("input")?.checked ? all : own;
    const rows = shown
      .slice(-mostRows)
      .map(({ isLibrary, cells }) =>
        create("tr", isLibrary ? "faint" : "", ...cells.map((cell) => create("td", {}, cell))),
      );
    this.#panel.querySelector("tbody")?.replaceChildren(...rows);
    const summary = `${count(own.length, ...this.#noun)} of yours, ${(all.length - own.length).toLocaleString("en")} of the JDK's`;
    this.#panel.querySelector(".summary")?.replaceChildren(summary);
  }
}

/** The classes as they load, link and initialise, and the methods as they are compiled. */
export class EventViews {
  readonly #classes = new EventTable("classes", ["class", "classes"]);
  readonly #methods = new EventTable("compiled", ["method", "methods"]);

  clear(): void {
    this.#classes.clear();
    this.#methods.clear();
  }

  add(event: MachineEvent): void {
    const time = event.timeMs.toFixed(1);
    if (event.type === "class") {
      const cells = this.#classes.cellsOf(event.name, { isLibrary: event.isLibrary, cells: [event.name, "", "", ""] });
      cells[1 + ["loaded", "linked", "initialized"].indexOf(event.stage)] = time;
    } else if (event.type === "compiled") {
      const name = `${event.className}.${callOf(event.method, event.descriptor)}`;
      const cells = this.#methods.cellsOf(name, { isLibrary: event.isLibrary, cells: [name, time, ""] });
      cells[2] = event.entry === "call" ? "calls" : "a loop";
    }
  }
}
