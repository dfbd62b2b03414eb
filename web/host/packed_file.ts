import type { PackedFile } from "rebrew-build";
import { describeFailure } from "../../sandbox/gate/http.ts";
import { addressOf, type DistLocation } from "./dist_location.ts";
import { DownloadError, downloadNow, fetchOk, isLocalFile } from "./platform.ts";

/**
 * Loads a gzip file of dist/, which is decompressed as it arrives and needs nothing of the server. A download that
 * breaks off or fails its checksum is tried once more, past the browser's cache, and then named.
 * @param earlier what needs this thread first: the download starts at once, and its decompression after that
 */
export async function loadPacked(
  base: DistLocation,
  { path, size }: PackedFile,
  earlier?: Promise<unknown>,
): Promise<Uint8Array<ArrayBuffer>> {
  const url = addressOf(base, path);
  const attempt = (unpacking: Promise<Uint8Array<ArrayBuffer>>) =>
    unpacking.then(
      (bytes) => (bytes.length === size ? bytes : Promise.reject(new DownloadError(url, "it is from another build"))),
      (error: unknown) => {
        throw error instanceof DownloadError
          ? error
          : new DownloadError(url, `it is damaged or was cut short (${describeFailure(error)})`);
      },
    );
  // A name changes with the content, so a cached copy is never stale.
  return isLocalFile(url)
    ? attempt(unpackLocal(url, size))
    : attempt(unpackRemote(url, size, "force-cache", earlier)).catch(() => attempt(unpackRemote(url, size, "reload")));
}

async function unpackRemote(
  url: URL,
  size: number,
  cache: RequestCache,
  earlier?: Promise<unknown>,
): Promise<Uint8Array<ArrayBuffer>> {
  const [{ body }] = await Promise.all([fetchOk(url, cache), earlier?.catch(() => {})]);
  const bytes = new Uint8Array(size);
  let filled = 0;
  const write = (part: Uint8Array) => {
    bytes.set(part, filled);
    filled += part.length;
  };
  await body?.pipeThrough(new DecompressionStream("gzip")).pipeTo(new WritableStream({ write }));
  return bytes.subarray(0, filled);
}

/** On Node's thread pool, and into one buffer. */
function unpackLocal(url: URL, size: number): Promise<Uint8Array<ArrayBuffer>> {
  return new Promise((resolve, reject) =>
    process
      .getBuiltinModule("node:zlib")
      .gunzip(downloadNow(url), { chunkSize: size + 1 }, (error, bytes) => (error ? reject(error) : resolve(bytes))),
  );
}

/** Gives a function that loads each key's value once for this thread, and again after a failure. */
export function remembered<T>(
  values = new Map<string, Promise<T>>(),
): (key: string, load: () => Promise<T>) => Promise<T> {
  return (key, load) => {
    let value = values.get(key);
    if (!value) {
      value = load();
      values.set(key, value);
      value.catch(() => values.delete(key));
    }
    return value;
  };
}
