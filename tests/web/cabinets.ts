// Writes the cabinets that the tests read, as no tool that we install does.
import { deflateRawSync } from "node:zlib";

const blockBytes = 1 << 15;
const methods = { stored: 0, mszip: 1, lzx: 3 | (16 << 8) };

/** Little-endian integers, each with its size in bytes. */
function fields(...values: [value: number, size: number][]): Buffer {
  return Buffer.concat(values.map(([value, size]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));
}

/** One verbatim block of literals, and of matches at the last offset. Every symbol's code is its own nine bits. */
function lzxFrames(contents: Buffer): Buffer[] {
  let bits = "";
  const put = (value: number, count: number) => {
    bits += value.toString(2).padStart(count, "0");
  };
  // A length is sent as the old one less itself, modulo 17, in a code where 0 is "0" and 8 is "1".
  const putLengths = (count: number, length: 0 | 9) => {
    for (let difference = 0; difference < 20; difference++) put(Number(difference === 0 || difference === 8), 4);
    bits += (length === 0 ? "0" : "1").repeat(count);
  };
  put(0, 1);
  put(1, 3);
  put(contents.length, 24);
  putLengths(256, 9);
  putLengths(256, 9);
  putLengths(249, 0);
  const frames: Buffer[] = [];
  for (let index = 0; index < contents.length; ) {
    const isRun =
      (index + 1) % blockBytes > 0 && [0, 1].every((step) => contents[index + step] === contents[index - 1]);
    put(isRun ? 256 : contents[index], 9);
    index += isRun ? 2 : 1;
    if (index % blockBytes === 0 || index === contents.length) {
      const words = (bits.match(/.{1,16}/g) ?? []).map((word) => Number.parseInt(word.padEnd(16, "0"), 2));
      frames.push(Buffer.from(Uint16Array.from(words).buffer));
      bits = "";
    }
  }
  return frames;
}

export function cabinetOf(files: Record<string, Buffer>, method: keyof typeof methods): Buffer {
  const contents = Buffer.concat(Object.values(files));
  const block = (index: number) => contents.subarray(index * blockBytes, (index + 1) * blockBytes);
  const frames = method === "lzx" ? lzxFrames(contents) : [];
  const blocks = Array.from({ length: Math.ceil(contents.length / blockBytes) }, (_, index) => {
    const history = index > 0 ? { dictionary: block(index - 1) } : {};
    const deflated = () => Buffer.concat([Buffer.from("CK"), deflateRawSync(block(index), history)]);
    const packed = method === "mszip" ? deflated() : (frames[index] ?? block(index));
    return Buffer.concat([fields([0, 4], [packed.length, 2], [block(index).length, 2]), packed]);
  });
  let offset = 0;
  const entries = Object.entries(files).map(([name, { length }]) => {
    offset += length;
    return Buffer.concat([fields([length, 4], [offset - length, 4], [0, 4], [0, 4]), Buffer.from(`${name}\0`)]);
  });
  const entriesStart = 44;
  const blocksStart = entriesStart + Buffer.concat(entries).length;
  return Buffer.concat([
    Buffer.from("MSCF"),
    fields([0, 4], [blocksStart + Buffer.concat(blocks).length, 4], [0, 4], [entriesStart, 4], [0, 4], [0x103, 2]),
    fields([1, 2], [entries.length, 2], [0, 2], [0, 4]),
    fields([blocksStart, 4], [blocks.length, 2], [methods[method], 2]),
    ...entries,
    ...blocks,
  ]);
}
