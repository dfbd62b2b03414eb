// Tells from an applet's own files which groups of classes it will need, so that they download while the VM starts.
import { readClassReferences } from "../../sandbox/gate/class_references.ts";
import { fflate } from "./compression.ts";

const largestClass = 1 << 20;
const mostSuperclasses = 4;

const needsDates = /^java\/(text\/\w*Format|util\/(\w*Calendar|TimeZone))$/;

/** Swing's own group, and those that it goes on to need, which would each cost another round trip. */
export const swingGroups = ["swing", "common", "dates"];

const referencesOf = (classFile?: Uint8Array) => classFile && readClassReferences(classFile)?.others;

/** @param file a class, or an archive that may hold the class of that internal name */
export function foreseeGroups(file: Uint8Array, className: string): string[] {
  const inArchive = (name: string) => {
    const path = `${name}.class`;
    try {
      return fflate().unzipSync(file, { filter: (entry) => entry.name === path && entry.originalSize < largestClass })[
        path
      ];
    } catch {
      // The VM reports what is wrong with it.
      return undefined;
    }
  };
  const references = referencesOf(file) ?? referencesOf(inArchive(className)) ?? [];
  let name: string | undefined = references[0];
  for (let depth = 1; depth < mostSuperclasses && name && !/^javax?\//.test(name); depth++) {
    name = referencesOf(inArchive(name))?.[0];
  }
  if (name === "javax/swing/JApplet") return swingGroups;
  return references.some((other) => needsDates.test(other)) ? ["dates", "common"] : [];
}
