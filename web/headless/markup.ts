// Finds the applets in a page's text, where there is no browser to parse it.
import { decodeHTMLAttribute } from "entities/decode";
import { decodeText } from "../host/decode_text.ts";
import { appletAttributes, asksForJava } from "../page/legacy_forms.ts";

export type Pairs = [name: string, value: string][];

export interface AppletMarkup {
  attributes: Pairs;
  parameters: Pairs;
}

export interface PageMarkup {
  applets: AppletMarkup[];
  /** The address in its `<base>` tag. */
  base?: string;
  /** The addresses of its frames. */
  frames: string[];
}

interface Tag {
  name: string;
  isEnd: boolean;
  attributes: Map<string, string>;
}

const textElements = ["script", "style", "textarea", "title", "xmp"];

/** By its byte order mark or its `<meta>` tag; otherwise UTF-8 if it has sequences of that, and else Windows'. */
export function encodingOf(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 1024));
  const marked = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be", "\xef\xbb": "utf-8" }[start.slice(0, 2)];
  const named = marked ?? /<meta[^>]*charset\s*=\s*["']?(?!utf-16)([\w-]+)/i.exec(start)?.[1];
  try {
    if (named) return new TextDecoder(named).encoding;
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).length < bytes.length ? "utf-8" : "windows-1252";
  } catch {
    return "windows-1252";
  }
}

export const decodePage = (bytes: Uint8Array) => decodeText(bytes, encodingOf(bytes));

function* tagsOf(text: string): Generator<Tag> {
  const opening = /<!--|<(\/?)([a-z][^\s/>]*)/gi;
  const attribute = /[\s/]*(?:>|$|([^\s/>][^\s/>=]*)(?:\s*=\s*(?:"([^"]*)"?|'([^']*)'?|([^\s>]*)))?)/y;
  const skipPast = (end: RegExp, from: number) => {
    end.lastIndex = from;
    opening.lastIndex = end.test(text) ? end.lastIndex : text.length;
  };
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    if (match[2] === undefined) {
      skipPast(/--!?>/g, match.index + 2);
      continue;
    }
    const tag: Tag = { name: match[2].toLowerCase(), isEnd: match[1] === "/", attributes: new Map() };
    attribute.lastIndex = opening.lastIndex;
    for (let found = attribute.exec(text); found?.[1]; found = attribute.exec(text)) {
      const name = found[1].toLowerCase();
      if (!tag.attributes.has(name))
        tag.attributes.set(name, decodeHTMLAttribute(found[2] ?? found[3] ?? found[4] ?? ""));
    }
    opening.lastIndex = attribute.lastIndex;
    if (!tag.isEnd && textElements.includes(tag.name)) skipPast(new RegExp(`</${tag.name}`, "gi"), opening.lastIndex);
    yield tag;
  }
}

/** A tag and those nested in it, which describe the same applet to other browsers. */
class Nest {
  readonly variants: Tag[] = [];
  readonly parameters: Pairs = [];
  depth = 0;

  toApplet(): AppletMarkup[] {
    const variants = this.variants.filter(
      ({ name, attributes }) => name === "rebrew-applet" || asksForJava(name, attributes, this.parameters),
    );
    const merged = new Map<string, string>();
    for (const [name, value] of variants.flatMap(({ attributes }) => [...appletAttributes(attributes)])) {
      if (!merged.has(name)) merged.set(name, value);
    }
    return variants.length > 0 ? [{ attributes: [...merged], parameters: this.parameters }] : [];
  }
}

/** Scripts are not run, so a tag that one writes is not found. */
export function readMarkup(text: string): PageMarkup {
  const nests: Nest[] = [];
  const frames: string[] = [];
  let base: string | undefined;
  for (const tag of tagsOf(text.replace(/\r\n?/g, "\n"))) {
    const { name, isEnd, attributes } = tag;
    const last = nests.at(-1);
    const open = last?.depth ? last : undefined;
    if (isEnd) {
      if (open && /^(object|(rebrew-)?applet)$/.test(name)) open.depth--;
    } else if (/^(object|embed|(rebrew-)?applet)$/.test(name)) {
      // An applet inside an applet follows one that was left unclosed.
      const nest = open && !(name.endsWith("applet") && open.variants.at(-1)?.name === name) ? open : new Nest();
      if (nest !== open) nests.push(nest);
      nest.variants.push(tag);
      nest.depth += name === "embed" ? 0 : 1;
    } else if (name === "param" && attributes.has("name")) {
      open?.parameters.push([attributes.get("name") ?? "", attributes.get("value") ?? ""]);
    } else if (name === "base") {
      base ??= attributes.get("href");
    } else if (/^i?frame$/.test(name) && attributes.has("src")) {
      frames.push(attributes.get("src") ?? "");
    }
  }
  return { applets: nests.flatMap((nest) => nest.toApplet()), base, frames };
}
