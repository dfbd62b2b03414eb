// A canvas that shows Java's pixels, and the hidden field that takes its keys and text.
import { create } from "./dom.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { toImageData } from "./pixels.ts";
import { listenToPointer } from "./pointer.ts";
import type { Box, Send } from "./protocol.ts";

const opaque = 0xff000000;
/** The same as the toolkit's own limit, in raster pixels at the highest pixel ratio. */
const largestSide = 3 * 4096;

export class Surface {
  readonly #canvas = create("canvas", "");
  readonly #field = create("textarea", "keys");
  readonly element = create("div", "surface", this.#canvas, this.#field);
  /** False for a menu or a tool tip, which leaves the keyboard with the window below it. */
  focusable = true;
  #context: CanvasRenderingContext2D | null = null;

  constructor(id: number, send: Send, label: string) {
    this.#canvas.width = 0;
    this.#canvas.height = 0;
    Object.assign(this.#field, { ariaLabel: label, inputMode: "none", autocapitalize: "off", spellcheck: false });
    // First, so that the keys held at a blur are released before Java loses the focus.
    listenToKeyboard(this.#field, id, send);
    this.#field.addEventListener("focus", () => send("focus", id));
    this.#field.addEventListener("blur", () => send("blur", id));
    this.element.addEventListener("pointerdown", () => this.focusable && this.focus());
    listenToPointer(this.element, id, send, () => !this.focusable || this.element.matches(":focus-within"));
  }

  draw([x, y, width, height]: Box, words: Uint32Array, surfaceWidth: number, surfaceHeight: number, ratio: number) {
    const canvas = this.#canvas;
    const [rasterWidth, rasterHeight] = [surfaceWidth, surfaceHeight].map((side) =>
      Math.min(side * ratio, largestSide),
    );
    if (canvas.width !== rasterWidth || canvas.height !== rasterHeight) {
      Object.assign(canvas, { width: rasterWidth, height: rasterHeight });
      Object.assign(canvas.style, { width: `${surfaceWidth}px`, height: `${surfaceHeight}px` });
      // Whole multiples stay sharp. At any other ratio, repeating some pixels and not others would distort text.
      canvas.style.imageRendering = Number.isInteger(devicePixelRatio / ratio) ? "pixelated" : "auto";
    }
    this.#context ??= canvas.getContext("2d", { alpha: false });
    this.#context?.putImageData(toImageData(words, width, height, opaque), x, y);
  }

  focus(): void {
    this.#field.focus({ preventScroll: true });
  }

  setCursor(cursor: string): void {
    this.element.style.cursor = cursor;
  }

  /** Raises the soft keyboard, and puts the input method's candidates beside the text. */
  offerTextInput(wanted: boolean, x: number, y: number): void {
    this.#field.inputMode = wanted ? "text" : "none";
    Object.assign(this.#field.style, { left: `${x}px`, top: `${y}px` });
  }
}
