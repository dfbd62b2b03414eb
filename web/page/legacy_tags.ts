// Puts a <rebrew-applet> in the place of each <applet>, and of each <object> or <embed> that asks for Java.
import { parametersOf } from "./description.ts";
import { whenParsed } from "./dom.ts";

const legacyTags = "applet, object, embed";
const javaType = /^application\/(x-java-(applet|bean|vm)|java)\b/i;
const plugInClassId = /^clsid:(8AD9C840|CAFEEFAC)-/i;
const javaClassId = /^java:/i;

function asksForJava(tag: Element): boolean {
  const classId = tag.getAttribute("classid") ?? "";
  const typeParameter = parametersOf(tag).find(([name]) => name.toLowerCase() === "type")?.[1];
  return (
    tag.localName === "applet" ||
    plugInClassId.test(classId) ||
    javaClassId.test(classId) ||
    [tag.getAttribute("type"), tag.getAttribute("codetype"), typeParameter].some((type) => javaType.test(type ?? ""))
  );
}

/** The parser nests all that follows an unclosed tag inside it, so that nothing in the body comes after it. */
function isUnclosed(tag: Element): boolean {
  if (tag.localName === "applet" && tag.querySelector("applet")) return true;
  for (let node: Node | null = tag; node && node !== document.body; node = node.parentNode) {
    if (node.nextSibling || node instanceof HTMLTableCellElement) return false;
  }
  return true;
}

/** Gives the page back what an unclosed tag swallowed: all that follows its opening run of parameters. */
function releaseContent(tag: Element): void {
  const nodes = [...tag.childNodes];
  const isContent = (node: Node) =>
    node instanceof Element ? node.localName !== "param" : node instanceof Text && node.data.trim() !== "";
  const first = nodes.findIndex(isContent);
  if (first >= 0) tag.after(...nodes.slice(first));
}

function copyAttributes(tag: Element, element: Element): void {
  const classId = tag.getAttribute("classid") ?? "";
  for (const attribute of tag.attributes) {
    // With a class id of the plug-in, the code base is that of its installer.
    const isInstaller = attribute.name === "codebase" && plugInClassId.test(classId);
    if (!isInstaller && !element.hasAttribute(attribute.name)) element.setAttributeNode(attribute.cloneNode() as Attr);
  }
  if (javaClassId.test(classId)) element.setAttribute("code", classId.replace(javaClassId, ""));
}

function replace(tag: Element, mayBeUnclosed: boolean): void {
  if (mayBeUnclosed && tag.localName === "applet" && isUnclosed(tag)) releaseContent(tag);
  const element = document.createElement("rebrew-applet");
  // Tags nested in this one describe the same applet to other browsers.
  for (const variant of [tag, ...[...tag.querySelectorAll(legacyTags)].filter(asksForJava)]) {
    copyAttributes(variant, element);
  }
  element.append(...tag.querySelectorAll("param"));
  tag.replaceWith(element);
}

function replaceWithin(root: Element, mayBeUnclosed: boolean): void {
  for (const tag of [...(root.matches(legacyTags) ? [root] : []), ...root.querySelectorAll(legacyTags)]) {
    if (tag.isConnected && asksForJava(tag)) replace(tag, mayBeUnclosed);
  }
}

export function watchLegacyTags(): void {
  navigator.javaEnabled = () => true;
  Object.defineProperty(document, "applets", {
    value: document.getElementsByTagName("rebrew-applet"),
    configurable: true,
  });
  whenParsed(() => {
    replaceWithin(document.documentElement, true);
    new MutationObserver((records) => {
      for (const node of records.flatMap((record) => [...record.addedNodes])) {
        if (node instanceof Element) replaceWithin(node, false);
      }
    }).observe(document.documentElement, { childList: true, subtree: true });
  });
}
