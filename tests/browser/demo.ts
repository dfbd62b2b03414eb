// Ways to drive the demo site's playground.
import type { Locator, Page } from "@playwright/test";
import { downloadOf, expect, type Site } from "./site.ts";

export const mainWith = (body: string) =>
  `public class Main {\npublic static void main(String[] args) throws Exception {\n${body}\n}\n}`;

export class Playground {
  readonly source: Locator;
  readonly output: Locator;

  constructor(readonly page: Page) {
    this.source = page.locator(".cm-content");
    this.output = page.getByRole("log");
  }

  static async open(page: Page, site: Site, fragment = ""): Promise<Playground> {
    await page.goto(`${site.origin}/demo/playground.html${fragment}`);
    const playground = new Playground(page);
    await expect(playground.source).not.toBeEmpty();
    return playground;
  }

  async write(text: string): Promise<void> {
    await this.source.press("ControlOrMeta+a");
    // In Firefox, Playwright's insertText changes the DOM behind the editor's back.
    await this.source.evaluate((editor, pasted) => {
      const clipboardData = { getData: () => pasted };
      editor.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
    }, text);
  }

  press(name: string): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  view(name: string): Promise<void> {
    return this.page.getByRole("tab", { name, exact: true }).click();
  }

  async choose(example: string): Promise<void> {
    await this.press("Examples");
    await this.page.getByRole("link", { name: example, exact: true }).click();
    await expect(this.page.locator("#project-name")).toHaveValue(example);
  }

  async run(expected: string | RegExp): Promise<void> {
    await this.press("Run");
    await expect(this.output).toContainText(expected);
  }

  addFile(name: string, buffer: Buffer): Promise<void> {
    return this.page.locator("#file-picker").setInputFiles({ name, buffer, mimeType: "application/octet-stream" });
  }

  async download(item: string): Promise<Buffer> {
    await this.press("More");
    return (await downloadOf(this.page, () => this.press(item))).bytes;
  }
}

/** How many colours a canvas shows, which tells a picture from a blank. */
export const coloursOf = (canvas: Locator) =>
  canvas.evaluate((element: HTMLCanvasElement) => {
    const pixels =
      element.width > 0 ? element.getContext("2d")?.getImageData(0, 0, element.width, element.height) : null;
    return new Set(new Uint32Array(pixels?.data.buffer ?? new ArrayBuffer(0))).size;
  });
