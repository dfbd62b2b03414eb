import { expect, test } from "./site.ts";

test("the sandbox denies what the plug-in denied, and allows the rest", async ({ visit, site, otherSite, context }) => {
  site.files.set("/data.txt", "own");
  site.files.set("/near", { status: 302, location: "/data.txt" });
  site.files.set("/far", { status: 302, location: `${otherSite.origin}/data.txt` });
  await context.addCookies([{ name: "visitor", value: "known", url: site.origin }]);
  await visit.run("Sandboxed", { elsewhere: `${otherSite.origin}/data.txt` });
  const outcomes = Object.fromEntries(visit.output.map((line) => line.split(/: (.*)/s, 2)));
  const denied = (action: string) => expect.stringMatching(new RegExp(`^denied, .*${action}`));
  expect(outcomes).toEqual({
    "java.version": expect.stringMatching(/^1\.8/),
    "own origin": "own",
    "own thread": "ran",
    "user.home": denied("user.home"),
    "write a property": denied("write"),
    environment: denied("getenv"),
    "read a file": denied("FilePermission.*read"),
    "write a file": denied("FilePermission.*write"),
    process: denied("execute"),
    "native library": denied("loadLibrary"),
    socket: denied("no option allows sockets"),
    "near redirect": "own",
    "far redirect": expect.stringMatching(/IOException: Could not fetch/),
    "class loader": denied("createClassLoader"),
    "private field": denied("accessDeclaredMembers"),
    "JDK internals": denied("accessClassInPackage.sun.misc"),
    "toolkit internals": denied("accessClassInPackage.rebrew.page"),
    "other threads": denied("modifyThreadGroup"),
    "security manager": denied("setSecurityManager"),
    "other origin": denied("RebrewConfig.policy.net"),
  });
  expect(otherSite.requests).toEqual([]);
  expect(site.requestsWithCookies).toContain("/classes/Sandboxed.class");
  expect(site.requestsWithCookies).not.toContain("/data.txt");
});

test("the page's policy opens another origin", async ({ visit, otherSite }) => {
  await visit.open(`<script>RebrewConfig = { policy: { net: ["${new URL(otherSite.origin).host}"] } }</script>
    <applet code="Sandboxed" codebase="classes"><param name="elsewhere" value="${otherSite.origin}/data.txt"></applet>`);
  await visit.ready();
  expect(otherSite.requests).toEqual(["/data.txt"]);
});

test("System.exit ends only its own applet, though another shares its event thread", async ({ visit, page }) => {
  await visit.open(`<applet code="Busy" codebase="classes" width="50" height="50"></applet>
    <applet code="Navigator" codebase="classes" width="50" height="50"></applet>`);
  const leaver = page.locator("rebrew-applet").last();
  await expect(leaver).toHaveAttribute("state", "running");
  await visit.ready();
  await visit.click(10, 10, leaver);
  await expect(leaver).toHaveAttribute("state", "stopped");
  await visit.click(10, 10);
  await visit.shows(10, 10, "#00ff00");
  await expect(visit.applet).toHaveAttribute("state", "running");
});

test("showDocument stays on the site, and on http, unless the visitor acts", async ({
  visit,
  site,
  otherSite,
  page,
}) => {
  site.files.set("/next.html", "next");
  otherSite.files.set("/away.html", "away");
  await visit.open('<iframe name="side"></iframe>');
  const tag = `
    <applet code="Navigator" codebase="classes" width="50" height="50">
      <param name="atStart" value="${otherSite.origin}/away.html _self ftp://127.0.0.1/ _self /next.html side">
      <param name="onClick" value="${otherSite.origin}/away.html _self">
    </applet>`;
  // Playwright's own evaluations count as the visitor's actions. So the applet comes once the last has worn off, and
  // the page is left alone until the denials are in.
  await page.evaluate(async (markup) => {
    while (navigator.userActivation.isActive) await new Promise((resolve) => setTimeout(resolve, 100));
    document.body.insertAdjacentHTML("beforeend", markup);
  }, tag);
  await expect.poll(() => site.requests).toContain("/next.html");
  await expect
    .poll(() => visit.errors.filter((line) => line.startsWith("showDocument")))
    .toEqual([expect.stringContaining("needs a click"), expect.stringContaining("only http and https")]);
  expect(otherSite.requests).toEqual([]);
  await visit.ready();
  await visit.click(10, 10);
  await expect(page).toHaveURL(`${otherSite.origin}/away.html`);
});
