import { expect, holdBack, jarOf, test } from "./site.ts";

test("runs from init to destroy, with its parameters", async ({ visit, site }) => {
  await visit.run("Greeter", { GREETING: "gr&uuml;&szlig; dich" });
  expect(await visit.applet.getAttribute("state")).toBe("running");
  expect(await visit.pixel(10, 10)).toBe("#336699");
  expect(visit.output).toEqual(["init 1 grüß dich 300x200", `code base ${site.origin}/classes/`, "start true"]);

  await visit.applet.evaluate((element) => element.remove());
  await visit.printed("destroy");
  expect(visit.output.slice(3)).toEqual(["stop false", "destroy"]);
  await expect.poll(() => visit.page.workers()).toEqual([]);
});

test("reports states and output as events, and restarts afresh", async ({ visit, page }) => {
  await visit.open(`
    <script>
      seen = [];
      addEventListener("statechange", (event) => seen.push(event.target.state));
      addEventListener("console", ({ detail }) => detail.text.startsWith("init") && seen.push(detail.text));
    </script>
    <rebrew-applet code="Greeter" codebase="classes" width="40" height="30"></rebrew-applet>`);
  await visit.ready();
  await page.evaluate("document.applets[0].restart()");
  const once = ["loading", "init 1 null 40x30", "running"];
  expect(await page.evaluate("seen")).toEqual([...once, ...once]);
});

test("applets share statics only when they have the same archives, and find each other", async ({ visit, site }) => {
  site.files.set("/classes/own.jar", await jarOf("Greeter.class"));
  const tag = (name: string, more = "") =>
    `<applet code="Greeter" codebase="classes" name="${name}" width="9" height="9" ${more}>
       <param name="greeting" value="${name}"><param name="friend" value="FIRST"></applet>`;
  await visit.open(tag("first"));
  await visit.ready();
  await visit.page.evaluate(
    (tags) => document.body.insertAdjacentHTML("beforeend", tags),
    tag("second") + tag("third", 'archive="own.jar"'),
  );
  await visit.printed("init 2 second 9x9");
  await visit.printed("init 1 third 9x9");
  await visit.printed("third found first");
  expect(visit.page.workers()).toHaveLength(1);
});

test("loads from a jar, past an archive that is missing but not needed", async ({ visit, site }) => {
  site.files.set("/lib/greeter.jar", await jarOf("Greeter.class"));
  await visit.open(
    '<applet code="Greeter.class" archive="gone.jar, ./lib/greeter.jar" width="20" height="20"></applet>',
  );
  await visit.ready();
  expect(await visit.pixel(10, 10)).toBe("#336699");
  expect(site.requests).not.toContain("/Greeter.class");
});

test("follows the size of its box, also while it loads", async ({ visit, page }) => {
  const widen = (width: number) =>
    visit.applet.evaluate((element, to) => element.setAttribute("width", `${to}`), width);
  const arrive = await holdBack(page, "**/Greeter.class");
  await visit.open('<applet code="Greeter" codebase="classes" width="300" height="200"></applet>');
  await expect(page.getByText(/ MB$/)).toBeVisible();
  await widen(400);
  arrive();
  await visit.shows(390, 10, "#336699");
  await widen(500);
  await visit.shows(490, 10, "#336699");
});
