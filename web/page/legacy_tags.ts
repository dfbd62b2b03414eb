// Puts a <rebrew-applet> in the place of each <applet>, and of each <object> or <embed> that asks for Java.
import { attributesOf, legacyTags, parametersOf, whenParsed } from "./dom.ts";
import { appletAttributes, asksForJava } from "./legacy_forms.ts";
import { holdLoadEvent } from "./load_event.ts";

/** The plug-in's tags had these as properties. On today's unknown <applet>, a script's assignment is only an expando. */
const reflected = ["code", "codeBase", "archive", "name", "width", "height", "align", "alt", "mayScript"];

const replacements = new WeakMap<Node, Element>();

const isJava = (tag: Element) => asksForJava(tag.localName, attributesOf(tag), parametersOf(tag));

/** The parser leaves a tag open for as long as nothing has come after it. */
function hasFollower(tag: Element, within: string): boolean {
  for (let node: Element | null = tag; node && !node.matches(within); node = node.parentElement) {
    if (node.nextSibling) return true;
  }
  return false;
}

const isContent = (node: Node) =>
  node instanceof Element ? node.localName !== "param" : node instanceof Text && node.data.trim() !== "";

/** Gives the page back what an unclosed tag swallowed, which is all but its own parameters. */
function releaseContent(tag: Element): void {
  tag.after(...[...tag.childNodes].filter((node) => !(node instanceof Element) || node.localName !== "param"));
}

let source: Promise<string> | undefined;

/**
 * A tag that ends its cell or the body looks the same whether it was closed, and holds text for browsers without Java,
 * or was not, and holds the rest of the page. Only the source tells, and it is in the browser's cache.
 */
async function releaseIfUnclosed(element: Element, tagName: string, ordinal: number): Promise<void> {
  const release = holdLoadEvent();
  source ??= fetch(location.href, { cache: "force-cache" })
    .then((response) => response.text())
    .then((text) => text.replace(/\0|<!--.*?-->|<script\b.*?<\/script/gis, ""))
    .catch(() => "");
  const rest = (await source).split(new RegExp(`<${tagName}\\b`, "i")).slice(ordinal + 1);
  const searched = tagName === "applet" ? (rest[0] ?? "") : rest.join("");
  if (!searched.toLowerCase().includes(`</${tagName}`)) releaseContent(element);
  release();
}

/** How many tags of each name the parser has given so far, not counting those that scripts wrote. */
const ordinals = new Map<string, number>();
const writtenByScripts = new WeakSet<Element>();

const codeOf = (tag: Element) => {
  const settings = new Map([...parametersOf(tag), ...appletAttributes(attributesOf(tag))]);
  const [, code = ""] = [...settings].find(([name]) => /^(java_)?code$/i.test(name)) ?? [];
  return code.replace(/\.class$/i, "").replaceAll("/", ".");
};

/** Tags nested in one describe the same applet to other browsers, unless they show that it was never closed. */
function holdsAnotherApplet(tag: Element, nested: Element[]): boolean {
  const differs = (other: Element) => codeOf(tag) !== "" && codeOf(other) !== "" && codeOf(other) !== codeOf(tag);
  return nested.some((other) => differs(other) || (tag.localName === "applet" && other.localName === "applet"));
}

function replace(tag: Element, isFromParser: boolean): void {
  const javaTagsIn = () => [...tag.querySelectorAll(legacyTags)].filter(isJava);
  if (holdsAnotherApplet(tag, javaTagsIn())) releaseContent(tag);
  const variants = [tag, ...javaTagsIn()];
  const element = document.createElement("rebrew-applet");
  for (const variant of variants) copyAttributes(variant, element);
  element.setAttribute("legacy", [...new Set(variants.map((variant) => variant.localName))].join(" "));

  const ordinal = ordinals.get(tag.localName) ?? 0;
  for (const { localName } of writtenByScripts.has(tag) ? [] : variants) {
    ordinals.set(localName, (ordinals.get(localName) ?? 0) + 1);
  }
  const mayBeUnclosed = isFromParser && !hasFollower(tag, "body, td, th");
  // What is not a parameter stays in the element, unseen, since scripts may still look for a form or an image there.
  for (const variant of variants.slice(1)) variant.replaceWith(...variant.childNodes);
  element.append(...tag.childNodes);
  tag.replaceWith(element);
  if (mayBeUnclosed && [...element.childNodes].some(isContent)) void releaseIfUnclosed(element, tag.localName, ordinal);
  forward(tag, element);
}

function copyAttributes(tag: Element, element: Element): void {
  const expandos = reflected.filter((name) => Object.hasOwn(tag, name));
  const pairs = expandos.map((name): [string, string] => [name, String(Reflect.get(tag, name))]);
  for (const [name, value] of appletAttributes([...attributesOf(tag), ...pairs])) {
    if (element.hasAttribute(name)) continue;
    // The parser allows names that setAttribute would refuse.
    const original = tag.getAttributeNode(name);
    if (original?.value.trim() === value) element.setAttributeNode(original.cloneNode() as Attr);
    else element.setAttribute(name, value);
  }
}

/** A script that made or found a tag may keep it, to call the applet or to remove it. */
function forward(tag: Element, element: Element): void {
  replacements.set(tag, element);
  const parent = element.parentNode as Node;
  parent.removeChild = removeReplaced;
  const standIn = new Proxy(Object.create(Object.getPrototypeOf(tag)), {
    get(_target, name) {
      const value = Reflect.get(element, name);
      return typeof value === "function" && name !== "constructor" ? value.bind(element) : value;
    },
    set: (_target, name, value) => Reflect.set(element, name, value),
  });
  Object.setPrototypeOf(tag, standIn);
}

function removeReplaced<T extends Node>(this: Node, child: T): T {
  Node.prototype.removeChild.call(this, replacements.get(child) ?? child);
  return child;
}

function replaceWithin(root: Element, isFromParser: boolean): void {
  for (const tag of [...(root.matches(legacyTags) ? [root] : []), ...root.querySelectorAll(legacyTags)]) {
    const earlier = replacements.get(tag);
    if (earlier) Element.prototype.replaceWith.call(tag, earlier);
    else if (tag.isConnected && isJava(tag)) replace(tag, isFromParser);
  }
}

let isParsed = false;
/** As last listed. The parser reports before each inline script, too often to search a long page every time. */
let listedTags: NodeListOf<Element> | undefined;

const bringsTag = (node: Node) =>
  node instanceof Element && (node.matches(legacyTags) || node.querySelector(legacyTags) !== null);

/** While the page is parsed, only the tags that are complete can go. */
function replaceClosedTags(hasNewTags: boolean): void {
  if (hasNewTags || !listedTags) listedTags = document.querySelectorAll(legacyTags);
  for (const tag of listedTags) {
    if (replacements.has(tag)) continue;
    const isOutermost = !tag.parentElement?.closest(legacyTags);
    if (tag.previousElementSibling?.localName === "script" && isWrittenBy(tag.previousElementSibling)) {
      writtenByScripts.add(tag);
    }
    if (tag.isConnected && isOutermost && hasFollower(tag, "body") && isJava(tag)) replace(tag, true);
  }
}

const isWrittenBy = (script: Element) => /\.write|deployJava\./.test(script.textContent ?? "");

function notice(records: MutationRecord[]): void {
  const added = records.flatMap((record) => [...record.addedNodes]);
  if (!isParsed) {
    replaceClosedTags(added.some(bringsTag));
    return;
  }
  for (const node of added) {
    if (replacements.has(node)) Element.prototype.replaceWith.call(node, replacements.get(node) as Element);
    else if (node instanceof Element) replaceWithin(node, false);
  }
}

const observer = new MutationObserver(notice);

/** For a script that looks for a tag which it has only just added. */
export function catchUpWithTags(): void {
  const records = observer.takeRecords();
  if (records.length > 0) notice(records);
}

/** For each script, how many of the tags that it has written are still open. */
const openTags = new WeakMap<Element, number>();

/** A script that has written a whole tag may look for the applet in its next line. */
function noticeWritten(markup: string): void {
  const script = document.currentScript;
  const tags = markup.match(/<\/?(applet|object)\b|<embed\b/gi);
  if (isParsed || !script || !tags) return;
  let open = openTags.get(script) ?? 0;
  for (const tag of tags) open = tag[1] === "/" ? Math.max(0, open - 1) : open + Number(!/embed/i.test(tag));
  openTags.set(script, open);
  if (open > 0) return;
  catchUpWithTags();
  for (const tag of document.querySelectorAll(legacyTags)) {
    const isWritten = script.compareDocumentPosition(tag) === Node.DOCUMENT_POSITION_FOLLOWING;
    if (isWritten && tag.isConnected && !tag.parentElement?.closest(legacyTags) && isJava(tag)) {
      writtenByScripts.add(tag);
      replace(tag, false);
    }
  }
}

export function watchLegacyTags(): void {
  for (const name of ["write", "writeln"] as const) {
    document[name] = (...parts: string[]) => {
      Document.prototype[name].apply(document, parts);
      noticeWritten(parts.join(""));
    };
  }
  observer.observe(document, { childList: true, subtree: true });
  whenParsed(() => {
    replaceClosedTags(true);
    isParsed = true;
    replaceWithin(document.documentElement, true);
  });
}
