import { showApplet } from "../headless/headless_page.ts";
import { openSite } from "../headless/site.ts";
import { check, parseWords } from "./arguments.ts";
import { writeText } from "./standard_streams.ts";

const appletUsage = `Usage: rebrew applet PAGE --screenshot=OUT.png [options]

Runs the first applet of PAGE, a file or an http(s) address, with no browser and on a virtual clock.

  --screenshot=OUT.png     where to write its picture
  --after=MS               how long it runs after its first frame (default: 1000)
  --windows                also writes each open window, as OUT-1.png and so on
  --scale=N                pixels for each of the page's, from 1 to 3
  --date=DATE              the time at which it starts, such as 1997-03-01T10:08:00Z (default: now)
  --root=DIR               the site's folder (default: the smallest that holds the page and the applet's code)
  --allow-net=HOST[:PORT]  may open http(s) URLs there too
  --timeout=SECONDS        gives up after this much real time (default: 120)
  --verbose-class          lists each class as it loads
`;

const options = {
  screenshot: { type: "string" },
  after: { type: "string", default: "1000" },
  windows: { type: "boolean" },
  scale: { type: "string", default: "1" },
  date: { type: "string" },
  root: { type: "string" },
  "allow-net": { type: "string", multiple: true, default: [] as string[] },
  timeout: { type: "string", default: "120" },
  "verbose-class": { type: "boolean" },
} as const;

/** `rebrew applet`. Resolves to the exit code. */
export async function appletCommand(base: string, words: readonly string[]): Promise<number> {
  const { values, positionals } = parseWords(words, options);
  if (values.help) {
    writeText(1, appletUsage);
    return 0;
  }
  const { screenshot } = values;
  const date = new Date(values.date ?? Date.now());
  check(positionals.length === 1, "name one page");
  check(screenshot, "--screenshot needs the name of the PNG file to write");
  check(/^\d+$/.test(values.after), "--after needs a whole number of milliseconds");
  check(/^[123]$/.test(values.scale), "--scale needs 1, 2 or 3");
  check(Number.isFinite(date.getTime()), "--date needs a date such as 1997-03-01T10:08:00Z");
  check(Number(values.timeout) > 0, "--timeout needs a number of seconds above zero");

  const { applet, windows } = await showApplet(await openSite(positionals[0], values.root), {
    base,
    date,
    afterMillis: Number(values.after),
    pixelRatio: Number(values.scale),
    net: values["allow-net"].flatMap((hosts) => hosts.split(",")),
    timeMs: Number(values.timeout) * 1000,
    verboseClass: values["verbose-class"],
    log: (isError, text) => writeText(isError ? 2 : 1, `${text}\n`),
  });
  const { writeFileSync } = process.getBuiltinModule("node:fs");
  writeFileSync(screenshot, applet.toPng());
  for (const [index, window] of values.windows ? windows.entries() : []) {
    writeFileSync(`${screenshot.replace(/\.png$/i, "")}-${index + 1}.png`, window.toPng());
  }
  return 0;
}
