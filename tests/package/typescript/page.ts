// The same, for a project that has the DOM's types.
import { run } from "rebrew";
import "rebrew/applets";

window.RebrewConfig = { limits: { heapMb: 64 } };
const applet = document.createElement("rebrew-applet");
await applet.restore(await applet.checkpoint());
// @ts-expect-error
export const state: number = applet.state;
await run({ main: "Main", display: document.body });
// @ts-expect-error
await window.Rebrew.run({ main: "Main", display: "body" });
