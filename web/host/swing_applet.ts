// Tells from an applet's own files that it will need Swing, whose chunks can then download while the VM starts.
import { readClassReferences } from "../../sandbox/gate/class_references.ts";
import { fflate } from "./compression.ts";

const largestClass = 1 << 20;
const mostSuperclasses = 4;

const superclassOf = (classFile?: Uint8Array) => classFile && readClassReferences(classFile)?.others[0];

/** @param file a class, or an archive that may hold the class of that internal name */
export function extendsSwingApplet(file: Uint8Array, className: string): boolean {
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
  let name = superclassOf(file) ?? superclassOf(inArchive(className));
  for (let depth = 1; depth < mostSuperclasses && name && !/^javax?\//.test(name); depth++) {
    name = superclassOf(inArchive(name));
  }
  return name === "javax/swing/JApplet";
}
