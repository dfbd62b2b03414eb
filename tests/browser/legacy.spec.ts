import { classFile, expect, test } from "./site.ts";

const onePixelGif = Buffer.from("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs=", "base64");

test("removed classes and methods, the page's encoding, and a file in the wrong letter case", async ({
  visit,
  site,
}) => {
  site.files.set("/classes/Dot.gif", onePixelGif);
  await visit.open('<meta charset="iso-8859-1"><applet code="Relics" codebase="classes"></applet>');
  await visit.ready();
  expect(visit.output).toEqual([
    "encoded RHVr6Q==",
    "peer true",
    "loader true",
    "specification 1.8",
    "look MotifLookAndFeel",
    "image true",
  ]);
});

test("only a class for Java 1.0 may have text after a number", async ({ visit, site, page }) => {
  const early = classFile("Formula");
  early.writeUInt32BE(0x0003_002d, 4);
  site.files.set("/early/Formula.class", early);
  await visit.open(
    '<applet code="Formula" codebase="early"></applet><applet code="Formula" codebase="classes"></applet>',
  );
  await visit.ready();
  expect(visit.output).toEqual(["1.5", "-2000.0"]);
  await expect(page.getByRole("alert")).toContainText("NumberFormatException");
});
