import type { AddressInfo } from "node:net";
import { siteHandler } from "../serve/site_handler.ts";
import { check, parseWords } from "./arguments.ts";
import { writeText } from "./standard_streams.ts";

const serveUsage = `Usage: rebrew serve DIR [--port=N] [--host=ADDRESS]

Serves an old site, unedited, with the script that runs its applets added to each page.

  --port=N         the port, or 0 for any free one (default: 8080, or a free one if that is taken)
  --host=ADDRESS   the address to listen on (default: 127.0.0.1, which only this machine reaches)
`;

const usualPort = 8080;

/** `rebrew serve`. Resolves, to the exit code, only if it does not get to serve. */
export async function serveCommand(base: string, words: readonly string[]): Promise<number> {
  const { values, positionals } = parseWords(words, {
    port: { type: "string" },
    host: { type: "string", default: "127.0.0.1" },
  });
  if (values.help) {
    writeText(1, serveUsage);
    return 0;
  }
  check(positionals.length === 1, "name one folder");
  const { port, host } = values;
  check(port === undefined || (/^\d+$/.test(port) && Number(port) < 65536), "--port needs a number up to 65535");
  const { realpathSync, statSync } = process.getBuiltinModule("node:fs");
  const [folder] = positionals;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${folder} is not a folder`);

  const product = realpathSync(process.getBuiltinModule("node:url").fileURLToPath(base));
  const isPrivate = /^(127\.|localhost$|::1$)/.test(host);
  const server = process
    .getBuiltinModule("node:http")
    .createServer(siteHandler(realpathSync(folder), product, isPrivate));
  const listen = (number: number) =>
    process.getBuiltinModule("node:events").once(server.listen(number, host), "listening");
  await listen(Number(port ?? usualPort)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    if (port !== undefined) throw new Error(`port ${port} is in use: choose another with --port`);
    return listen(0);
  });
  const address = `${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  writeText(1, `Serving ${folder} at http://${address}/\n`);
  return new Promise(() => {});
}
