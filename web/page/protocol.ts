// The messages between the page and the toolkit in Java (rebrew.page). A message is a name and its values. Positions
// are in CSS pixels, and "screen" ones are relative to the viewport. An applet's id is also the id of its surface.
import { totalOf } from "../../sandbox/gate/parts.ts";

type Flag = number;
export type Box = [x: number, y: number, width: number, height: number];

export interface ToJava {
  screen: [width: number, height: number, rasterPixelsPerThousand: number];
  /** Ends with the addresses of the archives, and then each parameter's name and value. */
  start: [applet: number, className: string, codeBase: string, page: string, ...Box, archives: number, ...string[]];
  /** The page's, which becomes Java's default. */
  encoding: [name: string];
  destroy: [applet: number];
  /** It has run for a while and shows nothing. May be answered with "trouble". */
  blank: [applet: number, tagHasParameters: Flag];
  /** The page has lost the pixels, so all of them are to be sent again, followed by "redrawn". */
  redraw: [];
  /** Only from the build: makes the host's `main` return, for a snapshot to be taken. */
  rehearsed: [];
  /** The last frame is on the screen, so another may follow. */
  shown: [];
  bounds: [surface: number, ...Box];
  close: [surface: number];
  /** Or back to the normal size. */
  maximize: [surface: number];
  focus: [surface: number];
  blur: [surface: number];
  /** The id, button and modifiers are those of java.awt.event.MouseEvent. */
  pointer: [
    surface: number,
    x: number,
    y: number,
    surfaceScreenX: number,
    surfaceScreenY: number,
    id: number,
    button: number,
    modifiers: number,
    clicksOrNotches: number,
  ];
  /** The visitor pressed outside all surfaces, which closes menus. */
  dismiss: [];
  key: [surface: number, pressed: Flag, keyCode: number, keyChar: number, modifiers: number, location: number];
  /** Finished text from an input method or a soft keyboard. */
  text: [surface: number, text: string];
  /** An input method has begun, and needs the caret's place. */
  compose: [surface: number];
  paste: [text: string];
  /** Each file's name and contents, and none if the visitor cancelled. */
  picked: [surface: number, ...(string | Uint8Array)[]];
}

export interface FromJava {
  running: [applet: number];
  stopped: [applet: number];
  failed: [applet: number, reason: string];
  /** Something is wrong with an applet that goes on running. */
  trouble: [applet: number, text: string, isGrave: Flag];
  console: [applet: number, isError: Flag, text: string];
  status: [applet: number, text: string];
  /** Classes of a signed jar have been loaded. */
  signed: [signer: string];
  showDocument: [applet: number, url: string, target: string];
  resize: [applet: number, width: number, height: number];
  /** Comes with a word of RGB for each pixel. The box, too, is in raster pixels. */
  pixels: [surface: number, ...Box, rasterWidth: number, rasterHeight: number];
  /** Follows the last pixels of a frame. */
  frame: [];
  redrawn: [];
  /** Opens or changes a surface that floats over the page. */
  window: [surface: number, ...Box, title: string, style: number, owner: number, minWidth: number, minHeight: number];
  hide: [surface: number];
  stack: [surface: number, toFront: Flag];
  focus: [surface: number];
  leave: [surface: number, forward: Flag];
  textInput: [surface: number, wanted: Flag, x: number, y: number];
  cursor: [surface: number, cursor: string];
  /** Whether what lies under the pointer takes the wheel. */
  wheel: [surface: number, taken: Flag];
  /** Comes with a word of ARGB for each pixel. */
  cursorPicture: [name: string, width: number, height: number, hotX: number, hotY: number];
  copy: [text: string];
  /** Ends with "picked" or "hide". */
  pickFile: [surface: number, saves: Flag, multiple: Flag, title: string, name: string];
  download: [name: string, contents: Uint8Array<ArrayBuffer>];
  /** Comes with interleaved 32-bit floats. */
  clip: [voice: number, sampleRate: number, channels: number];
  forget: [voice: number];
  /** Comes with floats too, which follow the voice's earlier ones without a gap. */
  stream: [voice: number, sampleRate: number, channels: number];
  play: [voice: number, loop: Flag];
  silence: [voice: number];
  beep: [];
}

/** The words are present only in the messages that say so. */
export type Handlers = { [Name in keyof FromJava]: (...values: [...FromJava[Name], words: Uint32Array]) => void };

export type Send = <Name extends keyof ToJava>(name: Name, ...values: ToJava[Name]) => void;

/** The kind that these messages have on the VM's channel. */
export const channelKind = 1;

/** The same as the toolkit's own limit, in raster pixels at the highest pixel ratio. */
export const largestSide = 3 * 4096;
/** More than any program has use for, and few enough that the page stays usable under them. */
export const mostWindows = 100;

export const WindowStyle = { titled: 1, resizable: 2, focusable: 4, blocked: 8 } as const;

type Value = number | string | Uint8Array;

const Tag = { number: 0, text: 1, bytes: 2 };
const headerBytes = 5;

const lengthOf = (value: Value) =>
  typeof value === "string" ? 2 * value.length : typeof value === "number" ? 0 : value.length;

/** Each value is a tag byte and a big-endian 32-bit integer, which counts the UTF-16 units or bytes that follow. */
export function encode(values: Value[]): Uint8Array {
  const bytes = new Uint8Array(totalOf(values, (value) => headerBytes + lengthOf(value)));
  const view = new DataView(bytes.buffer);
  let offset = 0;
  for (const value of values) {
    view.setUint8(offset, typeof value === "string" ? Tag.text : typeof value === "number" ? Tag.number : Tag.bytes);
    view.setInt32(offset + 1, typeof value === "number" ? value : value.length);
    offset += headerBytes;
    if (typeof value === "string") {
      for (let i = 0; i < value.length; i++) view.setUint16(offset + 2 * i, value.charCodeAt(i));
    } else if (typeof value !== "number") {
      bytes.set(value, offset);
    }
    offset += lengthOf(value);
  }
  return bytes;
}

/** Throws a RangeError if the message is cut short. */
export function decode(bytes: Uint8Array): Value[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const values: Value[] = [];
  for (let offset = 0; offset < bytes.length; ) {
    const tag = view.getUint8(offset);
    const number = view.getInt32(offset + 1);
    offset += headerBytes;
    let value: Value = number;
    if (tag === Tag.text) {
      value = "";
      for (let i = 0; i < number; i++) value += String.fromCharCode(view.getUint16(offset + 2 * i));
    } else if (tag === Tag.bytes) {
      value = new Uint8Array(bytes.buffer, bytes.byteOffset + offset, number);
    }
    values.push(value);
    offset += lengthOf(value);
  }
  return values;
}
