// Reads a tag's attributes and parameters as the plug-in did. Nothing here needs a DOM.

export interface AppletDescription {
  className: string;
  codeBase: URL;
  documentBase: string;
  archives: URL[];
  /** Keyed in lower case, the tag's own attributes among them. */
  parameters: Map<string, string>;
  /** Whether it may reach the page's JavaScript. */
  mayScript: boolean;
}

/** The size of an embedded object that states none. */
export const defaultSize = [300, 150];

export type Pairs = Iterable<[name: string, value: string]>;

export const normalize = (pairs: Pairs) =>
  new Map([...pairs].map(([name, value]) => [name.trim().toLowerCase(), value.trim()]));

export const isLoopback = (url: URL) => /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(url.hostname);

export const isMixedContent = (url: URL, pageUrl: string | URL) =>
  String(pageUrl).startsWith("https:") && url.protocol === "http:" && !isLoopback(url);

const openedFromDisk =
  "This page was opened from a disk, where browsers let no page load an applet. " +
  "Serve the folder over HTTP, for example with `npx rebrew serve FOLDER`.";

/** Throws an Error that says why no browser would load it. */
export function resolve(address: string, base: string | URL, role: string, pageUrl = base): URL {
  let url: URL;
  try {
    url = new URL(address.replaceAll("\\", "/"), base);
  } catch {
    throw new Error(`The applet's ${role} "${address}" is not a valid address.`);
  }
  if (String(pageUrl).startsWith("file:")) throw new Error(openedFromDisk);
  if (url.protocol === "file:") {
    throw new Error(
      `The applet's ${role} ${url} is on a disk, where browsers let no page load it. Serve the folder over HTTP.`,
    );
  }
  if (url.protocol !== "http:" && url.protocol !== "https:") {
    throw new Error(`The applet's ${role} ${url} is not an http or https address.`);
  }
  if (!isMixedContent(url, pageUrl)) return url;
  // A site that has moved to HTTPS often still names itself in the old way.
  if (url.host === new URL(pageUrl).host) return new URL(url.href.replace("http:", "https:"));
  throw new Error(
    `The applet's ${role} ${url} is mixed content: browsers let no HTTPS page load it over plain HTTP. ` +
      "Change the address to https, or copy the files to this site.",
  );
}

export const resolveFolder = (address: string, base: string | URL, pageUrl = base) =>
  resolve(`${address || "."}/`.replace(/(?<![/\\])[/\\]+$/, "/"), base, "code base", pageUrl);

/** The one that counts of an attribute, a parameter of that name, and a `java_` parameter. */
export function settingOf(attributes: Map<string, string>, parameters: Map<string, string>, name: string): string {
  const prefixed = `java_${name}`;
  return parameters.get(prefixed) || attributes.get(prefixed) || attributes.get(name) || parameters.get(name) || "";
}

/** Commas, and the spaces or semicolons that some pages have instead. */
const betweenArchives = /,|(?<=\.(?:jar|zip|cab))[\s;]+(?=[^\s;,]+?\.(?:jar|zip|cab)\b)/i;

/** Throws an Error that says what is wrong with the tag. */
export function readDescription(attributePairs: Pairs, parameterPairs: Pairs, pageUrl: string): AppletDescription {
  const attributes = normalize(attributePairs);
  const parameters = new Map([...attributes, ...normalize(parameterPairs)]);
  const setting = (name: string) => settingOf(attributes, parameters, name);

  const code = setting("code");
  if (!code && setting("object")) {
    throw new Error('A serialized applet, in an "object" attribute, cannot run. Name its class in a "code" attribute.');
  }
  if (!code) throw new Error('The applet\'s tag names no class: it needs a "code" attribute.');
  const className = code
    .replace(/\.(class|java)$/i, "")
    .replace(/^\.?[/\\]/, "")
    .replace(/[/\\]/g, ".");

  const codeBase = resolveFolder(setting("codebase"), pageUrl);
  // Microsoft's cabinets come last: a page that names both has the same classes in each.
  const archives = ["cache_archive_ex", "cache_archive", "archive", "cabbase", "cabinets"]
    .flatMap((list) => setting(list).split(betweenArchives))
    .map((name) => name.replace(/(?<=\.jar)\s*;.*/i, "").trim())
    .filter((name) => name !== "")
    .map((name) => resolve(name, codeBase, "archive", pageUrl));
  const mayScript = parameters.has("mayscript") && !/^(false|no|0)$/i.test(parameters.get("mayscript") ?? "");
  return { className, codeBase, documentBase: pageUrl, archives, parameters, mayScript };
}

/** What a `java_arguments` parameter may change. */
export interface JavaArguments {
  properties: Record<string, string>;
  heapMb?: number;
  stackBytes?: number;
  assertions?: boolean;
}

/** These would change the sandbox, or what the VM is made of. */
const reservedProperty = /^(java\.(security|home|class|system|library|protocol)|jdk\.|rebrew\.|sun\.boot|package\.)/;

/** Options that mean nothing here, such as a collector's, are passed over. */
export function readJavaArguments(text = ""): JavaArguments {
  const result: JavaArguments = { properties: {} };
  for (const word of text.match(/(?:"[^"]*"|\S)+/g) ?? []) {
    const [, name, value = ""] = /^-D([^=]+)(?:=(.*))?$/s.exec(word.replaceAll('"', "")) ?? [];
    const [, option, count, unit] = /^-X?(mx|ss)(\d+)([kmg]?)$/i.exec(word) ?? [];
    const bytes = Number(count) * 1024 ** " kmg".indexOf(unit?.toLowerCase() || " ");
    if (name && !reservedProperty.test(name)) result.properties[name] = value;
    else if (option === "mx") result.heapMb = Math.min(Math.max(Math.floor(bytes / 2 ** 20), 32), 1536);
    else if (option === "ss") result.stackBytes = bytes;
    else if (/^-(ea|enableassertions)$/.test(word)) result.assertions = true;
  }
  return result;
}
