// A screen for the windows of `java`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { installPrograms } from "../setup/debian.js";

export async function startScreen() {
  await installPrograms({ Xvfb: "xvfb" });
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const env = { DISPLAY: `:${String(await once(xvfb.stdout, "data")).trim()}` };
  return { env, close: () => xvfb.kill() };
}
