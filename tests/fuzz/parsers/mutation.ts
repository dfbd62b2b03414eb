// Makes an input from a parser's samples and a seed alone.
import { Random } from "../../generated/random.js";

/** `wrap` packs the mutated part, so that a checksum or a compressor does not keep the damage from the parser. */
export interface Sample {
  readonly bytes: Buffer;
  wrap?(mutant: Buffer): Uint8Array;
}

const edgeNumbers = [
  0,
  1,
  -1,
  0x7f,
  0x80,
  0xff,
  0x100,
  0x7fff,
  0x8000,
  0xffff,
  0x10000,
  0x7ffffff0,
  2 ** 31 - 1,
  2 ** 31,
];
const edgeWords = `0 -1 65535 65536 2147483647 -2147483648 4294967296 1e999 0x null true [] {} "" __proto__ constructor
  .. / \\ % \ufeff \u0000 " ' < > & ; ( )`.split(/[ \n]+/);
/** Long enough that work which grows as its square takes many seconds. */
const floodBytes = 200_000;

function edit(bytes: Buffer, donor: Buffer, random: Random): Buffer {
  // Headers and directories lie at the two ends.
  const nearEnd = Math.min(bytes.length, random.below(128));
  const at = random.pick([nearEnd, bytes.length - nearEnd, ...Array(3).fill(random.below(bytes.length + 1))]);
  const span = 1 + random.below(random.pick([2, 8, 64]));
  const replace = (count: number, part: Uint8Array, start = at) =>
    Buffer.concat([bytes.subarray(0, start), part, bytes.subarray(start + count)]);
  const overwrite = (part: Uint8Array) => replace(part.length, part);
  const borrowed = donor.subarray(random.below(donor.length)).subarray(0, span);
  const edgeNumber = () => {
    const number = Buffer.from(Uint32Array.of(random.pick(edgeNumbers)).buffer, 0, random.pick([1, 2, 4]));
    return random.chance(50) ? number : number.reverse();
  };
  const replaceWord = () => {
    const word = /"[^"\n]*"|\w+/.exec(bytes.toString("latin1", at, at + 200));
    return replace(word?.[0].length ?? 0, Buffer.from(random.pick(edgeWords)), at + (word?.index ?? 0));
  };
  return random.choose([
    [15, () => overwrite(Uint8Array.of(bytes[at] ^ (1 << random.below(8))))],
    [15, () => overwrite(Uint8Array.of(bytes[at] + random.between(-4, 4)))],
    [10, () => overwrite(Uint8Array.of(random.below(256)))],
    [20, () => overwrite(edgeNumber())],
    [10, () => overwrite(borrowed)],
    [8, () => replace(0, borrowed)],
    [8, () => replace(span, new Uint8Array())],
    [10, replaceWord],
    [3, () => bytes.subarray(0, at)],
    [at < bytes.length && 2, () => replace(0, Buffer.alloc(floodBytes, bytes.subarray(at, at + span)))],
  ]);
}

/** The first seeds give the samples as they are. */
export function inputOf(samples: readonly Sample[], seed: number): Uint8Array {
  const random = new Random(seed);
  const sample = samples[seed % samples.length];
  let { bytes } = sample;
  for (let edits = seed < samples.length ? 0 : random.pick([1, 1, 1, 2, 2, 3, 8]); edits > 0; edits--) {
    bytes = edit(bytes, random.pick(samples).bytes, random);
  }
  return sample.wrap?.(bytes) ?? bytes;
}
