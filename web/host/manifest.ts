// Just enough of the zip format to read a manifest's Class-Path before the VM starts (PKWARE's APPNOTE, 4.3).

const endSignature = 0x06054b50;
const endBytes = 22;
const end64Signature = 0x06064b50;
/** With the locator that follows it. */
const end64Bytes = 76;
const longestComment = 65535;
const entrySignature = 0x02014b50;
const entryBytes = 46;
const localHeaderBytes = 30;
const largestDirectory = 64 << 20;
const largestManifest = 16 << 20;

/** The paths that the jar's manifest adds to the class path. None for a damaged jar, which the VM reports. */
export function manifestClassPath(jar: string): string[] {
  const { openSync, closeSync } = process.getBuiltinModule("node:fs");
  const descriptor = openSync(jar, "r");
  try {
    const mainSection = readManifest(descriptor).replace(/\r\n?/g, "\n").replaceAll("\n ", "").split("\n\n")[0];
    const urls = /^Class-Path: (.*)$/im.exec(mainSection)?.[1].split(/\s+/).filter(Boolean) ?? [];
    return urls.map((url) => decodeURIComponent(url.replace(/^file:(\/\/)?/, "")));
  } catch {
    return [];
  } finally {
    closeSync(descriptor);
  }
}

function readManifest(descriptor: number): string {
  const { fstatSync, readSync } = process.getBuiltinModule("node:fs");
  const read = (position: number, length: number) => {
    const bytes = Buffer.alloc(Math.min(length, largestDirectory));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
  };
  const tailBytes = end64Bytes + endBytes + longestComment;
  const tailStart = Math.max(0, fstatSync(descriptor).size - tailBytes);
  const tail = read(tailStart, tailBytes);
  const last = tail.lastIndexOf(Buffer.from(Uint32Array.of(endSignature).buffer));
  const isZip64 = last >= end64Bytes && tail.readUInt32LE(last - end64Bytes) === end64Signature;
  const end = isZip64 ? last - end64Bytes : last;
  const directoryBytes = tail.readUInt32LE(end + (isZip64 ? 40 : 12));
  const directoryStart = tailStart + end - directoryBytes;
  // A launch script may stand before the archive, whose offsets do not count it.
  const archiveStart = directoryStart - tail.readUInt32LE(end + (isZip64 ? 48 : 16));
  const directory = read(directoryStart, directoryBytes);

  for (let entry = 0; entry < directory.length && directory.readUInt32LE(entry) === entrySignature; ) {
    const nameEnd = entry + entryBytes + directory.readUInt16LE(entry + 28);
    if (directory.toString("latin1", entry + entryBytes, nameEnd).toUpperCase() === "META-INF/MANIFEST.MF") {
      const headerStart = archiveStart + directory.readUInt32LE(entry + 42);
      const header = read(headerStart, localHeaderBytes);
      const dataStart = headerStart + localHeaderBytes + header.readUInt16LE(26) + header.readUInt16LE(28);
      const data = read(dataStart, directory.readUInt32LE(entry + 20));
      const isStored = directory.readUInt16LE(entry + 10) === 0;
      const { inflateRawSync } = process.getBuiltinModule("node:zlib");
      return (isStored ? data : inflateRawSync(data, { maxOutputLength: largestManifest })).toString();
    }
    entry = nameEnd + directory.readUInt16LE(entry + 30) + directory.readUInt16LE(entry + 32);
  }
  return "";
}
