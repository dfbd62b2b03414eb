// The script that a page includes. This folder owns what the visitor sees and touches: it finds applet tags, starts
// a VM for them, shows its pixels and windows, plays its sound and sends it the mouse and keys.
import { JavaError } from "../bridge/java_objects.ts";
import { JavaVM } from "../create_vm.ts";
import { VmEndedError } from "../host/vm.ts";
import type { RebrewConfig } from "./config.ts";
import { provideDeployJava } from "./deploy_java.ts";
import { AppletElement } from "./element.ts";
import { watchLegacyTags } from "./legacy_tags.ts";
import { presentAsPlugIn } from "./plug_in.ts";
import { base, loadModule } from "./script_location.ts";
import { watchViolations } from "./set_up_faults.ts";

export type { AppletElement, RebrewConfig };

declare global {
  interface Window {
    Rebrew: typeof import("../index.ts");
  }
  interface HTMLElementTagNameMap {
    "rebrew-applet": AppletElement;
  }
}

// The module is fetched on first use, so that a page of applets does not pay for it.
window.Rebrew = {
  createVM: (options) => JavaVM.create(base, options),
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
