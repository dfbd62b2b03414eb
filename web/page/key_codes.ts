// The browser's keys as the key codes and characters of java.awt.event.KeyEvent.

type Key = Pick<KeyboardEvent, "key" | "code">;

export const undefinedChar = 0xffff;

const codesByKey: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 10,
  Clear: 12,
  Shift: 16,
  Control: 17,
  Meta: 17,
  Alt: 18,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 127,
  NumLock: 144,
  ScrollLock: 145,
  PrintScreen: 154,
  Insert: 155,
  ContextMenu: 525,
};

const codesByPlace: Record<string, number> = {
  Space: 32,
  Comma: 44,
  Minus: 45,
  Period: 46,
  Slash: 47,
  Semicolon: 59,
  Equal: 61,
  BracketLeft: 91,
  Backslash: 92,
  BracketRight: 93,
  NumpadMultiply: 106,
  NumpadAdd: 107,
  NumpadSubtract: 109,
  NumpadDecimal: 110,
  NumpadDivide: 111,
  Backquote: 192,
  Quote: 222,
};

const numpadZero = 96;
const beforeF1 = 111;
const keysThatType = ["Backspace", "Tab", "Enter", "Escape", "Delete"];

/** A Latin letter follows the visitor's layout. Any other key that types is known by its place. */
export function keyCodeOf({ key, code }: Key): number {
  if (Object.hasOwn(codesByKey, key)) return codesByKey[key];
  if (/^[a-z]$/i.test(key)) return key.toUpperCase().charCodeAt(0);
  if (/^F([1-9]|1[0-2])$/.test(key)) return beforeF1 + Number(key.slice(1));
  if (/^(Key|Digit).$/.test(code)) return code.charCodeAt(code.length - 1);
  if (/^Numpad\d$/.test(code)) return numpadZero + Number(code.at(-1));
  return codesByPlace[code] ?? 0;
}

export function keyCharOf(event: Key, withControl: boolean): number {
  if (keysThatType.includes(event.key)) return keyCodeOf(event);
  if (event.key.length !== 1) return undefinedChar;
  return event.key.charCodeAt(0) & (withControl && /[a-z[\\\]]/i.test(event.key) ? 0x1f : 0xffff);
}
