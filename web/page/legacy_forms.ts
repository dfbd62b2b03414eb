// The ways in which an <applet>, <object> or <embed> asks for Java. Nothing here needs a DOM.
import { normalize, type Pairs } from "./description.ts";

const javaType = /^application\/(x-java-(applet|bean|vm)|java)\b/i;
/** Sun's plug-in, in any version or a given one, and Microsoft's VM. */
const plugInClassId = /^clsid:\s*\{?(8AD9C840|CAFEEFAC(?!-DEC7)|08B0E5C0)-/i;
const classFile = /\.class$/i;

/** The class that a tag names in HTML 4's ways, if any. */
function classNamedBy(attributes: Map<string, string>): string | undefined {
  const classId = attributes.get("classid") ?? "";
  if (/^java:/i.test(classId)) return classId.slice("java:".length);
  return [classId, attributes.get("data"), attributes.get("src")].find((name) => classFile.test(name ?? ""));
}

export function asksForJava(tagName: string, attributePairs: Pairs, parameterPairs: Pairs): boolean {
  const attributes = normalize(attributePairs);
  const types = [attributes.get("type"), attributes.get("codetype"), normalize(parameterPairs).get("type")];
  return (
    tagName === "applet" ||
    plugInClassId.test(attributes.get("classid") ?? "") ||
    classNamedBy(attributes) !== undefined ||
    classFile.test(attributes.get("code") ?? "") ||
    types.some((type) => javaType.test(type ?? ""))
  );
}

/** The attributes that an <applet> would have had in the tag's place. */
export function appletAttributes(attributePairs: Pairs): Map<string, string> {
  const attributes = normalize(attributePairs);
  // With a class id of the plug-in, the code base is that of its installer.
  if (plugInClassId.test(attributes.get("classid") ?? "")) attributes.delete("codebase");
  const className = classNamedBy(attributes);
  if (className && !attributes.has("code")) attributes.set("code", className);
  return attributes;
}
