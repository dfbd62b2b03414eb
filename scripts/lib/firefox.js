// How the tests and scripts start Firefox.
import { findOnPath } from "./process.js";
import { refusingProxyPort } from "./refusing_proxy.js";

/** Debian's Firefox, driven over WebDriver BiDi, and able to reach 127.0.0.1 only. */
export async function firefoxOptions() {
  const port = await refusingProxyPort();
  return {
    channel: "moz-firefox",
    executablePath: findOnPath("firefox-esr"),
    firefoxUserPrefs: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": port,
      "network.proxy.no_proxies_on": "127.0.0.1",
      "network.proxy.allow_hijacking_localhost": true,
      // Firefox's own services would otherwise go round a proxy that fails, or look their hosts up regardless.
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.dns.forceResolve": "127.0.0.1",
      "network.trr.mode": 5,
    },
  };
}
