import { button, byId, create } from "../common/dom.ts";
import { reporting } from "../common/notice.ts";
import { listExamples } from "./examples.ts";
import { shareFragment } from "./share.ts";
import { listProjects } from "./store.ts";
import type { Workspace } from "./workspace.ts";

function section(title: string, links: [hash: string, name: string, detail?: string][]): HTMLElement {
  const items = links.map(([hash, name, detail]) =>
    create(
      "li",
      {},
      create(
        "a",
        { href: hash, ariaCurrent: hash === location.hash ? "page" : null },
        name,
        detail && create("small", {}, detail),
      ),
    ),
  );
  return create("section", {}, create("h3", {}, title), create("ul", {}, ...items));
}

async function showProjects(): Promise<void> {
  const [examples, saved] = await Promise.all([listExamples(), listProjects()]);
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const groups = [...new Set(examples.map(({ group }) => group))].map((group) =>
    section(
      group,
      examples.filter((example) => example.group === group).map(({ id, name }) => [`#example=${id}`, name]),
    ),
  );
  const own = section(
    "Saved in this browser",
    saved.map(({ id, name, savedAt }) => [`#project=${id}`, name, when.format(savedAt)]),
  );
  byId("project-list").replaceChildren(...(saved.length > 0 ? [own] : []), ...groups);
  byId<HTMLDialogElement>("projects").showModal();
}

function copyable(label: string, value: string): HTMLElement {
  const field = create("input", { value, readOnly: true, onfocus: () => field.select() });
  const copy = button(
    "",
    async () => {
      field.select();
      await navigator.clipboard?.writeText(value).then(
        () => copy.replaceChildren("Copied"),
        () => {},
      );
    },
    "Copy",
  );
  return create("div", "copyable", create("label", {}, label, field), copy);
}

async function showShare(workspace: Workspace): Promise<void> {
  const link = `${location.origin}${location.pathname}#${await shareFragment(workspace.project)}`;
  const frame = `<iframe src="${link}" width="100%" height="600" title="Java playground"></iframe>`;
  byId("share-fields").replaceChildren(copyable("Link", link), copyable("To embed it in a page", frame));
  byId<HTMLDialogElement>("sharing").showModal();
}

/** The controls for the project as a whole. */
export function connectProjectMenu(workspace: Workspace): void {
  byId("open-project").onclick = reporting(showProjects);
  byId("share").onclick = reporting(() => showShare(workspace));
  byId("delete-project").onclick = reporting(
    () => confirm(`Delete "${workspace.project.name}" from this browser?`) && workspace.delete(),
  );
  const [name, args] = ["project-name", "args"].map((id) => byId<HTMLInputElement>(id));
  name.oninput = () => workspace.change({ name: name.value || "Untitled" });
  args.oninput = () => workspace.change({ args: args.value });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclick = ({ target }) => {
      if (target === dialog || (target as Element).closest("a")) dialog.close();
    };
  }
  byId("more-menu").onclick = () => byId("more-menu").hidePopover();
}
