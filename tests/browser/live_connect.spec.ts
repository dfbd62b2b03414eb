import type { Page } from "@playwright/test";
import { expect, test } from "./site.ts";

const tag = (attributes: string, content = "") =>
  `<applet code="Scripted" codebase="classes" width="20" height="20" ${attributes}>${content}</applet>`;

// No test here may depend on how long a busy machine takes to start a VM.
test.beforeEach(({ page }) => page.addInitScript("RebrewConfig = { callTimeoutMs: Infinity }"));

/** Each expression is evaluated in one turn of the page, and gives its value or what it threw. */
async function expectAnswers(page: Page, answers: Record<string, unknown>): Promise<void> {
  for (const [expression, expected] of Object.entries(answers)) {
    const actual = await page.evaluate(`try { [${expression}] } catch (thrown) { ["threw " + thrown] }`);
    expect
      .soft((actual as unknown[]).at(-1), expression)
      .toEqual(expected instanceof RegExp ? expect.stringMatching(expected) : expected);
  }
}

test("scripts and a mayscript applet call each other, and get the answers at once", async ({ visit, page }) => {
  await visit.open(`
    <body onload="atLoad = [document.app.label, document.app.state, frames.length]">
    <script>function down(depth) { return depth == 0 ? "bottom" : document.app.callPage("down", depth - 1); }</script>
    ${tag('name="app" id="byId" mayscript', '<param name="oninit" value="duringInit = document.app.add(1)">')}
    <script>early = document.app.add(10); wasActive = document.app.isActive();</script>`);
  expect(page.workers()).toEqual([]);
  expect(await page.evaluate("early")).toBe(11);
  await expectAnswers(page, {
    atLoad: ["initialized", "running", 0],
    "[duringInit, wasActive]": [1, false],
    "document.applets[0].add(1), document.applets.app.add(1), byId.add(1), app.add(1), app.applet.ADD(1)": 16,
    "[document.all.app, document.all.byId].map((found) => found === app)": [true, true],
    'document.getElementsByTagName("applet")[0].restart()': "the applet's own",
    'app.remove("ized"), app.translate(document.getElementById("app").label)': "le initial",
    "[new String(1), new Number(1)].map((value) => app.pick(value))": ["String", "int"],
    "app.label = 5, app.label + app.instances + typeof app.total": "51undefined",
    'app.takes("7.9", "1e2", "", 0.5, 65)': "7 100.0 false 0.5 A",
    "app.takes(null, true, 2, 1e21, 'z')": "0 1.0 true 1e+21 z",
    'app.takes("seven", 0, 0, 0, 0)': /^threw TypeError: The string "seven" is not a number/,
    "[1, 1.5, '1', app, {}].map((value) => app.pick(value))": ["int", "double", "String", "Applet", "JSObject"],
    'app["pick(String)"](1)': "String",
    "app.big()": 2 ** 40,
    "app.numbers[1] = 9, [app.numbers.length, ...app.numbers, app.numbers[3]]": [3, 1, 9, 3, undefined],
    "app.show([[1, 2], ['3']])": "[[1.0, 2.0], [3.0]]",
    '"" + app.getSize() + app.getSize().width': "java.awt.Dimension[width=20,height=20]20",
    "new app.Packages.java.lang.StringBuffer('a').append(1).toString() + java.lang.Math.max(1, 2)": "a12",
    "Packages.Scripted.instances": 1,
    'java.lang.System.getProperty("user.home")': /^threw JavaError: java.security.AccessControlException/,
    "app.fail()": "threw JavaError: java.lang.IllegalStateException: no board",
    'app.inPage("document.body") === document.body': true,
    'app.inPage("missing()")': "caught ReferenceError: missing is not defined",
    'window.own = () => { throw new RangeError("own"); }, app.callPage("own", 0)': "threw RangeError: own",
    "down(20)": "bottom",
    "o = { list: [1], removed: 1, twice: (n) => 2 * n }, [app.edit(o), JSON.stringify(o)]": [
      42,
      '{"list":[2],"added":"by Java"}',
    ],
  });
  await page.evaluate(`app.follow("javascript:followed = 'a%20b#c'")`);
  expect(await page.evaluate("followed")).toBe("a b#c");
});

test("without mayscript an applet reaches only what it is given", async ({ visit, page }) => {
  await visit.open(`<body onload="">${tag('name="app"')}`);
  await expectAnswers(page, {
    'app.inPage("reached = true")': /^caught .*mayscript/,
    "app.edit({ list: [1], twice: (n) => 2 * n })": 42,
    'app.member({}, "constructor")': /^threw .*mayscript/,
    'app.member(window, "document")': /^threw .*mayscript/,
    'app.member(document.body, "ownerDocument")': null,
  });
  await page.evaluate('app.follow("javascript:reached = true")');
  await expect.poll(() => visit.errors).toContainEqual(expect.stringContaining("needs the mayscript attribute"));
  expect(await page.evaluate("window.reached")).toBeUndefined();
});

test("a call that needs a missing part of the library says so, and the next can succeed", async ({ visit, page }) => {
  await visit.open(`<body onload="">${tag('name="app"')}`);
  await page.route("**/rebrew/library/*", (route) => route.fulfill({ status: 404 }));
  await expectAnswers(page, { "app.add(0), new java.util.BitSet(), new java.sql.Date(0)": /^threw .*not be fetched/ });
  await page.unrouteAll();
  await expectAnswers(page, { "app.add(1)": 1 });
});

test("in a Worker, calls give promises, and the applet still waits for the page", async ({ visit, page }) => {
  await visit.open(tag('name="app" mayscript', '<param name="oninit" value="duringInit = 1">'));
  await visit.ready();
  expect(page.workers()).toHaveLength(1);
  await expectAnswers(page, { "app.add(1) instanceof Promise": true, duringInit: 1 });
  expect(await page.evaluate('Promise.all([app.applet.add(1), app.label, app.inPage("6 * 7")])')).toEqual([
    2,
    "initialized",
    42,
  ]);
});

test("a call can wait for downloads, which keep to the policy", async ({ visit, page, site, otherSite }) => {
  site.files.set("/classes/data.txt", "the data");
  await page.context().addCookies([{ name: "session", value: "secret", url: site.origin }]);
  site.files.set("/classes/moved.txt", { status: 302, location: `${otherSite.origin}/elsewhere.txt` });
  await visit.open(`<body onload="">${tag('name="app"')}`);
  await expectAnswers(page, {
    "app.loadLate()": "late",
    "app.redOfLinearGray()": 188,
    'app.read("data.txt")': "the data",
    'app.read("absent.txt")': /^threw JavaError: java.io.FileNotFoundException/,
    'app.read("moved.txt")': /^threw JavaError: java.io.IOException/,
  });
  expect(site.requestsWithCookies).toContain("/classes/Scripted$Late.class");
  expect(site.requestsWithCookies).not.toContain("/classes/data.txt");
  expect(otherSite.requests).toEqual([]);
});

const taken = "Object Map Set Promise Error Event Node Element Text URL Response Headers Symbol Proxy Reflect fetch";
const oldScript = `<script>
  ${`${taken} reportError addEventListener getComputedStyle`.replace(/\w+/g, "function $&() {}")}
  var origin = 0, performance = "good", crypto = [];
  Array.from = Array.prototype.entries = Array.prototype.reduce = function () { return []; };
</script>`;
const product = '<script src="/rebrew/rebrew.js"></script>';

for (const [order, scripts] of Object.entries({ before: oldScript + product, after: product + oldScript })) {
  test(`a script ${order} ours may take the names of the browser's globals`, async ({ visit, page, site }) => {
    site.files.set("/classes/data.txt", "the data");
    const report = "console.log(document.app.add(2) + document.app.label + document.app.read('data.txt'))";
    const inWorker = '<rebrew-applet code="Greeter" codebase="classes" width="99" height="99"></rebrew-applet>';
    const watch = "<script>document.addEventListener('statechange', (e) => console.log(e.target.state))</script>";
    site.files.set("/old.html", `${scripts}${watch}<body onload="${report}">${tag('name="app"')}${inWorker}`);
    await page.goto(`${site.origin}/old.html`);
    await visit.printed("2initializedthe data");
    await expect.poll(() => visit.output.filter((line) => line === "running")).toHaveLength(2);
    expect(visit.errors).toEqual([]);
  });
}

test("a page stays responsive while Java is busy, and a call has a deadline", async ({ visit, page }) => {
  await visit.open(`<body onload="">${tag('name="app"')}`);
  await page.evaluate("app.spinInBackground()");
  const ticks = "new Promise((resolve) => { let count = 0; setInterval(() => ++count == 20 && resolve(app.big())); })";
  expect(await page.evaluate(ticks)).toBe(2 ** 40);
  await page.evaluate("RebrewConfig.callTimeoutMs = 200");
  await expectAnswers(page, {
    "app.spin()": /^threw Error: A call into the applet has not returned after 0.2 s/,
    "app.big()": /^threw Error: Java is still busy with an earlier call/,
  });
});

test("frames share a VM, which outlives any one of them", async ({ visit, page, site }) => {
  const script = '<script src="/rebrew/rebrew.js"></script>';
  site.files.set("/left.html", script + tag('name="first"'));
  site.files.set("/right.html", script + tag('name="second" mayscript'));
  await visit.open(`<frameset cols="50%,50%" onload="atLoad = left.document.first.instances">
    <frame name="left" src="left.html"><frame name="right" src="right.html"></frameset>`);
  await expectAnswers(page, {
    atLoad: 2,
    'right.document.second.find("first") === left.document.first.applet': true,
    'right.document.second.inPage("name")': "right",
  });
  await page.evaluate('void (left.location = "about:blank")');
  await expect.poll(() => page.evaluate('right.document.second.find("first") === null')).toBe(true);
  await expectAnswers(page, { "right.document.second.instances": 2 });
});
