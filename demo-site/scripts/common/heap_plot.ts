import type { MachineEvent } from "rebrew";
import { batched, count, create, duration, megabytes } from "./dom.ts";

type Sample = Extract<MachineEvent, { type: "heap" }>;
type Collection = Extract<MachineEvent, { type: "collection" }>;

const spaces = ["old", "survivor", "eden"] as const;
/** The plot shows the newest of these, so that single collections stay visible in a long run. */
const mostSamples = 500;
const [width, height] = [1000, 400];

function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  return element;
}

/** The generations over time, stacked, with a mark for each collection. */
export class HeapPlot {
  readonly #container: HTMLElement;
  readonly #drawSoon = batched(() => this.#draw(), 80);
  #samples: Sample[] = [];
  #collections: Collection[] = [];
  #totals = { young: 0, full: 0, longestMs: 0 };

  constructor(container: HTMLElement) {
    this.#container = container;
  }

  clear(): void {
    this.#samples = [];
    this.#collections = [];
    this.#totals = { young: 0, full: 0, longestMs: 0 };
    this.#container.replaceChildren();
  }

  add(event: MachineEvent): void {
    if (event.type === "collection") {
      this.#collections.push(event);
      this.#totals[event.isFull ? "full" : "young"]++;
      this.#totals.longestMs = Math.max(this.#totals.longestMs, event.pauseMs);
    } else if (event.type === "heap") {
      this.#samples.push(event);
      this.#drawSoon();
    }
  }

  #draw(): void {
    this.#samples = this.#samples.slice(-mostSamples);
    const samples = this.#samples;
    const last = samples.at(-1);
    if (!last) return;
    const start = samples[0].timeMs;
    this.#collections = this.#collections.filter(({ timeMs }) => timeMs >= start);
    const largest = Math.max(...samples.map(({ old, survivor, eden }) => old + survivor + eden));
    const top = 2 ** 20 * Math.ceil((1.05 * largest) / 2 ** 20);
    const x = (timeMs: number) => (((timeMs - start) / Math.max(1, last.timeMs - start)) * width).toFixed(1);

    const plot = shape("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", role: "img" });
    plot.ariaLabel = `The heap over time, now ${megabytes(last.old + last.survivor + last.eden)}`;
    for (const [index, space] of spaces.entries()) {
      const y = (sample: Sample) =>
        (height * (1 - spaces.slice(0, index + 1).reduce((sum, name) => sum + sample[name], 0) / top)).toFixed(1);
      const points = samples.map((sample) => `${x(sample.timeMs)},${y(sample)}`).join(" ");
      plot.prepend(
        shape("polygon", { class: space, points: `0,${height} ${points} ${width},${y(last)} ${width},${height}` }),
      );
    }
    for (const { timeMs, isFull } of this.#collections) {
      const ends = { x1: x(timeMs), x2: x(timeMs), y1: 0, y2: isFull ? height : 12 };
      plot.append(shape("line", { class: isFull ? "full" : "young", ...ends }));
    }

    const { young, full, longestMs } = this.#totals;
    const keys = spaces
      .toReversed()
      .map((space) => create("span", `key ${space}`, `${space} ${megabytes(last[space])}`));
    this.#container.replaceChildren(
      create("div", "legend", ...keys),
      create("div", "plot", plot, create("span", "scale", megabytes(top))),
      create(
        "div",
        "axis",
        create("span", {}, duration(start)),
        create(
          "span",
          {},
          `${count(young, "young collection")}, ${full} full; longest pause ${longestMs.toFixed(1)} ms`,
        ),
        create("span", {}, duration(last.timeMs)),
      ),
    );
  }
}
