// Stands in for Sun's deployJava.js. Pages load that from a host which no longer has it, and a copy of it would send
// the visitor off to install Java.
import { plugInVersion } from "./plug_in.ts";

type Settings = Record<string, unknown>;

const partsOf = (version: string) => (version.match(/\d+/g) ?? []).map(Number);

/** "1.6" and "1.6*" ask for that family, and "1.6+" for it or a later one. Every earlier family's applets run here. */
function versionCheck(pattern: string): boolean {
  const installed = partsOf(plugInVersion);
  const wanted = partsOf(String(pattern));
  const place = wanted.findIndex((part, index) => part !== installed[index]);
  return wanted.length > 0 && (place < 0 || wanted[place] < installed[place]);
}

function writeAppletTag(attributes: Settings = {}, parameters?: Settings | null): void {
  const tag = document.createElement("applet");
  for (const [name, value] of Object.entries(attributes)) tag.setAttribute(name, String(value));
  for (const [name, value] of Object.entries(parameters ?? {})) {
    Object.assign(tag.appendChild(document.createElement("param")), { name, value: String(value) });
  }
  // Writing to a document that has been parsed would erase it.
  if (document.readyState === "loading") document.write(tag.outerHTML);
  else document.body.append(tag);
}

const deployJava = {
  runApplet: writeAppletTag,
  writeAppletTag,
  versionCheck,
  getJREs: () => [plugInVersion],
  isPlugin2: () => true,
  isPluginInstalled: () => true,
  isWebStartInstalled: () => false,
  isAutoUpdateEnabled: () => false,
  allowPlugin: () => true,
  // Java is here already, so there is nothing to install and nothing to set up.
  ...Object.fromEntries(
    [
      ...["installJRE", "installLatestJRE", "setInstallerType", "setAdditionalPackages", "setEarlyAccess"],
      ...["setAutoUpdateEnabled", "do_initialize", "writePluginTag", "refresh"],
    ].map((name) => [name, () => true]),
  ),
};

/** The page's own copy, if it loads, supplies only what this one lacks. */
export function provideDeployJava(): void {
  const adopt = (theirs: unknown) =>
    theirs instanceof Object && theirs !== deployJava && Reflect.setPrototypeOf(deployJava, theirs);
  adopt(Reflect.get(window, "deployJava"));
  if (!Reflect.defineProperty(window, "deployJava", { get: () => deployJava, set: adopt, configurable: true })) {
    Reflect.set(window, "deployJava", deployJava);
  }
}
