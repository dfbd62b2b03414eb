import type { JSHandle } from "@playwright/test";
import type { AppletElement } from "../../web/page/element.ts";
import { expect, test, type Visit } from "./site.ts";

type Handle = JSHandle<Awaited<ReturnType<AppletElement["checkpoint"]>>>;

const colors = ["#ff0000", "#00ff00", "#0000ff"];

const checkpoint = (visit: Visit): Promise<Handle> =>
  visit.applet.evaluateHandle((element: AppletElement) => element.checkpoint());

const restore = (visit: Visit, handle: Handle) =>
  visit.applet.evaluate((element: AppletElement, saved) => element.restore(saved), handle);

/** Plays a round, and gives the line of its result. */
async function play(visit: Visit, round: number): Promise<string | undefined> {
  visit.output.length = 0;
  await visit.click(20, 20);
  await visit.printed(new RegExp(`^round ${round}:`));
  await visit.shows(20, 20, colors[round % colors.length]);
  return visit.output.find((line) => line.startsWith("round"));
}

for (const thread of ["worker", "page"]) {
  test(`a game of several threads is rewound and plays on, with thread="${thread}"`, async ({ visit }) => {
    const windows = visit.page.locator("rebrew-window");
    await visit.open(`<applet code="Race" codebase="classes" width="300" height="200" thread="${thread}"></applet>`);
    await visit.ready();
    await play(visit, 1);
    const handle = await checkpoint(visit);
    const second = await play(visit, 2);
    await expect(windows).toHaveCount(0);

    for (const isRestarted of [false, true]) {
      if (isRestarted) await visit.applet.evaluate((element: AppletElement) => element.restart());
      await restore(visit, handle);
      expect(await visit.pixel(20, 20)).toBe(colors[1]);
      await expect(visit.applet).toHaveAttribute("state", "running");
      await expect(windows).toHaveCount(1);
      expect(await play(visit, 2)).toBe(second);
    }
    expect(visit.errors).toEqual([]);
  });
}

test("restore takes only a checkpoint's handle", async ({ visit }) => {
  await visit.run("Race");
  const restoring = visit.applet.evaluate((element: AppletElement) => element.restore({} as never));
  await expect(restoring).rejects.toThrow("restore needs what checkpoint() gave");
  await play(visit, 1);
});
