import type { Limits } from "rebrew";
import { create } from "../common/dom.ts";

const mebibyte = 2 ** 20;
const brief = new Intl.NumberFormat("en", { notation: "compact" });

interface Dial {
  name: string;
  label: string;
  stops: number[];
  initial: number;
  show(value: number): string;
}

const dials: Dial[] = [
  {
    name: "timeMs",
    label: "Time",
    stops: [500, 1000, 2000, 3000, 5000, 10_000, 30_000],
    initial: 3000,
    show: (ms) => `${ms / 1000} s`,
  },
  {
    name: "fuel",
    label: "Fuel",
    stops: [1e6, 1e7, 1e8, 1e9, 1e10, Infinity],
    initial: Infinity,
    show: (fuel) => (fuel === Infinity ? "not counted" : `${brief.format(fuel)} steps`),
  },
  { name: "heapMb", label: "Heap", stops: [8, 16, 32, 64, 128, 256], initial: 64, show: (size) => `${size} MB` },
  { name: "threads", label: "Threads", stops: [1, 4, 16, 64, 256, 1024], initial: 64, show: String },
  {
    name: "outputBytes",
    label: "Output",
    stops: [1e3, 1e4, 1e5, 1e6, 1e7],
    initial: 1e5,
    show: (bytes) => `${brief.format(bytes)} bytes`,
  },
  {
    name: "fileBytes",
    label: "Files",
    stops: [1, 4, 8, 16, 64].map((size) => size * mebibyte),
    initial: 8 * mebibyte,
    show: (bytes) => `${bytes / mebibyte} MB`,
  },
];

/** Puts a slider for each limit in `container`, and gives a function that reads them. */
export function createLimitsForm(container: HTMLElement): () => Limits {
  const readers = dials.map(({ name, label, stops, initial, show }) => {
    const slider = create("input", {
      type: "range",
      name,
      max: String(stops.length - 1),
      value: String(stops.indexOf(initial)),
    });
    const output = create("output");
    const update = () => {
      output.value = show(stops[slider.valueAsNumber]);
      slider.ariaValueText = output.value;
    };
    slider.oninput = update;
    update();
    container.append(create("label", {}, label, slider, output));
    return (): [string, number] => [name, stops[slider.valueAsNumber]];
  });
  return () => Object.fromEntries(readers.map((read) => read()).filter(([, value]) => value !== Infinity));
}
