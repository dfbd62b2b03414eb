// What crosses the wire before an applet's first frame, and what happens when it arrives damaged.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { compileSamples } from "../../scripts/bench/startup.js";
import { distFolder } from "../../scripts/lib/paths.js";
import { classFile, expect, holdBack, type Site, test } from "./site.ts";

const ownFiles = (site: Site) =>
  site.requests.filter((path) => path.startsWith("/rebrew/")).map((path) => path.slice("/rebrew/".length));

const mostTrips = 4;

for (const [applet, mostBytes, foreseenGroups] of [
  ["AwtSample", 2.85e6, 0],
  ["ClockSample", 3.25e6, 2],
  ["SwingSample", 3.65e6, 3],
] as const) {
  test(`${applet} starts within ${mostBytes / 1e6} MB and ${mostTrips} round trips`, async ({ visit, site }) => {
    site.files.set(`/${applet}.class`, readFileSync(join(await compileSamples(), `${applet}.class`)));
    await visit.open(`<applet code="${applet}" width="400" height="300"></applet>`);
    await visit.ready();
    const files = ownFiles(site);
    expect(files.reduce((bytes, file) => bytes + statSync(join(distFolder, file)).size, 0)).toBeLessThan(mostBytes);
    // The script comes first, then these three together, then the groups that are foreseen. Any other is a round trip.
    const later = files.filter((file) => !/^(rebrew\.js|worker\.js|machine\/(vm|applet)-)/.test(file));
    const companions = Math.max(0, foreseenGroups - 1);
    expect(2 + later.length - companions, later.join(", ")).toBeLessThanOrEqual(mostTrips);
  });
}

const snapshot = "**/machine/applet-*";

for (const [applet, group, archive] of [
  ["SwingSample", "swing", ""],
  ["SwingSample", "swing", "a.jar"],
  ["ClockSample", "dates", ""],
  ["ClockSample", "common", "a.jar"],
]) {
  test(`the ${group} group is fetched before the VM has loaded, for ${archive || "a loose class"}`, async ({
    visit,
    site,
  }) => {
    const release = await holdBack(visit.page, snapshot);
    const bytes = readFileSync(join(await compileSamples(), `${applet}.class`));
    site.files.set(`/${applet}.class`, bytes).set("/a.jar", zipSync({ [`${applet}.class`]: bytes }));
    const groupFiles = () => site.requests.filter((path) => path.includes(`-${group}-`));
    await visit.open(`<applet code="${applet}" archive="${archive}" width="400" height="300"></applet>`);
    await expect.poll(groupFiles).toHaveLength(1);
    release();
    await visit.ready();
    expect(groupFiles()).toHaveLength(1);
  });
}

for (const hasLength of [true, false]) {
  const title = `loose classes of ${hasLength ? "a stated" : "no stated"} length`;
  test(`${title} are fetched once each, before the VM has loaded`, async ({ visit, site }) => {
    const release = await holdBack(visit.page, snapshot);
    const names = ["Chain", "ChainFirst", "ChainSecond"];
    for (const name of names) site.files.set(`/${name}.class`, classFile(name));
    if (!hasLength) site.headers.set("all", { "transfer-encoding": "chunked" });
    const classes = () => site.requests.filter((path) => path.endsWith(".class"));
    await visit.open('<applet code="Chain" width="50" height="50" thread="worker"></applet>');
    await expect.poll(classes).toHaveLength(names.length);
    release();
    await visit.printed("second");
    expect(classes()).toEqual(names.map((name) => `/${name}.class`));
  });
}

test("a loose class whose download breaks off is named", async ({ visit, site }) => {
  site.files.set("/Chain.class", classFile("Chain"));
  site.headers.set("/Chain.class", { "content-length": "100000", connection: "close" });
  await visit.open('<applet code="Chain" width="50" height="50"></applet>');
  await expect(visit.ready()).rejects.toThrow(/Chain\.class.* ended before the whole answer had arrived/);
});

for (const prefix of ["vm-", "applet-", "repacked-swing-"]) {
  test(`a damaged ${prefix}file is fetched again, and named if that is damaged too`, async ({ visit, site }) => {
    const [name] = readdirSync(join(distFolder, "machine")).filter((name) => name.startsWith(prefix));
    const path = `/rebrew/machine/${name}`;
    const damaged = readFileSync(join(distFolder, "machine", name)).subarray(0, -100);
    site.files.set(path, damaged);
    await visit.open('<applet code="SwingForm" codebase="classes" width="300" height="200"></applet>');
    await expect(visit.ready()).rejects.toThrow(new RegExp(`${name}.* is damaged`));

    site.files.delete(path);
    await visit.page.route(`**${path}`, (route) => route.fulfill({ body: damaged }), { times: 1 });
    await visit.run("SwingForm");
    await expect(visit.applet).toHaveAttribute("state", "running");
  });
}
