// java.awt.FileDialog: the browser's own picker for opening, and a name and then a download for saving.
import { totalOf } from "../../sandbox/gate/parts.ts";
import { create } from "./dom.ts";
import { badge, floatOverPage } from "./floating_window.ts";
import type { Handlers, Send } from "./protocol.ts";

/** The default quota of a VM's files. */
const mostMegabytes = 64;
/** Long enough for the browser to have begun the download. */
const downloadLifeMs = 60_000;

export class FilePickers {
  readonly #send: Send;
  readonly #open = new Map<number, HTMLElement>();
  #hasPicked = false;
  /** The saves that the visitor has agreed to. Any further download needs a click or a key. */
  #agreedSaves = 0;

  constructor(send: Send) {
    this.#send = send;
  }

  readonly handlers = {
    pickFile: (id, saves, multiple, title, name) => {
      if (this.#open.size > 0) return this.#send("picked", id);
      const form = saves ? this.#saveForm(id, name) : this.#openForm(id, multiple !== 0);
      const cancel = Object.assign(create("button", "", "Cancel"), { type: "button" });
      const heading = title || (saves ? "Save" : "Open");
      const dialog = create("dialog", "picker", create("header", "", badge(), heading), form);
      dialog.ariaLabel = heading;
      form.append(cancel);
      cancel.addEventListener("click", () => this.#answer(id));
      dialog.addEventListener("cancel", (event) => event.target === dialog && this.#answer(id));
      this.#open.set(id, floatOverPage(dialog));
      dialog.showModal();
      if (!saves && navigator.userActivation.isActive) form.querySelector("input")?.click();
    },
    download: (name, contents) => {
      if (this.#agreedSaves === 0 && !(this.#hasPicked && navigator.userActivation.isActive)) return;
      this.#agreedSaves = Math.max(0, this.#agreedSaves - 1);
      const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
      Object.assign(create("a", ""), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), downloadLifeMs);
    },
  } satisfies Partial<Handlers>;

  #saveForm(id: number, name: string): HTMLFormElement {
    const input = Object.assign(create("input", ""), { value: name, required: true, ariaLabel: "File name" });
    const form = create("form", "", input, create("button", "", "Save"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#agreedSaves++;
      this.#answer(id, input.value, new Uint8Array());
    });
    return form;
  }

  #openForm(id: number, multiple: boolean): HTMLFormElement {
    const input = Object.assign(create("input", ""), { type: "file", multiple, ariaLabel: "File" });
    input.addEventListener("change", async () => {
      const files = [...(input.files ?? [])];
      try {
        if (totalOf(files, (file) => file.size) > mostMegabytes << 20) {
          throw new Error(`An applet can take at most ${mostMegabytes} MB.`);
        }
        const read = files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]);
        this.#answer(id, ...(await Promise.all(read)).flat());
      } catch (error) {
        input.setCustomValidity((error as Error).message);
        input.reportValidity();
      }
    });
    return create("form", "", input);
  }

  #answer(id: number, ...files: (string | Uint8Array)[]): void {
    if (!this.#open.has(id)) return;
    this.#hasPicked ||= files.length > 0;
    this.hide(id);
    this.#send("picked", id, ...files);
  }

  hide(id: number): void {
    const host = this.#open.get(id);
    // Closing gives the focus back to where it was.
    host?.shadowRoot?.querySelector("dialog")?.close();
    host?.remove();
    this.#open.delete(id);
  }

  close(): void {
    for (const id of this.#open.keys()) this.hide(id);
  }
}
