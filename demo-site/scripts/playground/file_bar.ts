import { button, byId, create } from "../common/dom.ts";
import { notify, reporting } from "../common/notice.ts";
import { followArrowKeys } from "../common/tabs.ts";
import type { Editor } from "./editor.ts";
import { importFiles } from "./imports.ts";
import { baseName, checkFileName, type Project } from "./project.ts";
import type { Workspace } from "./workspace.ts";

function firstText(name: string): string {
  const [, folder, stem, extension] = /^(?:(.*)\/)?([^/]*)\.(java|j)$/.exec(name) ?? [];
  if (extension === "j") {
    return `.class public ${name.slice(0, -2)}\n.super java/lang/Object\n\n`;
  }
  return extension
    ? `${folder ? `package ${folder.replaceAll("/", ".")};\n\n` : ""}public class ${stem} {\n    \n}\n`
    : "";
}

/** The tabs of the project's files and jars, and the ways to add, rename and remove them. */
export class FileBar {
  readonly #workspace: Workspace;
  readonly #editor: Editor;
  readonly #onChange: () => void;
  #drawn = "";

  constructor(workspace: Workspace, editor: Editor, onChange: () => void) {
    this.#workspace = workspace;
    this.#editor = editor;
    this.#onChange = onChange;
    followArrowKeys(byId("files"));
    byId("new-file").onclick = reporting(() => this.#add());
    byId("rename-file").onclick = reporting(() => this.rename(editor.file, prompt("Rename the file to", editor.file)));
    byId("delete-file").onclick = reporting(() => this.#remove(editor.file));

    const picker = byId<HTMLInputElement>("file-picker");
    const take = reporting((files: File[]) => this.#import(files));
    byId("add-files").onclick = () => picker.click();
    picker.onchange = () => {
      void take([...(picker.files ?? [])]);
      picker.value = "";
    };
    const onFiles = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") void take([...event.dataTransfer.files]);
    };
    addEventListener("dragover", onFiles, true);
    addEventListener("drop", onFiles, true);
  }

  draw(faultyFiles: readonly string[]): void {
    const { files, libraries } = this.#workspace.project;
    const summary = JSON.stringify([[...files, ...libraries].map(({ name }) => name), this.#editor.file, faultyFiles]);
    if (summary === this.#drawn) return;
    this.#drawn = summary;
    const tabs = files.map(({ name }) => {
      const isOpen = name === this.#editor.file;
      const tab = button(faultyFiles.includes(name) ? "faulty" : "", () => this.#editor.open(name), baseName(name));
      return Object.assign(tab, { role: "tab", title: name, ariaSelected: String(isOpen), tabIndex: isOpen ? 0 : -1 });
    });
    const jars = libraries.map(({ name }) => {
      const remove = button("quiet", () => this.#remove(name), "×");
      return create("span", "jar", name, Object.assign(remove, { ariaLabel: `Remove ${name}` }));
    });
    byId("files").replaceChildren(...tabs);
    byId("jars").replaceChildren(...jars);
  }

  rename(file: string, given: string | null): void {
    const name = given?.trim();
    if (!name || name === file) return;
    const { files } = this.#workspace.project;
    checkFileName(
      name,
      files.filter((other) => other.name !== file),
    );
    this.#change({ files: files.map((other) => (other.name === file ? { ...other, name } : other)) }, name);
  }

  #change(changes: Partial<Project>, toOpen?: string): void {
    this.#workspace.change(changes);
    this.#editor.setFiles(this.#workspace.project.files, true);
    this.#editor.open(toOpen ?? this.#editor.file);
    this.#onChange();
  }

  #add(): void {
    const given = prompt("Name the new file: Helper.java, Adder.j or data.txt")?.trim();
    if (!given) return;
    const name = baseName(given).includes(".") ? given : `${given}.java`;
    const { files } = this.#workspace.project;
    checkFileName(name, files);
    this.#change({ files: [...files, { name, text: firstText(name) }] }, name);
  }

  #remove(name: string): void {
    const { files, libraries } = this.#workspace.project;
    if (files.length === 1 && files[0].name === name) {
      throw new Error("A project needs at least one file.");
    }
    if (confirm(`Remove ${name} from the project?`)) {
      const isOther = (file: { name: string }) => file.name !== name;
      this.#change({ files: files.filter(isOther), libraries: libraries.filter(isOther) });
    }
  }

  async #import(chosen: File[]): Promise<void> {
    const { project, isNew, refusals } = await importFiles(this.#workspace.project, chosen);
    const isLonger = project.files.length > this.#workspace.project.files.length;
    if (isNew) {
      this.#workspace.openDraft(project);
    }
    this.#change(project, isLonger && !isNew ? project.files.at(-1)?.name : undefined);
    if (refusals.length > 0) {
      notify(refusals.slice(0, 3).join(" ") + (refusals.length > 3 ? ` And ${refusals.length - 3} more.` : ""));
    }
  }
}
