export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

export interface Library {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Project {
  readonly name: string;
  readonly files: readonly SourceFile[];
  readonly libraries: readonly Library[];
  /** The program's arguments, as typed. */
  readonly args: string;
}

/** Of saved projects, share links, and the description in a download. */
export const formatVersion = 1;
const mostProjectFiles = 200;
/** In a download of the sources, what is not a file of the project. */
export const descriptionFile = "rebrew-project.json";

export const isSource = (name: string) => /\.(java|j)$/.test(name);
export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const withPlainLineEnds = (text: string) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

/** Throws an Error that says why this cannot be the name of one more file. */
export function checkFileName(name: string, taken: readonly { name: string }[]): void {
  if (name.length > 200 || /[\\\p{Cc}]/u.test(name) || name.split("/").some((part) => /^\.{0,2}$/.test(part))) {
    throw new Error(`"${name.slice(0, 200)}" cannot be a file's name.`);
  }
  if (taken.some((file) => `${file.name}/`.startsWith(`${name}/`) || name.startsWith(`${file.name}/`))) {
    throw new Error(`The project already has ${name}.`);
  }
  if (taken.length >= mostProjectFiles) {
    throw new Error(`A project holds at most ${mostProjectFiles} files.`);
  }
}

/** Reads the fields that every stored form has. Throws an Error whose message completes "Could not open …: ". */
export function readProject(data: unknown, libraries: readonly Library[]): Project {
  const { version, name, files, args } = Object(data);
  if (version > formatVersion) {
    throw new Error("it was made by a newer version of the playground");
  }
  const areTexts = (...values: unknown[]) => values.every((value) => typeof value === "string");
  const hasFiles = Array.isArray(files) && files.length > 0 && files.every((file) => areTexts(file?.name, file?.text));
  if (version !== formatVersion || !areTexts(name, args) || !hasFiles) {
    throw new Error("it is damaged");
  }
  const checked: SourceFile[] = [];
  for (const file of files) {
    checkFileName(file.name, checked);
    checked.push({ name: file.name, text: withPlainLineEnds(file.text) });
  }
  for (const [index, library] of libraries.entries()) {
    checkFileName(library.name, libraries.slice(0, index));
  }
  return { name: name.slice(0, 100), args, files: checked, libraries };
}

/** Words, of which one in quotes may hold spaces. */
export const splitArguments = (line: string) =>
  Array.from(line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g), ([word, double, single]) => double ?? single ?? word);
