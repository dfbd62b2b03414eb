import type { Diagnostic } from "rebrew";
import { button, byId, create } from "../common/dom.ts";

export interface ProblemActions {
  goTo(file: string, line: number, column: number): void;
  rename(file: string, name: string): void;
}

/** Lists the compiler's diagnostics under the editor. */
export function showProblems(diagnostics: readonly Diagnostic[], actions: ProblemActions): void {
  const items = diagnostics.map(({ severity, file, line, column, message }) => {
    const place = line > 0 && button("link", () => actions.goTo(file, line, column), `${file}:${line}`);
    // What pasting a program from elsewhere always leads to.
    const wanted = /should be declared in a file named (\S+)/.exec(message)?.[1];
    const fix =
      wanted &&
      button(
        "",
        () =>
          actions.rename(
            file,
            file.replace(/[^/]*$/, () => wanted),
          ),
        `Rename to ${wanted}`,
      );
    return create("li", severity, place, create("span", {}, message), fix);
  });
  byId("problems").replaceChildren(...items);
}
