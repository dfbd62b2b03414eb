// An applet whose tag has a `jnlp_href` keeps its class, archives and parameters in that file. Nothing here needs a DOM.
import { decodeText } from "../host/decode_text.ts";
import {
  type AppletDescription,
  normalize,
  type Pairs,
  readDescription,
  resolve,
  resolveFolder,
  settingOf,
} from "./description.ts";

export type Load = (url: URL) => Promise<Uint8Array>;

interface XmlTag {
  name: string;
  attributes: Map<string, string>;
}

/** Extensions can name each other without end. */
const mostFiles = 32;
const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function decodeXml(bytes: Uint8Array, url: URL): string {
  const head = new TextDecoder("latin1").decode(bytes.subarray(0, 200));
  const wide = head.startsWith("\xff\xfe") ? "utf-16le" : head.startsWith("\xfe\xff") ? "utf-16be" : undefined;
  const encoding = wide ?? /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(head)?.[1];
  try {
    return decodeText(bytes, encoding);
  } catch {
    throw new Error(`${url} is in the encoding "${encoding}", which browsers do not know. Save it as UTF-8.`);
  }
}

const unescapeXml = (text: string) =>
  text.replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(amp|lt|gt|quot|apos));/gi, (_all, number, name) =>
    number ? String.fromCodePoint(Number(number.replace(/^x/i, "0x"))) : entities[name.toLowerCase()],
  );

/** The plug-in forgave XML that was not well formed, and so must this. A closing tag's name starts with a slash. */
function tagsOf(xml: string): XmlTag[] {
  const tags = xml.matchAll(/<!--[\s\S]*?(?:-->|$)|<(\/?[\w:-]+)((?:"[^"]*"|'[^']*'|[^<>"'])*)/g);
  return [...tags]
    .filter(([, name]) => name)
    .map(([, name, rest]) => {
      const pairs = [...rest.matchAll(/\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g)];
      return {
        name: name.toLowerCase(),
        attributes: normalize(pairs.map(([, key, double, single]) => [key, unescapeXml(double ?? single)])),
      };
    });
}

/** An applet may reach its archives' origins, and with `mayscript` the page. Only the page's own files decide that. */
function grantsNothing({ name, attributes }: XmlTag, codeBase: URL): boolean {
  if (name === "param") return attributes.get("name")?.toLowerCase() !== "mayscript";
  if (name !== "jar" && name !== "extension") return true;
  const address = attributes.get("href") ?? "";
  return !URL.canParse(address, codeBase) || new URL(address, codeBase).origin === codeBase.origin;
}

class Jnlp {
  readonly archives: URL[] = [];
  readonly javaArguments: string[] = [];
  readonly parameters = new Map<string, string>();
  applet: Map<string, string> | undefined;
  readonly #seen = new Set<string>();
  readonly #load: Load;
  readonly #pageUrl: string;

  constructor(load: Load, pageUrl: string) {
    this.#load = load;
    this.#pageUrl = pageUrl;
  }

  /** Gives the file's code base. */
  async read(url: URL, embedded?: Uint8Array): Promise<URL> {
    this.#seen.add(url.href);
    const tags = tagsOf(decodeXml(embedded ?? (await this.#load(url)), url));
    if (tags[0]?.name !== "jnlp") throw new Error(`${url} is not a JNLP file: it does not start with <jnlp>.`);
    // An absolute code base is where the site used to be, and the files have come along with this one.
    const stated = tags[0].attributes.get("codebase") ?? "";
    const isHere = URL.canParse(stated, url) && new URL(stated, url).origin === url.origin && !stated.startsWith("$$");
    const codeBase = resolveFolder(isHere ? stated : "", url, this.#pageUrl);
    const isPagesOwn = embedded !== undefined || url.origin === new URL(this.#pageUrl).origin;
    const extensions: URL[] = [];
    let isForOneSystem = false;
    for (const tag of tags) {
      if (/^\/?resources$/.test(tag.name)) isForOneSystem = tag.attributes.has("os") || tag.attributes.has("arch");
      else if (isForOneSystem) continue;
      else if (isPagesOwn || grantsNothing(tag, codeBase)) this.#take(tag, codeBase, extensions);
      else
        console.warn(`${url} is not of the page's origin, so a <${tag.name}> that reaches beyond its own is ignored.`);
    }
    for (const extension of extensions) {
      if (this.#seen.has(extension.href) || this.#seen.size >= mostFiles) continue;
      // Like an archive, an extension is often missing but not needed.
      await this.read(extension).catch((error: Error) => console.warn(error.message));
    }
    return codeBase;
  }

  #take({ name, attributes }: XmlTag, codeBase: URL, extensions: URL[]): void {
    const get = (key: string) => attributes.get(key) ?? "";
    if (name === "jar") {
      this.archives[get("main") === "true" ? "unshift" : "push"](resolve(get("href"), codeBase, "archive"));
    } else if (name === "extension" && URL.canParse(get("href"), codeBase)) {
      extensions.push(new URL(get("href"), codeBase));
    } else if (name === "property") {
      this.javaArguments.push(`"-D${get("name")}=${get("value")}"`);
    } else if (name === "j2se" || name === "java") {
      this.javaArguments.push(get("java-vm-args"), get("max-heap-size") && `-Xmx${get("max-heap-size")}`);
    } else if (name === "applet-desc") {
      this.applet ??= attributes;
    } else if (name === "param") {
      this.parameters.set(get("name").toLowerCase(), get("value"));
    }
  }
}

/** `readDescription`, after the tag's JNLP file if it has one. The file names the class, and the tag's values win. */
export async function describeApplet(
  attributePairs: Pairs,
  parameterPairs: Pairs,
  pageUrl: string,
  load: Load,
): Promise<AppletDescription> {
  const [attributes, parameters] = [normalize(attributePairs), normalize(parameterPairs)];
  const setting = (name: string) => settingOf(attributes, parameters, name);
  if (!setting("jnlp_href") && !setting("jnlp_embedded")) return readDescription(attributes, parameters, pageUrl);

  const url = resolve(setting("jnlp_href") || ".", resolveFolder(setting("codebase"), pageUrl), "JNLP file", pageUrl);
  const jnlp = new Jnlp(load, pageUrl);
  let codeBase: URL;
  try {
    const embedded = Uint8Array.from(atob(setting("jnlp_embedded")), (character) => character.charCodeAt(0));
    codeBase = await jnlp.read(url, embedded.length > 0 ? embedded : undefined);
    if (!jnlp.applet?.get("main-class")) throw new Error(`${url} has no <applet-desc> with a main-class.`);
  } catch (error) {
    // Such a tag also names its class for plug-ins that knew no JNLP.
    if (setting("code") && setting("archive")) return readDescription(attributes, parameters, pageUrl);
    throw error;
  }
  const applet = jnlp.applet;
  const merged = new Map([
    ...["name", "width", "height"].flatMap((name) => (applet.get(name) ? [[name, applet.get(name)] as const] : [])),
    ...jnlp.parameters,
    ...attributes,
    ...parameters,
    ["java_code", applet.get("main-class")],
    ["java_codebase", codeBase.href],
    ["java_arguments", [...jnlp.javaArguments, setting("arguments")].join(" ").trim()],
  ] as [string, string][]);
  return { ...readDescription([], merged, pageUrl), archives: jnlp.archives };
}
