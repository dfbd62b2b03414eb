// Keys, composed text and pasting, all taken through a hidden text field.
import { keyCharOf, keyCodeOf, undefinedChar } from "./key_codes.ts";
import { keyModifiers, Modifier } from "./modifiers.ts";
import type { Send } from "./protocol.ts";

type Stroke = [keyCode: number, keyChar: number, modifiers: number, location: number];

const standardLocation = 1;
const backspace: Stroke = [8, 8, 0, standardLocation];
const enter: Stroke = [10, 10, 0, standardLocation];
const paste: Stroke = [86, 22, Modifier.control, standardLocation];

/** The key code that browsers report while an input method or a soft keyboard is at work. */
const composingKeyCode = 229;
/** A soft keyboard reports Backspace only if there is something to delete. */
const filler = " ";

/** Reloading, zooming, the address bar and the developer tools stay with the browser. */
function belongsToBrowser(event: KeyboardEvent): boolean {
  return /^F(5|11|12)$/.test(event.key) || ((event.ctrlKey || event.metaKey) && /^[lrtw0=+-]$/i.test(event.key));
}

function strokeOf(event: KeyboardEvent): Stroke {
  const modifiers = keyModifiers(event);
  const keyChar = keyCharOf(event, (modifiers & Modifier.control) !== 0);
  return [keyCodeOf(event), keyChar, modifiers, event.location + standardLocation];
}

export function listenToKeyboard(field: HTMLTextAreaElement, surface: number, send: Send): void {
  const held = new Map<string, Stroke>();
  const tap = (stroke: Stroke) => {
    send("key", surface, 1, ...stroke);
    send("key", surface, 0, ...stroke);
  };
  const releaseAll = () => {
    for (const stroke of held.values()) send("key", surface, 0, ...stroke);
    held.clear();
  };
  const reset = () => {
    field.value = filler;
  };
  const takeText = () => {
    const text = field.value.startsWith(filler) ? field.value.slice(filler.length) : field.value;
    if (field.value === "") tap(backspace);
    else if (text === "\n") tap(enter);
    else if (text !== "") send("text", surface, text);
    reset();
  };
  reset();

  field.addEventListener("keydown", (event) => {
    // The page's own shortcuts must not fire while the visitor types into an applet.
    event.stopPropagation();
    if (event.isComposing || event.keyCode === composingKeyCode) return;
    const stroke = strokeOf(event);
    const [keyCode, keyChar, modifiers] = stroke;
    const isPaste =
      (keyCode === paste[0] && modifiers === Modifier.control) ||
      (event.key === "Insert" && modifiers === Modifier.shift);
    if (isPaste || event.key === "Dead" || (keyCode === 0 && keyChar === undefinedChar)) return;
    if (!belongsToBrowser(event)) event.preventDefault();
    held.set(event.code, stroke);
    send("key", surface, 1, ...stroke);
  });
  field.addEventListener("keyup", (event) => {
    if (held.delete(event.code)) send("key", surface, 0, ...strokeOf(event));
    // macOS reports no release while Command is down.
    if (event.key === "Meta") releaseAll();
  });
  // The releases will go elsewhere, and a game would go on steering.
  field.addEventListener("blur", releaseAll);
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    send("paste", event.clipboardData?.getData("text/plain") ?? "");
    tap(paste);
  });
  field.addEventListener("input", (event) => (event as InputEvent).isComposing || takeText());
  field.addEventListener("compositionstart", () => {
    field.classList.add("composing");
    send("compose", surface);
  });
  field.addEventListener("compositionend", () => {
    field.classList.remove("composing");
    takeText();
  });
}
