// Serves a folder of old pages to this machine, through `rebrew serve`.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { distFolder } from "./paths.js";
import { Failure } from "./process.js";

/** @param {string} folder */
export async function serveOldSite(folder, dist = distFolder) {
  const args = [join(dist, "cli.js"), "serve", folder, "--port=0"];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const close = () => {
    process.off("exit", close);
    server.kill();
  };
  process.on("exit", close);
  for await (const line of createInterface(server.stdout)) {
    return { origin: new URL(line.slice(line.lastIndexOf(" ") + 1)).origin, close };
  }
  throw new Failure(`Could not serve ${folder}`);
}
