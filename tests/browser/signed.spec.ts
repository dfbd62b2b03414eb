import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptyFolder } from "../../scripts/lib/files.js";
import { buildFolder, jdkTool } from "../../scripts/lib/paths.js";
import { quietly } from "../../scripts/lib/process.js";
import { classesFolder } from "./compile_applets.ts";
import { classFile, expect, type Site, test, type Visit } from "./site.ts";

/** Each browser's tests make their own, as they may run at the same time. */
const folder = join(buildFolder, `signed-applets-${process.env.TEST_PARALLEL_INDEX}`);
const jdk = (name: string, ...args: string[]) =>
  quietly(jdkTool(name), ["-J-XX:TieredStopAtLevel=1", ...args], { cwd: folder });

test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  emptyFolder(folder);
  const store = ["-keystore", "keys", "-storepass", "password"];
  const owner = 'CN="<b>Test</b> Signer", O=Tests';
  await jdk("keytool", ...store, "-genkeypair", "-alias", "test", "-keyalg", "RSA", "-keysize", "512", "-dname", owner);
  await jdk("jar", "cf", "signed.jar", "-C", classesFolder, "Sandboxed.class");
  // As weak as the signatures of the 1990s.
  await jdk("jarsigner", ...store, "-digestalg", "SHA-1", "-sigalg", "MD5withRSA", "signed.jar", "test");
});

async function open(visit: Visit, jar: string, otherSite: Site): Promise<void> {
  visit.site.files.set("/classes/a.jar", readFileSync(join(folder, jar)));
  await visit.open(`<applet code="Sandboxed" codebase="classes" archive="a.jar">
    <param name="elsewhere" value="${otherSite.origin}/data.txt"></applet>`);
}

test("a signature unlocks the VM, and only the visitor the network", async ({ visit, page, otherSite }) => {
  await open(visit, "signed.jar", otherSite);
  const prompt = page.getByRole("dialog");
  await expect(prompt).toContainText(`connect to ${otherSite.origin}`);
  await expect(prompt).toContainText("signed by “<b>Test</b> Signer”.That name is unverified");
  for (const line of [
    /^user.home: \/home/,
    /^write a file: java.io/,
    /^class loader: java.net/,
    /^process: denied/,
    /^native library: denied/,
    /^socket: denied/,
  ]) {
    await visit.printed(line);
  }
  const allow = prompt.getByRole("button", { name: "Allow", exact: true });
  await expect(allow).toBeEnabled();
  await allow.dispatchEvent("click");
  await prompt.getByRole("button", { name: "Don't allow" }).click();
  await visit.printed(/^other origin: denied/);
  expect(otherSite.requests).toEqual([]);

  await page.reload();
  await allow.click();
  await expect.poll(() => otherSite.requests).toEqual(["/data.txt"]);
  await expect(prompt).toHaveCount(0);
});

const original = () => classFile("Sandboxed").toString("latin1");
const changes: [what: string, name: string, contents: () => string, cause: RegExp][] = [
  ["a changed class", "Sandboxed.class", () => original().replace("editor", "EDITOR"), /digest error for Sandboxed/],
  ["an added class", "Extra.class", original, /does not cover Extra.class/],
  ["a changed signature", "META-INF/TEST.SF", () => "Signature-Version: 1.0\r\n\r\n", /cannot verify signature/],
];
for (const [what, name, contents, cause] of changes) {
  test(`a signed jar with ${what} is refused`, async ({ visit, otherSite }) => {
    mkdirSync(join(folder, "META-INF"), { recursive: true });
    writeFileSync(join(folder, name), contents(), "latin1");
    copyFileSync(join(folder, "signed.jar"), join(folder, "changed.jar"));
    await jdk("jar", "uf", "changed.jar", name);
    await open(visit, "changed.jar", otherSite);
    await expect(visit.ready()).rejects.toThrow(
      new RegExp(`a.jar has been changed since it was signed.*${cause.source}`),
    );
    expect(visit.output).toEqual([]);
  });
}
