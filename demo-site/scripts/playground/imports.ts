import { unzip } from "../common/archives.ts";
import { megabytes, messageOf } from "../common/dom.ts";
import { baseName, checkFileName, descriptionFile, type Project, readProject, withPlainLineEnds } from "./project.ts";

const largestText = 2 * 2 ** 20;
const largestArchive = 64 * 2 ** 20;

function decodeText(name: string, bytes: Uint8Array): string {
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  if (bytes.length > largestText || (!wide && bytes.includes(0))) {
    throw new Error(`${name} is neither a jar nor text of at most ${megabytes(largestText)}.`);
  }
  const text = new TextDecoder(wide ?? "utf-8").decode(bytes);
  return withPlainLineEnds(!wide && text.includes("\ufffd") ? new TextDecoder("windows-1252").decode(bytes) : text);
}

/** Leaves out what cannot be part of a project, and adds the reason to `refusals`. */
function withFiles(project: Project, added: Iterable<[string, Uint8Array]>, refusals: string[]): Project {
  const [files, libraries] = [[...project.files], [...project.libraries]];
  for (const [path, bytes] of added) {
    try {
      if (/\.jar$/i.test(path)) {
        checkFileName(baseName(path), libraries);
        unzip(path, bytes, () => false);
        libraries.push({ name: baseName(path), bytes });
      } else {
        checkFileName(path, files);
        files.push({ name: path, text: decodeText(path, bytes) });
      }
    } catch (error) {
      refusals.push(messageOf(error));
    }
  }
  return { ...project, files, libraries };
}

/** Adds files and jars to the project. A zip gives a new project instead. */
export async function importFiles(project: Project, chosen: File[]) {
  const refusals: string[] = [];
  const large = chosen.find(({ size }) => size > largestArchive);
  if (large) {
    throw new Error(`${large.name} is larger than ${megabytes(largestArchive)}.`);
  }
  const read = async (file: File): Promise<[string, Uint8Array]> => [
    file.name,
    new Uint8Array(await file.arrayBuffer()),
  ];
  const zip = chosen.find(({ name }) => /\.zip$/i.test(name));
  if (!zip) {
    return { project: withFiles(project, await Promise.all(chosen.map(read)), refusals), isNew: false, refusals };
  }
  const entries = unzip(...(await read(zip)), (path) => !path.endsWith(".class"));
  const description = entries.get(descriptionFile);
  entries.delete(descriptionFile);
  const empty = { name: zip.name.replace(/\.zip$/i, ""), args: "", files: [], libraries: [] };
  const opened = withFiles(empty, entries, refusals);
  try {
    if (opened.files.length === 0) {
      throw new Error("it holds no sources");
    }
    const described = description && { ...opened, ...JSON.parse(decodeText(descriptionFile, description)) };
    return { project: described ? readProject(described, opened.libraries) : opened, isNew: true, refusals };
  } catch (error) {
    throw new Error(`Could not open ${zip.name}: ${messageOf(error)}.`);
  }
}
