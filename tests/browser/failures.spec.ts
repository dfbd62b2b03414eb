import { readdirSync } from "node:fs";
import { classFile, expect, jarOf, test, type Visit } from "./site.ts";

/** The element must show its error, and reject `ready` with it. */
async function failure(visit: Visit, attributes: string): Promise<string> {
  await visit.open(`<applet ${attributes} width="100" height="100"></applet>`);
  await expect(visit.applet).toHaveAttribute("state", "failed");
  const message = await visit.applet.evaluate((element: HTMLElement & { error: Error }) => element.error.message);
  await expect(visit.applet.getByRole("alert")).toContainText(message);
  await expect(visit.ready()).rejects.toThrow(message);
  return message;
}

test("a missing class", async ({ visit, site }) => {
  expect(await failure(visit, 'code="games.Pong.class"')).toBe(
    `The class games.Pong was not found: ${site.origin}/games/Pong.class is not on the server.`,
  );
});

test("a missing superclass", async ({ visit, site }) => {
  site.files.set("/Thrower.class", classFile("Thrower"));
  expect(await failure(visit, 'code="Thrower"')).toContain(`${site.origin}/Greeter.class is not on the server`);
});

test("a web page in place of a class", async ({ visit, site }) => {
  site.files.set("/Pong.class", "<html><body>Moved</body></html>");
  expect(await failure(visit, 'code="Pong"')).toContain(
    `${site.origin}/Pong.class is not a class file: it is a web page`,
  );
});

test("a class that is cut short", async ({ visit, site }) => {
  site.files.set("/Greeter.class", classFile("Greeter").subarray(0, 100));
  expect(await failure(visit, 'code="Greeter"')).toMatch(/Greeter.*ClassFormatError.*Truncated/);
});

test("a class that is no applet", async ({ visit }) => {
  expect(await failure(visit, 'code="java.lang.String"')).toContain("java.lang.String is not an applet");
});

test("a jar that is cut short", async ({ visit, site }) => {
  site.files.set("/a.jar", (await jarOf("Greeter.class")).subarray(0, 300));
  expect(await failure(visit, 'code="Greeter" archive="a.jar"')).toContain(
    `${site.origin}/a.jar is a damaged archive: it is cut short`,
  );
});

test("a jar with a damaged entry", async ({ visit, site }) => {
  site.files.set("/a.jar", (await jarOf("Greeter.class")).fill(7, 200, 210));
  expect(await failure(visit, 'code="Greeter" archive="a.jar"')).toContain(
    `${site.origin}/a.jar is a damaged archive: Greeter.class`,
  );
});

test("a server error", async ({ visit, site }) => {
  site.files.set("/a.jar", { status: 500 });
  expect(await failure(visit, 'code="Greeter" archive="a.jar"')).toMatch(/a\.jar.*500|500.*a\.jar/);
});

test("a connection that breaks", async ({ visit, site }) => {
  site.files.set("/Greeter.class", { hangUp: true });
  const message = await failure(visit, 'code="Greeter"');
  expect(message).toContain("could not be read");
  expect(message).toContain(`${site.origin}/Greeter.class`);
});

test("a missing part of the product", async ({ visit, site }) => {
  const wasm = readdirSync("dist/machine").find((name) => name.startsWith("vm-"));
  site.files.set(`/rebrew/machine/${wasm}`, { status: 404 });
  expect(await failure(visit, 'code="Greeter" codebase="classes"')).toContain(`${wasm}: HTTP 404`);
});

test("a tag with no class", async ({ visit }) => {
  expect(await failure(visit, "")).toContain('needs a "code" attribute');
});

test("an applet that stops its own thread in init", async ({ visit }) => {
  expect(await failure(visit, 'code="Thrower" codebase="classes" stops="yes"')).toContain("java.lang.ThreadDeath");
});

test("an exception in init, shown as text and logged with its stack trace", async ({ visit }) => {
  expect(await failure(visit, 'code="Thrower" codebase="classes"')).toBe(
    "Thrower failed in init(): java.lang.IllegalStateException: <b>no</b> board",
  );
  expect(visit.errors).toContainEqual(expect.stringMatching(/board\n\tat Thrower\.init\(Thrower\.java:\d+\)/));
});

test("an applet that lacks a parameter or a file says which, also if it runs on", async ({ visit, page, site }) => {
  const tag = (way: string, more = "") =>
    `<applet id=${way} way=${way} code=Needy codebase=classes width=300 height=150>${more}</applet>`;
  const alone = "<param name=separate_jvm value=true>";
  await visit.open(tag("number", "<?php echo $tags ?>") + tag("thread") + tag("bare") + tag("picture", alone));
  await expect(page.getByRole("alert")).toContainText(/NumberFormat.*parameter "color".*have run: <\?php echo \$tags/);

  const message = (way: string) => page.locator(`#${way}`).getByRole("status").locator("p");
  await expect(message("bare")).toContainText("has no parameters, and it has asked for these: file, zoom");
  await expect(message("bare")).toBeVisible();
  await expect(message("picture")).toContainText(`The server does not have ${site.origin}/classes/view.jpg`);

  // This one shows something, which the message must not cover unasked.
  await visit.shows(10, 10, "#00ff00", page.locator("#thread"));
  await expect(message("thread")).toContainText(/has died of java.lang.NullPointerException.*parameter "level"/);
  await expect(message("thread")).toBeHidden();
  await page.locator("#thread").getByText("!", { exact: true }).hover();
  await expect(message("thread")).toBeVisible();
  await expect(page.locator("#thread")).toHaveAttribute("state", "running");
});
