import { crc32 } from "node:zlib";

/** Little-endian numbers, each after its count of bytes. */
const fields = (...pairs: [bytes: number, value: number][]) =>
  Buffer.concat(pairs.map(([bytes, value]) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer, 0, bytes)));

/** A zip file whose directory lists one stored file under many names. `isWide` puts its sizes and offset in Zip64's field. */
export function zip64(name: string, contents: Buffer, entries: number, isWide: boolean): Buffer {
  const unknown: [number, number] = [4, 0xffffffff];
  const size: [number, number] = isWide ? unknown : [4, contents.length];
  const shared = fields([2, 45], [8, 0], [4, crc32(contents)], size, size, [2, name.length]);
  const sizes = fields([8, contents.length], [8, contents.length]);
  const local = Buffer.concat([fields([4, 0x04034b50]), shared, fields([2, 20]), Buffer.from(name)]);
  const file = Buffer.concat([local, fields([2, 1], [2, 16]), sizes, contents]);
  const entry = (entryName: string) =>
    Buffer.concat([
      fields([4, 0x02014b50], [2, 45]),
      shared,
      fields([2, 32], [6, 0], [4, 0], isWide ? unknown : [4, 0]),
      Buffer.from(entryName),
      fields([2, 0xcafe], [2, 0], [2, isWide ? 1 : 0xcafd], [2, 24]),
      sizes,
      fields([8, 0]),
    ]);
  const others = Array.from({ length: entries - 1 }, (_, index) => entry(`${index}`.padStart(name.length)));
  const directory = Buffer.concat([...others, entry(name)]);
  return Buffer.concat([
    file,
    directory,
    fields([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [8, 0], [8, entries], [8, entries]),
    fields([8, directory.length], [8, file.length]),
    fields([4, 0x07064b50], [4, 0], [8, file.length + directory.length], [4, 1]),
    fields([4, 0x06054b50], [4, 0], unknown, unknown, unknown, [2, 0]),
  ]);
}
