import { decodeText } from "../host/decode_text.ts";

/** Reads a source file as editors save them: UTF-16 with a byte order mark, UTF-8 with or without, or Windows-1252. */
export function decodeSource(bytes: Uint8Array): string {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding ?? "utf-8", { fatal: encoding === undefined }).decode(bytes);
  } catch {
    return decodeText(bytes, "windows-1252");
  }
}

/** Gives a function from an offset in the text to its line and column. A tab is one column. */
export function locator(text: string): (offset: number) => { line: number; column: number } {
  let lineStarts: number[] | undefined;
  return (offset) => {
    lineStarts ??= [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    const index = lineStarts.findLastIndex((start) => start <= offset);
    return { line: index + 1, column: offset - lineStarts[index] + 1 };
  };
}
