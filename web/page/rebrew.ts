// The script that a page includes. This folder owns what the visitor sees and touches: it finds applet tags, starts
// a VM for them, shows its pixels and windows, plays its sound and sends it the mouse and keys.
import { JavaError } from "../bridge/java_objects.ts";
import { JavaVM } from "../create_vm.ts";
import { VmEndedError } from "../host/vm.ts";
import { distUrl } from "./config.ts";
import { provideDeployJava } from "./deploy_java.ts";
import { AppletElement } from "./element.ts";
import { watchLegacyTags } from "./legacy_tags.ts";
import { presentAsPlugIn } from "./plug_in.ts";
import { watchViolations } from "./set_up_faults.ts";

type Module = typeof import("../index.ts");

declare global {
  interface Window {
    Rebrew: Module;
  }
}

/** Fetched on first use, so that a page of applets does not pay for it. */
const loadModule = (): Promise<Module> => import(`${distUrl}index.js`);

window.Rebrew = {
  createVM: (options) => JavaVM.create(distUrl, options),
  JavaError,
  VmEndedError,
  configurePool: async (options) => (await loadModule()).configurePool(options),
  run: async (options) => (await loadModule()).run(options),
  compile: async (sources, options) => (await loadModule()).compile(sources, options),
  debug: async (options) => (await loadModule()).debug(options),
  disassemble: async (classFile) => (await loadModule()).disassemble(classFile),
};

if (!customElements.get("rebrew-applet")) {
  watchViolations();
  presentAsPlugIn();
  provideDeployJava();
  customElements.define("rebrew-applet", AppletElement);
  watchLegacyTags();
  addEventListener("pagehide", (event) => event.persisted || AppletElement.stopAll());
}
