// A Java window or menu over the page. Its frame is drawn here, out of the applet's reach, and says what it is.
import { create } from "./dom.ts";
import { type Box, type Send, WindowStyle } from "./protocol.ts";
import { surfaceStyles, windowStyles } from "./styles.ts";
import type { Surface } from "./surface.ts";

const smallestWidth = 160;
const smallestHeight = 60;
/** This much of the title bar always stays in the viewport, to drag the window back by. */
const grip = 60;

/** Far above a page's own layers, with room on both sides. */
let frontmost = 2_000_000_000;
let backmost = frontmost;

const clamp = (value: number, lowest: number, highest: number) => Math.max(lowest, Math.min(value, highest));

/** Calls back with the distance from where each drag began, and the value that `begin` gave then. */
function onDrag<Start>(handle: HTMLElement, begin: () => Start, move: (start: Start, dx: number, dy: number) => void) {
  handle.addEventListener("pointerdown", (press) => {
    if (press.target instanceof HTMLButtonElement) return;
    const start = begin();
    const follow = (event: PointerEvent) => {
      move(start, Math.round(event.clientX - press.clientX), Math.round(event.clientY - press.clientY));
    };
    handle.setPointerCapture(press.pointerId);
    handle.addEventListener("pointermove", follow);
    handle.addEventListener("lostpointercapture", () => handle.removeEventListener("pointermove", follow), {
      once: true,
    });
  });
  handle.addEventListener("mousedown", (event) => event.preventDefault());
}

export class FloatingWindow {
  readonly #host = document.createElement("rebrew-window");
  readonly #title = create("span", "title");
  readonly #frame: HTMLElement;
  readonly #surface: Surface;
  readonly #report: (box: Box) => void;
  #box: Box | undefined;

  constructor(id: number, surface: Surface, send: Send) {
    this.#surface = surface;
    this.#report = (box) => send("bounds", id, ...box);
    const close = Object.assign(create("button", "close", "\u00d7"), { ariaLabel: "Close" });
    const bar = create("div", "bar", create("span", "badge", "Java applet"), this.#title, close);
    const corner = create("div", "corner");
    this.#frame = create("div", "window", surface.element, create("div", "border"), bar, corner);

    close.addEventListener("click", () => send("close", id));
    this.#frame.addEventListener("pointerdown", () => {
      if (surface.focusable) this.stack(true);
    });
    bar.addEventListener("pointerdown", () => {
      send("dismiss");
      if (surface.focusable) surface.focus();
    });
    const current = () => this.#box as Box;
    onDrag(bar, current, ([x, y, width, height], dx, dy) => {
      this.#reshape([
        clamp(x + dx, grip - width, innerWidth - grip),
        clamp(y + dy, 0, innerHeight - grip),
        width,
        height,
      ]);
    });
    onDrag(corner, current, ([x, y, width, height], dx, dy) => {
      this.#reshape([x, y, Math.max(smallestWidth, width + dx), Math.max(smallestHeight, height + dy)]);
    });

    const root = this.#host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [surfaceStyles, windowStyles];
    root.append(this.#frame);
    this.stack(true);
    document.body.append(this.#host);
  }

  update(box: Box, title: string, style: number): void {
    const has = (bit: number) => (style & bit) !== 0;
    for (const [name, bit] of Object.entries(WindowStyle)) this.#frame.classList.toggle(name, has(bit));
    this.#frame.inert = has(WindowStyle.blocked);
    this.#frame.role = has(WindowStyle.titled) ? "dialog" : null;
    this.#frame.ariaLabel = title;
    this.#title.textContent = title;
    this.#surface.focusable = has(WindowStyle.focusable);

    const [x, y, width, height] = box;
    const reachable: Box = [clamp(x, 0, innerWidth - width), clamp(y, 0, innerHeight - height), width, height];
    const isMoved = x !== this.#box?.[0] || y !== this.#box?.[1];
    if (has(WindowStyle.titled) && isMoved && (reachable[0] !== x || reachable[1] !== y)) this.#reshape(reachable);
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
    this.#frame.style.zIndex = String(toFront ? ++frontmost : --backmost);
  }

  remove(): void {
    this.#host.remove();
  }
}
