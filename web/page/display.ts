// The surfaces of one VM, whether in the page or floating over it.
import { pixelRatio } from "./config.ts";
import { copyText, focusNeighbour } from "./dom.ts";
import { FilePickers } from "./file_picker.ts";
import { FloatingWindow } from "./floating_window.ts";
import { cursorFromPicture } from "./pixels.ts";
import { type Box, type Handlers, mostWindows, type Send } from "./protocol.ts";
import { Surface } from "./surface.ts";

const isOurs = (element: EventTarget | null) =>
  element instanceof Element && element.matches("rebrew-applet, rebrew-window");

export class Display {
  readonly #send: Send;
  readonly #desktop: HTMLElement | undefined;
  readonly #surfaces = new Map<number, Surface>();
  readonly #embedded = new Map<number, { element: HTMLElement; observer: ResizeObserver }>();
  readonly #windows = new Map<number, FloatingWindow>();
  readonly #cursors = new Map<string, string>();
  readonly #pickers = new FilePickers((name, ...values) => this.#send(name, ...values));
  readonly #ratio = pixelRatio();
  readonly #listening = new AbortController();
  /** When the visitor last pressed a key or a button on one of these surfaces. */
  #lastGestureMs = Number.NEGATIVE_INFINITY;

  /** Windows open in `desktop`, or else over the whole page. */
  constructor(send: Send, desktop?: HTMLElement) {
    this.#desktop = desktop;
    this.#send = (name, ...values) => {
      if (name === "key" || name === "pointer") this.#lastGestureMs = performance.now();
      send(name, ...values);
    };
    const describeScreen = () => send("screen", innerWidth, innerHeight, Math.round(1000 * this.#ratio));
    describeScreen();
    const { signal } = this.#listening;
    addEventListener("resize", describeScreen, { signal });
    addEventListener("pointerdown", (event) => isOurs(event.target) || send("dismiss"), { signal, capture: true });
  }

  readonly handlers = {
    ...this.#pickers.handlers,
    pixels: (id, x, y, width, height, rasterWidth, rasterHeight, words) => {
      this.#surfaces.get(id)?.draw([x, y, width, height], words, rasterWidth, rasterHeight);
    },
    frame: () => void requestAnimationFrame(() => this.#send("shown")),
    window: (id, x, y, width, height, title, style, owner, minWidth, minHeight) => {
      const window = this.#windowFor(id);
      window?.update([x, y, width, height], title, style, [minWidth, minHeight]);
      if (window) this.#windows.get(owner)?.owned.add(window);
    },
    hide: (id) => this.#hide(id),
    stack: (id, toFront) => this.#windows.get(id)?.stack(toFront !== 0),
    focus: (id) => {
      const visitorIsElsewhere = document.activeElement !== document.body && !isOurs(document.activeElement);
      if (visitorIsElsewhere) this.#send("blur", id);
      else this.#surfaces.get(id)?.focus();
    },
    leave: (id, forward) => {
      const element = this.#embedded.get(id)?.element;
      if (element === document.activeElement) focusNeighbour(element, forward !== 0);
    },
    textInput: (id, wanted, x, y) => this.#surfaces.get(id)?.offerTextInput(wanted !== 0, x, y),
    cursor: (id, name) => {
      // Only a keyword may pass, as a url() would be a request that the policy never saw.
      this.#surfaces.get(id)?.setCursor(this.#cursors.get(name) ?? (/^[a-z-]+$/.test(name) ? name : "default"));
    },
    wheel: (id, taken) => {
      const surface = this.#surfaces.get(id);
      if (surface) surface.takesWheel = taken !== 0;
    },
    cursorPicture: (name, width, height, hotX, hotY, words) => {
      this.#cursors.set(name, cursorFromPicture(words, width, height, hotX, hotY));
    },
    copy: (text) => {
      if (navigator.userActivation.isActive && performance.now() - this.#lastGestureMs < 1000) copyText(text);
    },
  } satisfies Partial<Handlers>;

  #windowFor(id: number): FloatingWindow | undefined {
    if (id < 0 && !this.#windows.has(id) && this.#windows.size < mostWindows) {
      const surface = new Surface(id, this.#send, "Java window", this.#ratio);
      this.#surfaces.set(id, surface);
      this.#windows.set(id, new FloatingWindow(id, surface, this.#send, this.#desktop));
    }
    return this.#windows.get(id);
  }

  #hide(id: number): void {
    const window = this.#windows.get(id);
    for (const other of this.#windows.values()) if (window) other.owned.delete(window);
    window?.remove();
    this.#pickers.hide(id);
    if (this.#windows.delete(id)) this.#surfaces.delete(id);
  }

  /** Puts a surface on an applet's stage, and returns where it is. */
  embed(id: number, element: HTMLElement, stage: HTMLElement, label: string): Box {
    const surface = new Surface(id, this.#send, label, this.#ratio);
    stage.replaceChildren(surface.element);
    const measure = (): Box => {
      const { x, y } = stage.getBoundingClientRect();
      // An element that is not displayed still has the size that its styles ask for.
      const { width, height } = getComputedStyle(element);
      return [x, y, stage.clientWidth || Number.parseInt(width, 10), stage.clientHeight || Number.parseInt(height, 10)];
    };
    const observer = new ResizeObserver(() => this.#send("bounds", id, ...measure()));
    observer.observe(stage);
    this.#surfaces.set(id, surface);
    this.#embedded.set(id, { element, observer });
    return measure();
  }

  /** Leaves an applet's last picture in its element. */
  release(id: number): void {
    this.#embedded.get(id)?.observer.disconnect();
    this.#embedded.delete(id);
    this.#surfaces.delete(id);
  }

  close(): void {
    this.#listening.abort();
    this.#pickers.close();
    for (const id of this.#windows.keys()) this.#hide(id);
  }
}
