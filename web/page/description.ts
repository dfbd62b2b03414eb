// Reads a tag's attributes and parameters as the plug-in did.

export interface AppletDescription {
  className: string;
  codeBase: URL;
  archives: URL[];
  /** Keyed in lower case, the tag's own attributes among them. */
  parameters: Map<string, string>;
}

type Pairs = Iterable<[name: string, value: string]>;

const normalize = (pairs: Pairs) =>
  new Map([...pairs].map(([name, value]) => [name.trim().toLowerCase(), value.trim()]));

function resolve(address: string, base: string | URL, role: string): URL {
  let url: URL;
  try {
    url = new URL(address.replaceAll("\\", "/"), base);
  } catch {
    throw new Error(`The applet's ${role} "${address}" is not a valid address.`);
  }
  if (url.protocol === "file:") {
    throw new Error(
      `The applet's ${role} ${url} is on a disk, where browsers let no page load it. Serve the folder over HTTP.`,
    );
  }
  if (url.protocol !== "http:" && url.protocol !== "https:") {
    throw new Error(`The applet's ${role} ${url} is not an http or https address.`);
  }
  return url;
}

/** Throws an Error that says what is wrong with the tag. */
export function readDescription(attributePairs: Pairs, parameterPairs: Pairs, pageUrl: string): AppletDescription {
  const attributes = normalize(attributePairs);
  const parameters = new Map([...attributes, ...normalize(parameterPairs)]);
  const setting = (name: string) =>
    parameters.get(`java_${name}`) || attributes.get(name) || parameters.get(name) || "";

  const code = setting("code");
  if (!code) throw new Error('The applet\'s tag names no class: it needs a "code" attribute.');
  const className = code
    .replace(/\.(class|java)$/i, "")
    .replace(/^\.[/\\]/, "")
    .replace(/[/\\]/g, ".");

  const codeBase = resolve(`${setting("codebase") || "."}/`.replace(/[/\\]+$/, "/"), pageUrl, "code base");
  const archives = `${parameters.get("cache_archive") ?? ""},${setting("archive")}`
    .split(",")
    .map((name) => name.trim())
    .filter((name) => name !== "")
    .map((name) => resolve(name, codeBase, "archive"));
  return { className, codeBase, archives, parameters };
}

export const attributesOf = (element: Element): [string, string][] =>
  [...element.attributes].map(({ name, value }) => [name, value]);

export const parametersOf = (element: Element): [string, string][] =>
  [...element.querySelectorAll("param[name]")].map((param) => [
    param.getAttribute("name") ?? "",
    param.getAttribute("value") ?? "",
  ]);
