// Builds the demo site and serves it to this machine, on the port in PORT or a free one.
import { join } from "node:path";
import { root } from "./lib/paths.js";
import { main } from "./lib/process.js";
import { buildRelease } from "./targets/release.js";

await main(async () => {
  await buildRelease();
  const esbuild = await import("esbuild");
  const server = await esbuild.context({});
  const { port } = await server.serve({
    host: "127.0.0.1",
    port: process.env.PORT ? Number(process.env.PORT) : undefined,
    servedir: join(root, "demo-site", "dist"),
  });
  console.log(`The demo site is at http://127.0.0.1:${port}/`);
});
