// Small conveniences over the DOM.

/** Text is only ever added as text. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** A constructed sheet, which a page's Content Security Policy allows where it forbids style elements. */
export function styleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** Runs a task once the parser has seen every tag's parameters. */
export function whenParsed(task: () => void): void {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", task, { once: true });
  else queueMicrotask(task);
}

/** Moves the focus from an element to the next or previous stop of the Tab key. */
export function focusNeighbour(from: HTMLElement, forward: boolean): void {
  const side = forward ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const stops = [...document.querySelectorAll<HTMLElement>("*")].filter(
    (element) =>
      (element.tabIndex >= 0 || element.localName === from.localName) && from.compareDocumentPosition(element) & side,
  );
  from.blur();
  for (const stop of forward ? stops : stops.reverse()) {
    stop.focus();
    if (document.activeElement === stop) return;
  }
}

/** Through a copy event, since navigator.clipboard is missing on the plain HTTP that many old sites have. */
export function copyText(text: string): void {
  const supply = (event: ClipboardEvent) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  addEventListener("copy", supply, { capture: true });
  document.execCommand("copy");
  removeEventListener("copy", supply, { capture: true });
}

export const legacyTags = "applet, object, embed";

export const attributesOf = (element: Element): [string, string][] =>
  [...element.attributes].map(({ name, value }) => [name, value]);

/** A tag that was never closed may hold another plug-in's object, whose parameters are its own. */
export const parametersOf = (element: Element): [string, string][] =>
  [...element.querySelectorAll("param[name]")]
    .filter((param) => param.parentElement?.closest(`${legacyTags}, rebrew-applet`) === element)
    .map((param) => [param.getAttribute("name") ?? "", param.getAttribute("value") ?? ""]);
