// A share link's fragment is "share=VERSION.DATA", where DATA is JSON, deflated and in URL-safe Base64.
import { megabytes, messageOf } from "../common/dom.ts";
import { formatVersion, type Project, readProject } from "./project.ts";

/** Browsers take no longer address. */
const longestLink = 2_000_000;
const mostUnpackedBytes = 16 * 2 ** 20;

const toBase64 = (bytes: Uint8Array) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

const fromBase64 = (text: string) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (character) => character.charCodeAt(0));

export async function shareFragment({ name, args, files, libraries }: Project): Promise<string> {
  const tooLarge = new Error("This project is too large for a link. Download its sources instead.");
  if (libraries.reduce((size, { bytes }) => size + bytes.length, 0) > longestLink) {
    throw tooLarge;
  }
  const packed = libraries.map((library) => ({ name: library.name, data: toBase64(library.bytes) }));
  const json = new Blob([JSON.stringify({ name, args, files, libraries: packed })]);
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const fragment = `share=${formatVersion}.${toBase64(new Uint8Array(deflated))}`;
  if (fragment.length > longestLink || json.size > mostUnpackedBytes) {
    throw tooLarge;
  }
  return fragment;
}

/** `value` is what follows "share=". */
export async function readShared(value: string): Promise<Project> {
  const [version, data] = value.split(".");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      return size > mostUnpackedBytes ? output.error() : output.enqueue(chunk);
    },
  });
  const unpack = async () => {
    const inflated = new Blob([fromBase64(data)]).stream().pipeThrough(new DecompressionStream("deflate"));
    const { libraries, ...rest } = await new Response(inflated.pipeThrough(limit)).json();
    const read = (library: { name: string; data: string }) => ({
      name: String(library.name),
      bytes: fromBase64(library.data),
    });
    return { ...rest, libraries: libraries.map(read) };
  };
  try {
    const unpacked = await unpack().catch(() => undefined);
    if (size > mostUnpackedBytes) {
      throw new Error(`it holds more than ${megabytes(mostUnpackedBytes)}`);
    }
    return readProject({ ...unpacked, version: Number(version) }, unpacked?.libraries);
  } catch (error) {
    throw new Error(`Could not open this link: ${messageOf(error).replace("damaged", "damaged or cut short")}.`);
  }
}
