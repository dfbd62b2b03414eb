// demo-site/scripts holds the site's own code. It reaches Java only through the module "rebrew" and its element.

type Child = Node | string | false | undefined;

/** Text is only ever added as text. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: string | Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export const button = (className: string, onclick: () => unknown, ...children: Child[]) =>
  create("button", { type: "button", className, onclick }, ...children);

export const byId = <Type extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as Type;

export function saveFile(name: string, contents: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type: "application/octet-stream" }));
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Gives a function that has `task` run soon, once however often it is called meanwhile. */
export function batched(task: () => void, delayMs: number): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      task();
    }, delayMs);
  };
}

/** Scrolls only `pane`, where `scrollIntoView` would move the page too. */
export function reveal(pane: HTMLElement, element: Element): void {
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  const margin = 40;
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    pane.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}

export const count = (number: number, noun: string, plural = `${noun}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;

export const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MB`;

export const duration = (ms: number) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
