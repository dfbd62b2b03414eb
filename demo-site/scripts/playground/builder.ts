import { type ClassListing, type CompileResult, compile, type Diagnostic, disassemble } from "rebrew";
import { isSource, type Project } from "./project.ts";

export interface Build extends CompileResult {
  readonly project: Project;
  readonly listings: readonly ClassListing[];
}

/** Applets are deprecated, which is not news to anyone who writes one here. */
const isNews = ({ message }: Diagnostic) => !/^\[removal\] (J?Applet|AudioClip)/.test(message);

async function build(project: Project): Promise<Build> {
  const sources = new Map(project.files.filter(({ name }) => isSource(name)).map(({ name, text }) => [name, text]));
  const result = await compile(sources, { classpath: project.libraries.map(({ bytes }) => bytes) });
  // The VM may refuse the form of an assembled class, which a diagnostic has then said already.
  const listed = await Promise.allSettled(Object.values(result.classes).map(disassemble));
  return {
    ...result,
    diagnostics: result.diagnostics.filter(isNews),
    project,
    listings: listed.flatMap((listing) => (listing.status === "fulfilled" ? listing.value : [])),
  };
}

/** Compiles the project one version at a time, and skips the versions that were replaced while it was busy. */
export class Builder {
  readonly #current: () => Project;
  readonly #onBuilt: (build: Build) => void;
  #last: Build | undefined;
  #running: Promise<Build> | undefined;

  constructor(current: () => Project, onBuilt: (build: Build) => void) {
    this.#current = current;
    this.#onBuilt = onBuilt;
  }

  /** The last that has ended, which may be of an older version. */
  get last(): Build | undefined {
    return this.#last;
  }

  #isCurrent({ project }: Build): boolean {
    return project.files === this.#current().files && project.libraries === this.#current().libraries;
  }

  async latest(): Promise<Build> {
    while (!this.#last || !this.#isCurrent(this.#last)) {
      this.#running ??= build(this.#current())
        .then((result) => {
          if (this.#isCurrent(result)) {
            this.#last = result;
            this.#onBuilt(result);
          }
          return result;
        })
        .finally(() => {
          this.#running = undefined;
        });
      await this.#running;
    }
    return this.#last;
  }
}
