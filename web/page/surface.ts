// A canvas that shows Java's pixels, and the hidden field that takes its keys and text.
import { create } from "./dom.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { toImageData } from "./pixels.ts";
import { listenToPointer } from "./pointer.ts";
import { type Box, largestSide, type Send } from "./protocol.ts";

const opaque = 0xff000000;

/** One shade, from black to white. */
function isPlainGray(words: Uint32Array): boolean {
  const gray = (words[0] & 0xff) * 0x010101;
  return words.every((word) => (word & 0xffffff) === gray);
}

export class Surface {
  readonly #canvas = create("canvas", "");
  readonly #field = create("textarea", "keys");
  /** For the applets that read keys with no text component, which would never raise a soft keyboard. */
  readonly #keyboardButton = create("button", "keyboard", "\u2328");
  /** It has the class "blank" until it has shown something. */
  readonly element = create("div", "surface blank", this.#canvas, this.#field, this.#keyboardButton);
  /** False for a menu or a tool tip, which leaves the keyboard with the window below it. */
  focusable = true;
  takesWheel = false;
  readonly #ratio: number;
  #context: CanvasRenderingContext2D | null = null;
  /** The input mode that the field had when it last took the focus, which is when a phone looks at it. */
  #modeAtFocus = "none";
  #isRefocusing = false;

  /** The ratio is that of raster pixels to CSS pixels. */
  constructor(id: number, send: Send, label: string, ratio: number) {
    const field = this.#field;
    this.#ratio = ratio;
    Object.assign(this.#canvas, { width: 0, height: 0 });
    Object.assign(field, { ariaLabel: label, inputMode: "none", autocapitalize: "off", spellcheck: false });
    Object.assign(field, { autocomplete: "off", autocorrect: false });
    // First, so that the keys held at a blur are released before Java loses the focus.
    listenToKeyboard(field, id, send);
    field.addEventListener("focus", () => {
      this.#modeAtFocus = field.inputMode;
      if (!this.#isRefocusing) send("focus", id);
    });
    field.addEventListener("blur", () => this.#isRefocusing || send("blur", id));
    this.element.addEventListener("pointerdown", () => this.focusable && this.focus());
    this.element.addEventListener("touchend", () => this.#applyInputMode());
    listenToPointer(this.element, id, send, () => !this.focusable || this.takesWheel);

    Object.assign(this.#keyboardButton, { ariaLabel: "Keyboard", tabIndex: -1 });
    for (const type of ["pointerdown", "pointermove", "pointerup"]) {
      this.#keyboardButton.addEventListener(type, (event) => event.stopPropagation());
    }
    this.#keyboardButton.addEventListener("click", () => {
      field.inputMode = field.inputMode === "none" ? "text" : "none";
      this.#applyInputMode();
    });
  }

  /** Some phones raise their keyboard only for a field that takes the focus during a touch. */
  #applyInputMode(): void {
    if (this.#field.inputMode === this.#modeAtFocus || !this.#field.matches(":focus")) return;
    this.#isRefocusing = true;
    this.#field.blur();
    this.focus();
    this.#isRefocusing = false;
  }

  draw([x, y, width, height]: Box, words: Uint32Array, rasterWidth: number, rasterHeight: number): void {
    const canvas = this.#canvas;
    const size = { width: Math.min(rasterWidth, largestSide), height: Math.min(rasterHeight, largestSide) };
    if (canvas.width !== size.width || canvas.height !== size.height) {
      Object.assign(canvas, size);
      Object.assign(canvas.style, { width: `${size.width / this.#ratio}px`, height: `${size.height / this.#ratio}px` });
      // Leaving pixels out would lose thin lines.
      canvas.style.imageRendering = devicePixelRatio >= this.#ratio ? "pixelated" : "auto";
    }
    const { classList } = this.element;
    if (classList.contains("blank") && !isPlainGray(words)) classList.remove("blank");
    this.#context ??= canvas.getContext("2d", { alpha: false });
    this.#context?.putImageData(toImageData(words, width, height, opaque), x, y);
  }

  focus(): void {
    this.#field.focus({ preventScroll: true });
  }

  setCursor(cursor: string): void {
    this.element.style.cursor = cursor;
  }

  /** Raises the soft keyboard, and puts an input method's unfinished text at the caret. */
  offerTextInput(wanted: boolean, x: number, y: number): void {
    this.#field.inputMode = wanted ? "text" : "none";
    Object.assign(this.#field.style, { left: `${x}px`, top: `${y}px` });
  }
}
