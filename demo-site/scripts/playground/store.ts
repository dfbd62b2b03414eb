// Saved projects. Text goes to localStorage, which writes at once and so loses nothing to a reload. IndexedDB holds the
// jars, and the text too while localStorage is full.
import { messageOf } from "../common/dom.ts";
import { formatVersion, type Library, type Project, readProject } from "./project.ts";

/** One version of one project. */
export interface Stamp {
  readonly id: string;
  readonly savedAt: number;
}

interface Stored extends Stamp, Omit<Project, "libraries"> {
  readonly version: number;
  readonly libraries: readonly { name: string; key: string }[];
}

const prefix = "rebrew.project.";
/** By project and then by contents, for the jars that are in the database. */
const jarKeys = new WeakMap<Uint8Array, Map<string, string>>();
let database: Promise<IDBDatabase> | undefined;

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

async function inDatabase<T>(table: "projects" | "jars", act: (table: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("rebrew-playground", 1);
    request.onupgradeneeded = () => ["projects", "jars"].map((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const transaction = (await database).transaction(table, "readwrite");
  const request = act(transaction.objectStore(table));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Nothing for an entry that is not a project's, and where the browser refuses storage. */
function readLocal(id: string): Stored | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(prefix + id) ?? "");
    return stored.id === id ? stored : undefined;
  } catch {
    return undefined;
  }
}

function localIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  } catch {
    return [];
  }
}

/** The newest version of each, the last saved first. */
export async function listProjects(): Promise<Stored[]> {
  const overflow = await inDatabase<Stored[]>("projects", (table) => table.getAll()).catch(() => []);
  const all = [...localIds().flatMap((id) => readLocal(id) ?? []), ...overflow];
  all.sort((first, second) => second.savedAt - first.savedAt);
  return all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
}

/** Whether another tab has saved the project since this version. */
export const isSuperseded = ({ id, savedAt }: Stamp) => (readLocal(id)?.savedAt ?? 0) > savedAt;

function noteJar(bytes: Uint8Array, id: string, key: string): void {
  jarKeys.set(bytes, (jarKeys.get(bytes) ?? new Map()).set(id, key));
}

/** `lost` names the jars that the browser no longer has. */
export async function loadProject(id: string): Promise<{ project: Project; stamp: Stamp; lost: string[] }> {
  const stored = (await listProjects()).find((candidate) => candidate.id === id);
  try {
    if (!stored) {
      throw new Error("it is not saved in this browser. To send a project to someone, use Share");
    }
    const project = readProject(stored, []);
    const [libraries, lost]: [Library[], string[]] = [[], []];
    for (const { name, key } of stored.libraries) {
      const bytes = await inDatabase<Uint8Array | undefined>("jars", (table) => table.get(key)).catch(() => undefined);
      if (bytes) {
        noteJar(bytes, id, key);
        libraries.push({ name, bytes });
      } else {
        lost.push(name);
      }
    }
    return { project: { ...project, libraries }, stamp: { id, savedAt: stored.savedAt }, lost };
  } catch (error) {
    throw new Error(`Could not open that project: ${messageOf(error)}.`);
  }
}

/** Rejects if some of it could be kept nowhere. The version saved before is then still there. */
export async function saveProject(project: Project, stamp: Stamp): Promise<void> {
  const writes: Promise<unknown>[] = [];
  const libraries = project.libraries.map(({ name, bytes }) => {
    const known = jarKeys.get(bytes)?.get(stamp.id);
    const key = known ?? `${stamp.id}/${name}`;
    if (!known) {
      writes.push(inDatabase("jars", (table) => table.put(bytes, key)).then(() => noteJar(bytes, stamp.id, key)));
    }
    return { name, key };
  });
  const stored: Stored = { version: formatVersion, ...stamp, ...project, libraries };
  try {
    localStorage.setItem(prefix + stamp.id, JSON.stringify(stored));
  } catch {
    writes.push(inDatabase("projects", (table) => table.put(stored, stamp.id)));
  }
  await Promise.all(writes);
}

export async function deleteProject(id: string): Promise<void> {
  localStorage.removeItem(prefix + id);
  await inDatabase("projects", (table) => table.delete(id));
  await inDatabase("jars", (table) => table.delete(IDBKeyRange.bound(`${id}/`, `${id}0`)));
}
