// A Java window or menu over the page. Its frame is drawn here, out of the applet's reach, and says what it is.
import { create } from "./dom.ts";
import { type Box, type Send, WindowStyle } from "./protocol.ts";
import { surfaceStyles, windowStyles } from "./styles.ts";
import type { Surface } from "./surface.ts";

const smallestWidth = 160;
const smallestHeight = 60;
/** A window with no title bar is marked if it takes keys, or covers this much of the viewport. */
const markedShare = 1 / 4;
/** This much of the title bar always stays in the viewport, to drag the window back by. */
const grip = 60;

/** Far above a page's own layers, with room on both sides. */
let frontmost = 2_000_000_000;
let backmost = frontmost;

const clamp = (value: number, lowest: number, highest: number) => Math.max(lowest, Math.min(value, highest));

export const badge = (className = "", text = "Java applet") => create("span", `badge ${className}`, text);

/** An element at the end of the page, whose contents the page's styles do not reach. */
export function floatOverPage(contents: HTMLElement, parent = document.body): HTMLElement {
  const host = document.createElement("rebrew-window");
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [surfaceStyles, windowStyles];
  root.append(contents);
  return parent.appendChild(host);
}

export class FloatingWindow {
  /** Windows that stay above this one. */
  readonly owned = new Set<FloatingWindow>();
  readonly #host: HTMLElement;
  readonly #title = create("span", "title");
  readonly #frame: HTMLElement;
  readonly #surface: Surface;
  readonly #report: (box: Box) => void;
  readonly #desktop: HTMLElement | undefined;
  #box: Box = [0, 0, 0, 0];
  #smallest = [0, 0];

  constructor(id: number, surface: Surface, send: Send, desktop?: HTMLElement) {
    this.#desktop = desktop;
    this.#surface = surface;
    this.#report = (box) => send("bounds", id, ...box);
    const maximize = Object.assign(create("button", "maximize", "\u25a1"), { ariaLabel: "Maximize" });
    const close = Object.assign(create("button", "close", "\u00d7"), { ariaLabel: "Close" });
    const bar = create("div", "bar", badge("", desktop && "Java"), this.#title, maximize, close);
    const edges = ["n", "s", "w", "e", "nw", "ne", "sw", "se"].map((sides) => this.#edge(sides));
    this.#frame = create("div", "window", surface.element, create("div", "border"), bar, badge("mark"), ...edges);

    close.addEventListener("click", () => send("close", id));
    maximize.addEventListener("click", () => send("maximize", id));
    bar.addEventListener("dblclick", (event) => event.target instanceof HTMLButtonElement || send("maximize", id));
    this.#frame.addEventListener("pointerdown", () => {
      if (surface.focusable) this.stack(true);
    });
    bar.addEventListener("pointerdown", () => {
      send("dismiss");
      if (surface.focusable) surface.focus();
    });
    this.#onDrag(bar, ([x, y, width, height], dx, dy) => [
      clamp(x + dx, grip - width, this.#room.width - grip),
      clamp(y + dy, 0, this.#room.height - grip),
      width,
      height,
    ]);
    this.stack(true);
    this.#host = floatOverPage(this.#frame, desktop);
  }

  get #room(): { width: number; height: number } {
    return { width: this.#desktop?.clientWidth ?? innerWidth, height: this.#desktop?.clientHeight ?? innerHeight };
  }

  /** The sides are points of the compass. */
  #edge(sides: string): HTMLElement {
    const edge = create("div", ["edge", ...sides].join(" "));
    edge.style.cursor = `${sides}-resize`;
    const pull = (before: string, after: string) => Number(sides.includes(after)) - Number(sides.includes(before));
    this.#onDrag(edge, ([x, y, width, height], dx, dy) => {
      const newWidth = Math.max(smallestWidth, this.#smallest[0], width + pull("w", "e") * dx);
      const newHeight = Math.max(
        smallestHeight,
        this.#smallest[1],
        height + pull("n", "s") * Math.max(dy, -y - height),
      );
      const left = sides.includes("w") ? x + width - newWidth : x;
      return [left, sides.includes("n") ? Math.max(0, y + height - newHeight) : y, newWidth, newHeight];
    });
    return edge;
  }

  /** `reshape` gets the box that the window had when the drag began, and the distance since. */
  #onDrag(handle: HTMLElement, reshape: (start: Box, dx: number, dy: number) => Box): void {
    handle.addEventListener("pointerdown", (press) => {
      if (press.target instanceof HTMLButtonElement) return;
      const start = this.#box;
      const follow = (event: PointerEvent) => {
        this.#reshape(
          reshape(start, Math.round(event.clientX - press.clientX), Math.round(event.clientY - press.clientY)),
        );
      };
      handle.setPointerCapture(press.pointerId);
      handle.addEventListener("pointermove", follow);
      handle.addEventListener("lostpointercapture", () => handle.removeEventListener("pointermove", follow), {
        once: true,
      });
    });
    handle.addEventListener("mousedown", (event) => event.preventDefault());
  }

  update(box: Box, title: string, style: number, smallest: [width: number, height: number]): void {
    const has = (bit: number) => (style & bit) !== 0;
    const [x, y, width, height] = box;
    const isLarge = width * height >= markedShare * this.#room.width * this.#room.height;
    for (const [name, bit] of Object.entries(WindowStyle)) this.#frame.classList.toggle(name, has(bit));
    this.#frame.classList.toggle("marked", !has(WindowStyle.titled) && (has(WindowStyle.focusable) || isLarge));
    this.#frame.inert = has(WindowStyle.blocked);
    this.#frame.role = has(WindowStyle.titled) ? "dialog" : null;
    this.#frame.ariaLabel = title;
    this.#title.textContent = title;
    this.#surface.focusable = has(WindowStyle.focusable);
    this.#smallest = smallest;

    // The page cannot scroll to a window, so all of it must be in view, and with it the mark.
    const isFramed = has(WindowStyle.titled) || this.#frame.classList.contains("marked");
    const [shownWidth, shownHeight] = [Math.min(width, this.#room.width), Math.min(height, this.#room.height)];
    const corner = [clamp(x, 0, this.#room.width - shownWidth), clamp(y, 0, this.#room.height - shownHeight)] as const;
    const fitted: Box = has(WindowStyle.resizable) ? [...corner, shownWidth, shownHeight] : [...corner, width, height];
    const shrinkage = Math.min(shownWidth / fitted[2], shownHeight / fitted[3]);
    this.#frame.style.scale = isFramed && shrinkage < 1 ? String(shrinkage) : "";
    if (isFramed && `${box}` !== `${this.#box}` && `${box}` !== `${fitted}`) this.#reshape(fitted);
    else this.#place(box);
  }

  #reshape(box: Box): void {
    this.#place(box);
    this.#report(box);
  }

  #place(box: Box): void {
    this.#box = box;
    const [left, top, width, height] = box.map((length) => `${Number(length)}px`);
    Object.assign(this.#frame.style, { left, top, width, height });
  }

  stack(toFront: boolean): void {
    const family = new Set<FloatingWindow>([this]);
    for (const member of family) for (const owned of member.owned) family.add(owned);
    for (const member of toFront ? family : [...family].reverse()) {
      member.#frame.style.zIndex = String(toFront ? ++frontmost : --backmost);
    }
  }

  remove(): void {
    this.#host.remove();
  }
}
