// How the tests and scripts start Chromium.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The system's own Chromium, able to reach this machine only: old pages name dead and live hosts alike. */
export const chromiumOptions = () => ({
  executablePath: (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find((path) => existsSync(path)),
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-background-networking"],
});
