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
