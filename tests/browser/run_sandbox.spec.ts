// `run` keeps to the same policy and limits in a browser as in Node.
import type { RunOptions } from "../../web/index.ts";
import { expect, test } from "./site.ts";

test("run has the same policy and limits in a browser", async ({ visit, page, site, otherSite, context }) => {
  site.files.set("/data.txt", "own");
  site.files.set("/far", { status: 302, location: `${otherSite.origin}/data.txt` });
  await context.addCookies([{ name: "visitor", value: "known", url: site.origin }]);
  await visit.open("");
  const run = (options: object) =>
    page.evaluate(async (given: RunOptions) => {
      const { status, stdout, denials } = await window.Rebrew.run({ classpath: ["/classes/programs/"], ...given });
      return { status, lines: stdout.trimEnd().split("\n"), denials };
    }, options);
  const limits = { timeMs: 50_000 };

  const requests = [`get ${site.origin}/data.txt`, "read /etc/hostname", "environment", "temp"];
  const denied = expect.stringMatching(/^SecurityException/);
  expect(await run({ main: "Probe", args: requests, limits })).toEqual({
    status: "exited",
    lines: [denied, denied, "{}", "private"],
    denials: [
      { action: "net", target: `${site.origin}/data.txt` },
      { action: "read", target: "/etc/hostname" },
    ],
  });
  const args = [`get ${site.origin}/data.txt`, `get ${site.origin}/far`, `get ${otherSite.origin}/data.txt`];
  const granted = await run({ main: "Probe", args, limits, policy: { net: [site.origin] } });
  expect(granted.lines).toEqual(["own", expect.stringMatching(/^IOException/), denied]);
  expect(otherSite.requests).toEqual([]);
  expect(site.requestsWithCookies).not.toContain("/data.txt");

  const runaways = [
    ["finally", { timeMs: 300 }, "time-limit"],
    ["finally", { ...limits, fuel: 5e6 }, "fuel-limit"],
    ["print", { ...limits, outputBytes: 1000 }, "output-limit"],
    ["deadlock", limits, "deadlock"],
  ] as const;
  for (const [way, limits, status] of runaways) {
    expect((await run({ main: "Runaway", args: [way], limits })).status).toBe(status);
  }
});
