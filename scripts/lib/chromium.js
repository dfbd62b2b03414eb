// How the tests and scripts start Chromium.
import { findOnPath } from "./process.js";

/** The system's own Chromium, able to reach this machine only: old pages name dead and live hosts alike. */
export const chromiumOptions = () => ({
  executablePath: findOnPath("chromium"),
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-background-networking"],
});
