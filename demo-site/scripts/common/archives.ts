import { unzipSync } from "fflate";
import { megabytes, messageOf } from "./dom.ts";

export const mostFiles = 20_000;
export const mostBytes = 256 * 2 ** 20;

/** What file managers add to the folders and archives that they make. */
export const isLitter = (path: string) => /(^|\/)(__MACOSX\/|\.DS_Store$|\._[^/]*$|Thumbs\.db$|\.git\/)/.test(path);

/** The files of a zip or a jar by path. Throws an Error that names it if it is damaged or too large. */
export function unzip(name: string, bytes: Uint8Array, wanted = (_path: string) => true): Map<string, Uint8Array> {
  let [files, size] = [0, 0];
  try {
    const entries = unzipSync(bytes, {
      filter({ name: path, originalSize }) {
        size += originalSize;
        if (++files > mostFiles || size > mostBytes) {
          throw new Error(`it holds more than ${mostFiles.toLocaleString("en")} files or ${megabytes(mostBytes)}`);
        }
        return !path.endsWith("/") && !isLitter(path) && wanted(path);
      },
    });
    return new Map(Object.entries(entries).map(([path, contents]) => [path.replaceAll("\\", "/"), contents]));
  } catch (error) {
    throw new Error(`Could not read ${name}: ${messageOf(error)}.`);
  }
}
