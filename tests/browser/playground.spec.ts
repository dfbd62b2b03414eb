import { writeFileSync } from "node:fs";
import { shareFragment } from "../../demo-site/scripts/playground/share.ts";
import { jdkTool } from "../../scripts/lib/paths.js";
import { quietly } from "../../scripts/lib/process.js";
import { coloursOf, mainWith, Playground } from "./demo.ts";
import { expect, test } from "./site.ts";

// Each page starts javac, so a test covers as much as one page can.
test.describe.configure({ timeout: 400_000 });

test("edits, runs and stops programs, and keeps their text as text", async ({ visit: { page }, site }) => {
  const playground = await Playground.open(page, site);
  const { output } = playground;
  await playground.write(mainWith('int n = "one";'));
  await expect(page.locator(".cm-lintRange-error")).toHaveText('"one"');
  await expect(page.locator("#problems")).toContainText("Main.java:3incompatible types");

  await playground.write(
    mainWith('System.out.print("<b>Name?</b> ");\nthrow new Error(new java.util.Scanner(System.in).next());'),
  );
  await playground.run("<b>Name?</b>");
  await page.getByRole("textbox", { name: "Input" }).fill("Zoë");
  await page.keyboard.press("Enter");
  await expect(output).toContainText("java.lang.Error: Zoë");
  await output.getByRole("button", { name: "Main.main(Main.java:4)" }).click();
  await expect(page.locator(".cm-activeLine")).toContainText("throw new Error");

  await playground.write(mainWith('System.out.println("looping");\nwhile (true) {}'));
  await playground.run("looping");
  await playground.press("Stop");
  await expect(output).toContainText("Stopped after");

  await playground.write(
    mainWith('for (int i = 0; i < 1000; i++) System.out.print("line\\n".repeat(1000));\nSystem.out.println("last");'),
  );
  await playground.run("Exited with code 0");
  expect(await output.textContent()).toMatch(/^(line\n){2000,3000}last\n/);

  await playground.addFile("<img src=x>.txt", Buffer.from("\ufeffa\r\nb"));
  await expect(page.getByRole("tab", { name: "<img src=x>.txt" })).toBeVisible();
  await expect(page.locator("main img:not(.cm-widgetBuffer), main b")).toHaveCount(0);

  await playground.choose("JVM assembly");
  await playground.run("gcd(1071, 462) = 21");
  const jar = await playground.download("Download a runnable jar");
  const saved = test.info().outputPath("euclid.jar");
  writeFileSync(saved, jar);
  expect(await quietly(jdkTool("java"), ["-jar", saved])).toContain("= 21");
  await playground.choose("Hello, planets");
  await playground.run("A year on Mars is 687 days.");
  await playground.addFile("euclid.jar", jar);
  await expect(page.locator("#jars")).toContainText("euclid.jar");
  await playground.write(mainWith('System.out.println("from the jar " + Euclid.gcd(12, 18));'));
  await playground.run("from the jar 6");

  const sources = await playground.download("Download the sources");
  await playground.choose("A VerifyError");
  await expect(page.locator(".cm-lintRange-warning")).toHaveText("fadd");
  await playground.run("is not assignable to float");
  await output.getByRole("button", { name: /@\d+$/ }).click();
  await expect(page.locator(".cm-activeLine")).toHaveText("fadd");
  await playground.addFile("sources.zip", sources);
  await expect(page.locator("#jars")).toContainText("euclid.jar");
  await playground.run("from the jar 6");
});

test("looks inside the machine, and shows windows", async ({ visit: { page }, site }) => {
  const playground = await Playground.open(page, site, "#example=stack");
  await expect(page.locator("#bytecode")).toContainText("static long factorial(int)");
  await page.locator(".cm-gutterElement").getByText("14", { exact: true }).click();
  await playground.press("Debug");
  await expect(page.locator(".cm-line.stopped")).toContainText("int mixed");
  const operands = page.locator("#operands span");
  for (const stack of [["6"], ["7", "6"], ["42"]]) {
    await page.keyboard.press("F4");
    await expect(operands).toHaveText(stack);
  }
  await playground.press("Back one instruction");
  await expect(operands).toHaveText(["7", "6"]);
  await expect(page.locator(".instruction.stopped")).toContainText("imul");
  await playground.press("Next line");
  await expect(page.locator("#locals")).toContainText("mixed41");
  await playground.press("Continue");
  await expect(playground.output).toContainText("41 120");
  await page.locator("#bytecode").getByRole("button", { name: /^#/ }).first().click();
  await expect(page.locator("#constants .on-line")).toContainText("java/lang/Object.<init>:()V");

  await playground.choose("Class initialisation");
  await playground.run("Cat is initialised");
  await expect(page.locator("#classes tr", { hasText: "Unicorn" }).locator("td")).toHaveText([/Unicorn/, /\d/, "", ""]);
  await playground.write(mainWith("for (int i = 0; i < 3_000_000; i++) args = new String[i % 9];\nSystem.gc();"));
  await playground.run("Exited with code 0");
  await expect(page.locator("#heap")).toContainText(/[1-9]\d* young collections?, 1 full/);
  await expect(page.locator("#compiled")).toContainText("Main.main(String[])");

  await playground.choose("A first applet");
  await playground.press("Run");
  const canvas = page.locator("#display canvas");
  await expect.poll(() => coloursOf(canvas)).toBeGreaterThan(100);
  await canvas.click();
  await expect(page.locator("#display .title")).toHaveText("Rosette: times 5");
  await page.locator("#display").getByRole("button", { name: "Close" }).click();
  await expect(playground.output).toContainText("Exited with code 0");
});

test("keeps work through a reload, another tab, a link and a full store", async ({
  visit: { page },
  site,
  otherSite,
  context,
}) => {
  // Saving needs no compiler.
  await context.route("**/rebrew/machine/**", () => {});
  const first = await Playground.open(page, site);
  await first.write("// first");
  await page.reload();
  await expect(first.source).toHaveText("// first");

  await first.press("Share");
  const link = await page.getByLabel("Link").inputValue();
  const frame = await page.getByLabel("To embed it").inputValue();
  await first.press("Close");
  const second = await Playground.open(await context.newPage(), site);
  await second.write("// second");
  await expect(first.source).toHaveText("// second");

  await second.page.goto(link);
  await expect(second.source).toHaveText("// first");
  await second.write("// from the link");
  await second.press("Examples");
  const files = [{ name: "Main.java", text: "" }];
  const withStrayJar = { name: "", args: "", files, libraries: [{ name: "../../a.jar", bytes: new Uint8Array() }] };
  await expect(second.page.locator('#project-list [href^="#project="]')).toHaveCount(2);
  await expect(first.source).toHaveText("// second");
  for (const [damaged, message] of [
    [link.slice(0, -9), "cut short"],
    [link.replace("share=1", "share=2"), "newer version"],
    [link.replace(/share=.*/, await shareFragment(withStrayJar)), "cannot be a file's name"],
  ]) {
    await second.page.goto(damaged);
    await expect(second.page.getByRole("alert")).toContainText(message);
  }
  otherSite.files.set("/lesson.html", frame);
  await second.page.goto(`${otherSite.origin}/lesson.html`);
  await expect(second.page.frameLocator("iframe").locator(".cm-content")).toHaveText("// first");
  await second.page.close();

  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(`filler${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  const long = `// ${"full ".repeat(30)}store`;
  await first.write(long);
  await expect(page.locator("#save-state")).toHaveText("Saved");
  await page.reload();
  await expect(first.source).toHaveText(long);

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await first.write(`${long}, and no room at all`);
  await expect(page.getByRole("alert")).toContainText("not saved");
});
