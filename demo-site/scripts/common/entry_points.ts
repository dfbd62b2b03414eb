import type { ClassListing } from "rebrew";

export interface EntryPoint {
  readonly name: string;
  readonly isApplet: boolean;
  readonly sourceFile: string;
}

const publicAndStatic = 0x0009;
const abstract = 0x0400;
const appletClasses = ["java.applet.Applet", "javax.swing.JApplet"];

export const mainDescriptor = "([Ljava/lang/String;)V";

/** The classes that can be run: those with a main method, and applets that no other one extends. */
export function entryPointsOf(listings: readonly ClassListing[]): EntryPoint[] {
  const superNames = new Map(listings.map(({ name, superName }) => [name, superName]));
  const extended = new Set(superNames.values());
  const extendsApplet = (name: string | undefined, depth = 0): boolean =>
    name !== undefined &&
    depth < 100 &&
    (appletClasses.includes(name) || extendsApplet(superNames.get(name), depth + 1));
  return listings.flatMap(({ name, flags, methods, sourceFile }) => {
    const hasMain = methods.some(
      (method) =>
        method.name === "main" &&
        method.descriptor === mainDescriptor &&
        (method.flags & publicAndStatic) === publicAndStatic,
    );
    const isApplet = !hasMain && !(flags & abstract) && !extended.has(name) && extendsApplet(name);
    return hasMain || isApplet ? { name, isApplet, sourceFile } : [];
  });
}
