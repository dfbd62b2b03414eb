// The messages between the page and the toolkit in Java (rebrew.page). A message is a name and its values. Positions
// are in CSS pixels, and "screen" ones are relative to the viewport. An applet's id is also the id of its surface.

type Flag = number;
export type Box = [x: number, y: number, width: number, height: number];

export interface ToJava {
  screen: [width: number, height: number, pixelRatio: number];
  /** Ends with the addresses of the archives, and then each parameter's name and value. */
  start: [applet: number, className: string, codeBase: string, page: string, ...Box, archives: number, ...string[]];
  destroy: [applet: number];
  /** The last frame is on the screen, so another may follow. */
  shown: [];
  bounds: [surface: number, ...Box];
  close: [surface: number];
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
  paste: [text: string];
}

export interface FromJava {
  running: [applet: number];
  stopped: [applet: number];
  failed: [applet: number, reason: string];
  console: [applet: number, isError: Flag, text: string];
  status: [applet: number, text: string];
  /** Classes of a signed jar have been loaded. */
  signed: [signer: string];
  showDocument: [applet: number, url: string, target: string];
  resize: [applet: number, width: number, height: number];
  /** Comes with a word of RGB for each pixel. The box is in raster pixels. */
  pixels: [surface: number, ...Box, surfaceWidth: number, surfaceHeight: number, pixelRatio: number];
  /** Follows the last pixels of a frame. */
  frame: [];
  /** Opens or changes a surface that floats over the page. */
  window: [surface: number, ...Box, title: string, style: number];
  hide: [surface: number];
  stack: [surface: number, toFront: Flag];
  focus: [surface: number];
  leave: [surface: number, forward: Flag];
  textInput: [surface: number, wanted: Flag, x: number, y: number];
  cursor: [surface: number, cursor: string];
  /** Comes with a word of ARGB for each pixel. */
  cursorPicture: [name: string, width: number, height: number, hotX: number, hotY: number];
  copy: [text: string];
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

export const WindowStyle = { titled: 1, resizable: 2, focusable: 4, blocked: 8 } as const;

type Value = number | string;

const numberTag = 0;
const textTag = 1;
const headerBytes = 5;

/** Each value is a tag byte and a big-endian 32-bit integer, which for text counts the UTF-16 units that follow. */
export function encode(values: Value[]): Uint8Array {
  const size = values.reduce<number>(
    (sum, value) => sum + headerBytes + (typeof value === "string" ? 2 * value.length : 0),
    0,
  );
  const view = new DataView(new ArrayBuffer(size));
  let offset = 0;
  for (const value of values) {
    const isText = typeof value === "string";
    view.setUint8(offset, isText ? textTag : numberTag);
    view.setInt32(offset + 1, isText ? value.length : value);
    offset += headerBytes;
    for (let i = 0; isText && i < value.length; i++, offset += 2) view.setUint16(offset, value.charCodeAt(i));
  }
  return new Uint8Array(view.buffer);
}

/** Throws a RangeError if the message is cut short. */
export function decode(bytes: Uint8Array): Value[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const values: Value[] = [];
  for (let offset = 0; offset < bytes.length; ) {
    const isText = view.getUint8(offset) === textTag;
    const number = view.getInt32(offset + 1);
    offset += headerBytes;
    let text = "";
    for (; isText && text.length < number; offset += 2) text += String.fromCharCode(view.getUint16(offset));
    values.push(isText ? text : number);
  }
  return values;
}
