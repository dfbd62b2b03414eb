// Firefox and WebKit have no switch that keeps them on this machine, so they get a proxy that forwards nothing.
import { once } from "node:events";
import { createServer } from "node:net";

/** The proxy lasts as long as this process, and does not keep it alive. */
export async function refusingProxyPort() {
  const proxy = createServer((connection) => connection.destroy());
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return /** @type {import("node:net").AddressInfo} */ (proxy.address()).port;
}
