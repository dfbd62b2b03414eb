// What old scripts looked at to learn that Java was there, and to find their applets.
import { catchUpWithTags } from "./legacy_tags.ts";

export const plugInVersion = "1.8.0_202";

const releases = "1.1 1.1.1 1.1.2 1.1.3 1.2 1.2.1 1.2.2 1.3 1.3.1 1.4 1.4.1 1.4.2 1.5 1.6 1.7 1.8".split(" ");
const suffixes = ["", ...releases.map((release) => `;version=${release}`), `;jpi-version=${plugInVersion}`];
const typeNames = [
  "application/x-java-vm",
  ...["applet", "bean"].flatMap((kind) => suffixes.map((suffix) => `application/x-java-${kind}${suffix}`)),
];

/** An array that, like the DOM's old collections, also has its items by name. */
function collection<Item>(items: Item[], namesOf: (item: Item) => (string | null)[]): Item[] {
  const list = [...items];
  const add = (name: string, value: unknown) => name in list || Object.defineProperty(list, name, { value });
  add("item", (index: number) => items[index] ?? null);
  add("namedItem", (name: string) => items.find((item) => namesOf(item).includes(name)) ?? null);
  add("refresh", () => {});
  for (const item of items) for (const name of namesOf(item)) if (name && !/^\d+$/.test(name)) add(name, item);
  return list;
}

function announcePlugIn(): void {
  const types = typeNames.map((type) => ({ type, description: "Java Applet", suffixes: "" }));
  const plugIn = Object.assign(
    collection(types, ({ type }) => [type]),
    {
      name: "Java(TM) Platform SE 8 U202",
      description: "Next Generation Java Plug-in 11.202.2, by Rebrew",
      filename: "npjp2.dll",
      version: "11.202.2",
    },
  );
  for (const type of types) Object.defineProperty(type, "enabledPlugin", { value: plugIn });
  const mimeTypes = collection([...navigator.mimeTypes, ...types], ({ type }) => [type]);
  const plugins = collection([...navigator.plugins, plugIn], ({ name }) => [name]);
  Object.defineProperties(navigator, {
    javaEnabled: { value: () => true, configurable: true, writable: true },
    mimeTypes: { value: mimeTypes, configurable: true },
    plugins: { value: plugins, configurable: true },
  });
}

/** The collections in which the replaced tags used to be. */
function restoreCollections(): void {
  const byTagName = document.getElementsByTagName.bind(document);
  const byId = document.getElementById.bind(document);
  const applets = byTagName("rebrew-applet");
  const tagged = (name: string) => {
    catchUpWithTags();
    if (name === "applet") return applets;
    const replaced = `rebrew-applet[legacy~="${name}"]`;
    if (!document.querySelector(replaced)) return byTagName(name);
    return collection([...document.querySelectorAll(`${name}, ${replaced}`)], (tag) => [
      tag.getAttribute("name"),
      tag.id,
    ]);
  };
  Object.defineProperties(document, {
    applets: { get: () => tagged("applet"), configurable: true },
    embeds: { get: () => tagged("embed"), configurable: true },
    getElementById: {
      // Internet Explorer also found an applet by its name.
      value: (id: string) => {
        catchUpWithTags();
        return byId(id) ?? applets.namedItem(id);
      },
      configurable: true,
      writable: true,
    },
    getElementsByTagName: {
      value: (name: string) => (/^(applet|object|embed)$/i.test(name) ? tagged(name.toLowerCase()) : byTagName(name)),
      configurable: true,
      writable: true,
    },
  });
}

/** Gives a holder a property, unless it has one, that a script's own variable then replaces. */
export function lend(holder: object, name: string, get: () => unknown): void {
  if (name in holder) return;
  const set = (value: unknown) =>
    Object.defineProperty(holder, name, { value, configurable: true, writable: true, enumerable: true });
  Reflect.defineProperty(holder, name, { get, set, configurable: true });
}

/** Makes `document.NAME`, `window.NAME`, `document.all.NAME` and `form.NAME` the element. Gives what undoes that. */
export function exposeByName(element: Element): () => void {
  const parameter = element.querySelector('param[name="name" i]')?.getAttribute("value");
  const names = [element.getAttribute("name") ?? parameter, element.id].filter((name): name is string => !!name);
  const holders = [document, window, document.all, element.closest("form") ?? {}];
  const get = () => element;
  for (const holder of holders) for (const name of names) lend(holder, name, get);
  return () => {
    for (const holder of holders) {
      for (const name of names) {
        if (Object.getOwnPropertyDescriptor(holder, name)?.get === get) Reflect.deleteProperty(holder, name);
      }
    }
  };
}

export function presentAsPlugIn(): void {
  announcePlugIn();
  restoreCollections();
}
