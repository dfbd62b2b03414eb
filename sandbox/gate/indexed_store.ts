// Persistent files in a browser. The format's version is the database's: version 1 has one object store, "files",
// whose keys are [code base, path] and whose values are StoredEntry objects.

import type { FileStore, StoredEntry } from "./persistent_volume.ts";

const databaseName = "rebrew-files";
const formatVersion = 1;
const storeName = "files";

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Reads all the files of a code base. Rejects, leaving them as they are, if a later Rebrew has written them. */
export async function openIndexedStore(codeBase: string, warn: (line: string) => void): Promise<FileStore> {
  const opening = indexedDB.open(databaseName, formatVersion);
  opening.onupgradeneeded = () => opening.result.createObjectStore(storeName);
  const database = await resultOf(opening).catch((error: DOMException) => {
    const cause = error.name === "VersionError" ? "a later version of Rebrew has stored them" : error.message;
    throw new Error(`Could not open the persistent files of ${codeBase}: ${cause}`);
  });
  // An array sorts after every string.
  const range = IDBKeyRange.bound([codeBase], [codeBase, []]);
  const files = database.transaction(storeName).objectStore(storeName);
  const [keys, values] = await Promise.all([resultOf(files.getAllKeys(range)), resultOf(files.getAll(range))]);
  const entries = new Map<string, StoredEntry>(keys.map((key, index) => [(key as string[])[1], values[index]]));
  return new IndexedStore(database, codeBase, entries, warn);
}

/** One transaction runs at a time and later changes merge, so a program that saves in a loop builds up no queue. */
class IndexedStore implements FileStore {
  readonly entries: ReadonlyMap<string, StoredEntry>;
  isBroken = false;
  readonly #database: IDBDatabase;
  readonly #codeBase: string;
  readonly #warn: (line: string) => void;
  readonly #waiting = new Map<string, StoredEntry | undefined>();
  #isWriting = false;

  constructor(database: IDBDatabase, codeBase: string, entries: FileStore["entries"], warn: (line: string) => void) {
    this.entries = entries;
    this.#database = database;
    this.#codeBase = codeBase;
    this.#warn = warn;
    database.onversionchange = () => {
      this.#fail("the browser or another tab has removed or upgraded them");
      database.close();
    };
  }

  save(changes: ReadonlyMap<string, StoredEntry | undefined>): void {
    for (const [path, entry] of changes) {
      this.#waiting.set(path, entry);
    }
    if (!this.#isWriting) {
      this.#isWriting = true;
      // All that one slice of the VM saves goes into one transaction.
      queueMicrotask(() => this.#write());
    }
  }

  #write(): void {
    this.#isWriting = this.#waiting.size > 0 && !this.isBroken;
    if (this.#isWriting) {
      const transaction = this.#database.transaction(storeName, "readwrite");
      const files = transaction.objectStore(storeName);
      for (const [path, entry] of this.#waiting) {
        const key = [this.#codeBase, path];
        void (entry ? files.put(entry, key) : files.delete(key));
      }
      transaction.oncomplete = () => this.#write();
      transaction.onabort = () => {
        this.#fail(transaction.error?.name ?? "the browser refused");
        this.#write();
      };
      transaction.commit();
    }
    this.#waiting.clear();
  }

  #fail(cause: string): void {
    this.isBroken = true;
    this.#warn(`The persistent files of ${this.#codeBase} can no longer be stored: ${cause}`);
  }
}
