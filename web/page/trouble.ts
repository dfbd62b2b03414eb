// Tells the visitor what is wrong with an applet that runs all the same: in words over a blank box, and behind a small
// sign over one that shows something.
import { create } from "./dom.ts";

const serverCode = /<\?(php|=)|<%/i;

/** Some browsers make a comment of `<?php ... ?>`, and others a processing instruction. */
function sourceOf({ nodeType, nodeName, nodeValue }: Node): string {
  if (nodeType === Node.PROCESSING_INSTRUCTION_NODE) return `<?${nodeName} ${nodeValue}?>`;
  return nodeType === Node.COMMENT_NODE && nodeValue?.startsWith("?") ? `<${nodeValue}>` : "";
}

/** A page that has moved to a static host may still hold the PHP or JSP that used to write its parameters. */
export function unrunServerCode(tag: Element, parameters: Map<string, string>): string | undefined {
  const pieces = [...tag.childNodes].map(sourceOf);
  const found = [...pieces, ...parameters.values()].find((piece) => serverCode.test(piece));
  return found && `Its tag holds code that the server should have run: ${found.slice(0, 100)}`;
}

export class Trouble {
  readonly #text = create("p", "");
  readonly element = create("div", "trouble", create("span", "sign", "!"), this.#text);

  constructor() {
    this.element.role = "status";
    this.clear();
  }

  /** The first is kept, as later ones tend to follow from it. One that is not grave shows only over a blank box. */
  show(text: string, isGrave: boolean): void {
    const { classList, hidden } = this.element;
    if (!hidden && (classList.contains("grave") || !isGrave)) return;
    this.element.hidden = false;
    classList.toggle("grave", isGrave);
    this.#text.textContent = text;
  }

  clear(): void {
    this.element.hidden = true;
    this.#text.textContent = "";
  }
}
