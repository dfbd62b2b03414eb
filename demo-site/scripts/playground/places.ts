// From what the VM says to places in the project's files.
import type { ClassListing } from "rebrew";
import type { Linker } from "../common/console_view.ts";
import { button } from "../common/dom.ts";
import type { Build } from "./builder.ts";
import { baseName, type Project } from "./project.ts";

/** A class file knows only the last part of its source's name, so its package decides between files that share that. */
export function fileOf({ files }: Project, className: string, sourceFile: string): string | undefined {
  const path = [...className.split(".").slice(0, -1), sourceFile].join("/");
  const names = files.map(({ name }) => name).filter((name) => baseName(name) === sourceFile);
  return names.find((name) => name === path) ?? names.find((name) => name.endsWith(`/${path}`)) ?? names[0];
}

export const classesOfFile = (build: Build | undefined, file: string): ClassListing[] =>
  build?.listings.filter(({ name, sourceFile }) => fileOf(build.project, name, sourceFile) === file) ?? [];

/** Links the frames of stack traces, and the instruction that a VerifyError names. */
export function traceLinker(lastBuild: () => Build | undefined, goTo: (file: string, line: number) => void): Linker {
  return {
    pattern: /((?<=^\s*at )\S+\([^()\n]+:\d+\)|(?<=^ {4})\S+ @\d+(?=: ))/m,
    link(text) {
      const build = lastBuild();
      const [, owner, member, offset] = /^(.+)\.([^.]+\(.*) @(\d+)$/.exec(text) ?? [];
      const [, className = owner?.replaceAll("/", "."), traceLine] =
        /^(?:.*\/)?(.+)\.[^.]+\(.*:(\d+)\)$/.exec(text) ?? [];
      const listing = build?.listings.find(({ name }) => name === className);
      const method = listing?.methods.find(({ name, descriptor }) => name + descriptor === member);
      const line = Number(traceLine ?? method?.instructions.find((other) => other.offset === Number(offset))?.line);
      const file = build && listing && fileOf(build.project, listing.name, listing.sourceFile);
      return file && line > 0 ? button("link", () => goTo(file, line), text) : undefined;
    },
  };
}
