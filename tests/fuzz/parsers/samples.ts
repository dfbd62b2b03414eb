// Ways to make samples, for the parsers of both languages.
import { zipSync } from "fflate";
import type { Sample } from "./mutation.ts";

type Contents = string | Uint8Array;

export const plain = (...contents: Contents[]): Sample[] => contents.map((part) => ({ bytes: Buffer.from(part) }));

/** The same files give the same bytes in every time zone. */
export function zipOf(files: Record<string, Contents>, level: 0 | 1 = 1): Uint8Array {
  const entries = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents)]);
  return zipSync(Object.fromEntries(entries), { level, mtime: new Date(2000, 0, 1) });
}

/** The zip itself, stored and deflated, and each of its files inside it. */
export function zipSamples(files: Record<string, Contents>): Sample[] {
  const inside = Object.entries(files).map(([name, contents]) => ({
    bytes: Buffer.from(contents),
    wrap: (mutant: Buffer) => zipOf({ ...files, [name]: mutant }, 0),
  }));
  return [...plain(zipOf(files, 0), zipOf(files)), ...inside];
}

/** As far as its superclass. */
export function classWithEveryConstant(): Buffer {
  const text = (value: string) => [1, 0, value.length, ...Buffer.from(value)];
  const named = ["A", "java/lang/Object", "[[Lp/B;", "[I"].flatMap((name, index) => [
    ...text(name),
    ...[7, 0, 2 * index + 1],
  ]);
  const sizesByTag = { 3: 4, 4: 4, 5: 8, 6: 8, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4 };
  const others = Object.entries(sizesByTag).flatMap(([tag, size]) => [Number(tag), ...Array(size).fill(0)]);
  return Buffer.from([0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 61, 0, 24, ...named, ...others, 0, 1, 0, 2, 0, 4]);
}
