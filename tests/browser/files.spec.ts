import { classFile, expect, test, Visit } from "./site.ts";

/** Runs Keeper, and gives the outcome of each step. */
async function keep(visit: Visit, config: object, steps: string[], codeBase = "classes"): Promise<string[]> {
  visit.output.length = 0;
  await visit.open(`<script>RebrewConfig = ${JSON.stringify(config)}</script>
    <applet code="Keeper" codebase="${codeBase}"><param name="steps" value="${steps.join(", ")}"></applet>`);
  await visit.ready();
  await expect.poll(() => visit.output.length).toBe(steps.length);
  return visit.output.map((line, index) => line.slice(`${steps[index]}: `.length));
}

/** Runs in the page. The browser stores a file some time after the applet has closed it. */
async function storedPaths(): Promise<string[]> {
  const resultOf = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const database = await resultOf(indexedDB.open("rebrew-files"));
  const keys = await resultOf(database.transaction("files").objectStore("files").getAllKeys());
  database.close();
  return keys.map((key) => (key as string[])[1]);
}

const missing = expect.stringContaining("NoSuchFileException");

test("the page can grant an applet files in memory, which end with it", async ({ visit }) => {
  const config = { policy: { files: "memory" } };
  expect(await keep(visit, config, ["write a.txt one", "read a.txt", "read /etc/hostname"])).toEqual([
    "ok",
    "one",
    expect.stringContaining("SecurityException"),
  ]);
  expect(await keep(visit, config, ["read a.txt"])).toEqual([missing]);
});

test("persistent files are whole, private to a code base, and under a quota", async ({ visit, site, context }) => {
  const config = { policy: { files: "persistent" }, limits: { persistentBytes: 20 } };
  const steps = ["folder new", "write new/a.txt first", "move new game", `write big ${"x".repeat(16)}`];
  expect(await keep(visit, config, [...steps, "sync log synced", "begin game/a.txt sec"])).toEqual([
    ...["true", "ok", "true", "java.io.IOException: No space left on device"],
    ...["ok", "left open"],
  ]);
  await expect.poll(() => visit.page.evaluate(storedPaths)).toContain("log");
  const next = new Visit(await context.newPage(), site);
  await visit.page.close();
  expect(await keep(next, config, ["read game/a.txt", "read log", "list game"])).toEqual([
    "first",
    "synced",
    "[a.txt]",
  ]);

  site.files.set("/other/Keeper.class", classFile("Keeper"));
  expect(await keep(next, config, ["read game/a.txt", "list ."], "other")).toEqual([missing, "[]"]);
});

test("files that a later version has stored are refused, and left alone", async ({ visit, page }) => {
  await visit.open("");
  await page.evaluate(() => new Promise((opened) => (indexedDB.open("rebrew-files", 2).onsuccess = () => opened(0))));
  await expect(keep(visit, { policy: { files: "persistent" } }, ["list ."])).rejects.toThrow(
    /a later version of Rebrew/,
  );
});
