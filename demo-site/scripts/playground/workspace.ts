import { messageOf } from "../common/dom.ts";
import { notify, reporting } from "../common/notice.ts";
import { downloadSources } from "./downloads.ts";
import { loadExample } from "./examples.ts";
import type { Project } from "./project.ts";
import { readShared } from "./share.ts";
import { deleteProject, isSuperseded, listProjects, loadProject, newId, type Stamp, saveProject } from "./store.ts";

export type SaveState = "draft" | "saving" | "saved" | "unsaved";

export interface WorkspaceListener {
  /** The whole project was replaced: by another, or by its newer version from another tab. */
  opened(isSameProject: boolean): void;
  saveStateChanged(state: SaveState): void;
}

const firstExample = "hello";

/**
 * The open project, which the address's fragment names. An example or a shared one is a draft until it is changed, and
 * is then saved as a new project, so opening one overwrites nothing.
 */
export class Workspace {
  project: Project = { name: "", files: [], libraries: [], args: "" };
  readonly #listener: WorkspaceListener;
  readonly #otherTabs = new BroadcastChannel("rebrew-playground");
  #stamp: Stamp | undefined;
  #state: SaveState = "draft";

  constructor(listener: WorkspaceListener) {
    this.#listener = listener;
    addEventListener(
      "hashchange",
      reporting(() => this.openAddress()),
    );
    addEventListener("beforeunload", (event) => ["saving", "unsaved"].includes(this.#state) && event.preventDefault());
    this.#otherTabs.onmessage = reporting(({ data }: MessageEvent<Stamp>) => this.#follow(data));
    // In Firefox, another tab's message can arrive before what it has put in localStorage.
    addEventListener(
      "storage",
      reporting(() => this.#followStorage()),
    );
  }

  get id(): string | undefined {
    return this.#stamp?.id;
  }

  async openAddress(): Promise<void> {
    const address = location.hash;
    const [, kind, value] = /^#(share|example|project)=(.*)/.exec(address) ?? [];
    if (this.#state === "unsaved" && !confirm("Your last changes could not be saved. Leave them?")) {
      history.replaceState(null, "", `#project=${this.id}`);
      return;
    }
    const [latest] = kind || window.parent !== window ? [] : await listProjects();
    try {
      if (kind === "project" || latest) {
        await this.#openSaved(value ?? latest.id);
      } else {
        this.openDraft(kind === "share" ? await readShared(value) : await loadExample(value ?? firstExample));
      }
    } catch (error) {
      notify(messageOf(error));
      if (this.project.files.length === 0) {
        this.openDraft(await loadExample(firstExample));
      }
    }
  }

  openDraft(project: Project): void {
    this.project = project;
    this.#stamp = undefined;
    this.#enter("draft");
    this.#listener.opened(false);
  }

  change(changes: Partial<Project>): void {
    this.project = { ...this.project, ...changes };
    if (this.#stamp && isSuperseded(this.#stamp)) {
      this.#stamp = undefined;
      this.project = { ...this.project, name: `${this.project.name} (copy)` };
      notify(`Another tab changed this project at the same time, so this one is now "${this.project.name}".`);
    }
    const stamp = { id: this.id ?? newId(), savedAt: Math.max(Date.now(), (this.#stamp?.savedAt ?? 0) + 1) };
    if (!this.#stamp) {
      history.replaceState(null, "", `#project=${stamp.id}`);
    }
    this.#stamp = stamp;
    if (this.#state !== "unsaved") this.#enter("saving");
    saveProject(this.project, stamp).then(
      () => {
        this.#otherTabs.postMessage(stamp);
        return this.#stamp === stamp && this.#enter("saved");
      },
      () => {
        this.#enter("unsaved");
        const action = { label: "Download the sources", act: () => downloadSources(this.project) };
        notify("Your changes are not saved: this browser's storage is full or switched off.", action);
      },
    );
  }

  async delete(): Promise<void> {
    await deleteProject(this.id ?? "");
    this.#state = "draft";
    history.replaceState(null, "", "#");
    await this.openAddress();
  }

  async #openSaved(id: string): Promise<void> {
    const before = this.#stamp;
    const { project, stamp, lost } = await loadProject(id);
    // The visitor typed while this was loading.
    if (before !== this.#stamp) return;
    if (this.#state === "saved" && before?.id === id && before.savedAt === stamp.savedAt) return;
    this.project = project;
    this.#stamp = stamp;
    history.replaceState(null, "", `#project=${id}`);
    this.#enter("saved");
    this.#listener.opened(before?.id === id);
    if (lost.length > 0) {
      notify(`This browser no longer has ${lost.join(", ")}. Add it to the project again.`);
    }
  }

  async #follow({ id, savedAt }: Stamp): Promise<void> {
    if (this.#state === "saved" && id === this.id && savedAt > (this.#stamp?.savedAt ?? 0)) {
      await this.#openSaved(id);
    }
  }

  async #followStorage(): Promise<void> {
    if (this.#state === "saved" && this.#stamp && isSuperseded(this.#stamp)) {
      await this.#openSaved(this.#stamp.id);
    }
  }

  #enter(state: SaveState): void {
    this.#state = state;
    this.#listener.saveStateChanged(state);
  }
}
