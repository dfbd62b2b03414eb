import { expect, jarOf, test } from "./site.ts";

const megabyte = 2 ** 20;

test("an archive past a limit is refused by name", async ({ visit, site, page }) => {
  const jar = await jarOf("Greeter.class");
  const declaring = (megabytes: number) => {
    const copy = Buffer.from(jar);
    copy.writeUInt32LE(megabytes * megabyte, copy.readUInt32LE(copy.length - 6) + 24);
    return copy;
  };
  const refusals: [archive: Buffer, message: string][] = [
    [Buffer.alloc(101 * megabyte), "0.jar is larger than the limit of 100 MB"],
    [declaring(513), "1.jar unpacks to more than the limit of 512 MB"],
    [declaring(65), "2.jar is larger than the limit of 64 MB"],
  ];
  const tags = refusals.map(([archive], index) => {
    site.files.set(`/${index}.jar`, archive);
    return `<applet code="Greeter" archive="${index}.jar"></applet>`;
  });
  await visit.open(tags.join(""));
  for (const [index, [, message]] of refusals.entries()) {
    await expect(page.locator("rebrew-applet").nth(index)).toContainText(message);
  }
});
