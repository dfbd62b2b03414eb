// dist/desktop.js: what `run` loads when it is given a `display`.
import { pixelRatio } from "./config.ts";
import { Display } from "./display.ts";
import { create } from "./dom.ts";
import { channelKind, decode, encode, type Send } from "./protocol.ts";
import { Speaker } from "./speaker.ts";

/** For an element that has no size of its own. */
const usualSize = { width: 640, height: 480 };

/** An element as a program's screen. */
export class Desktop {
  readonly #element: HTMLElement;
  readonly #screen = create("div", "");
  /** In thousandths, as the protocol has it. */
  readonly #ratio = Math.round(1000 * pixelRatio());
  readonly #speaker = new Speaker();
  readonly #observer = new ResizeObserver(() => this.#send("screen", ...this.#size(), this.#ratio));
  #display: Display | undefined;
  #send: Send = () => {};

  constructor(element: HTMLElement) {
    this.#element = element;
    // Containment makes the windows, whose position is fixed, lie and scroll in this box.
    this.#screen.style.cssText = "height: 100%; overflow: auto; contain: layout paint";
  }

  #size(): [width: number, height: number] {
    return [this.#element.clientWidth || usualSize.width, this.#element.clientHeight || usualSize.height];
  }

  /** A program may ask for the size of the screen before the toolkit has read any message. */
  get properties(): Record<string, string> {
    return { "rebrew.display": "element", "rebrew.screen": [...this.#size(), this.#ratio].join(" ") };
  }

  connect(send: (kind: number, bytes: Uint8Array) => void): void {
    this.#send = (name, ...values) => {
      const parts = [name, ...values];
      if (name === "pointer") {
        const { x, y } = this.#screen.getBoundingClientRect();
        parts[4] = Number(parts[4]) - x + this.#screen.scrollLeft;
        parts[5] = Number(parts[5]) - y + this.#screen.scrollTop;
      }
      send(channelKind, encode(name === "screen" ? [name, ...this.#size(), this.#ratio] : parts));
    };
  }

  receive(kind: number, bytes: Uint8Array, words: Uint32Array | undefined): void {
    if (kind !== channelKind) return;
    const [name, ...values] = decode(bytes);
    this.#display ??= new Display(this.#send, this.#screen);
    if (name === "window" && !this.#screen.isConnected) {
      this.#screen.style.minHeight = this.#element.clientHeight > 0 ? "" : `${usualSize.height}px`;
      this.#element.append(this.#screen);
      this.#observer.observe(this.#element);
    }
    const handlers: object = { ...this.#display.handlers, ...this.#speaker.handlers };
    if (Object.hasOwn(handlers, `${name}`)) Reflect.get(handlers, `${name}`)(...values, words);
  }

  close(): void {
    this.#observer.disconnect();
    this.#display?.close();
    this.#speaker.close();
    this.#screen.remove();
  }
}
