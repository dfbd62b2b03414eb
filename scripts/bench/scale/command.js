// The cases that run through `rebrew run`.
import { runtimes } from "../../testing/runtimes.js";
import { java, loadings, made, numberLines, runProcess } from "./jobs.js";

/** @type {[title: string, size: number, job: string][]} */
const computations = [
  ["N small files", 1000, "Streams.manyFiles"],
  ["a file of N MB", 5, "Streams.largeFile"],
  ["N thousand pixels to PNG and back", 1200, "Images.png"],
  ["N thousand pixels to JPEG and back", 1200, "Images.jpeg"],
  ["N thousand pixels to GIF and back", 1200, "Images.gif"],
  ["N thousand pixels, scaled", 1200, "Images.scale"],
  ["N thousand pixels, AffineTransformOp", 1200, "Images.rotate"],
  ["N thousand pixels, ConvolveOp", 1200, "Images.blur"],
  ["N thousand pixels, getRGB and setRGB", 1200, "Images.invert"],
  ["N thousand pixels, an ImageFilter", 1200, "Images.filter"],
  ["N threads at a barrier", 100, "Control.threads"],
  ["recursion N deep", 100_000, "Control.recurse"],
  ["N exceptions", 50_000, "Control.exceptions"],
  ["N KB of text to bytes and back, ten times", 1000, "Library.recode"],
  ["N KB of text, replaceAll and split", 200, "Library.regex"],
  ["N KB, CRC32", 5000, "Library.crc"],
  ["N KB, CRC32 a byte at a time", 1000, "Library.crcByByte"],
  ["N KB, SHA-256", 5000, "Library.sha256"],
  ["N KB through gzip and back", 500, "Library.gzip"],
  ["the factorial of N, as text", 2000, "Library.factorial"],
  ["a stream of N, grouped", 300_000, "Library.group"],
  ["N reflective look-ups and calls", 50_000, "Library.reflect"],
];

/** @type {[title: string, size: number, job: string, stdin?: typeof numberLines][]} */
const pipes = [
  ["N lines of println, to a pipe", 30_000, "Streams.println"],
  ["N lines of printf, to a pipe", 3000, "Streams.printf"],
  ["N lines of stdin, by readLine", 300_000, "Streams.readLines", numberLines],
  ["N lines of stdin, by Scanner", 50_000, "Streams.scan", numberLines],
];

/**
 * @param {string} title
 * @param {number} size
 * @param {(runtime: string[], size: number) => Promise<import("../scale.js").Timing>} time
 * @returns {import("../scale.js").Case}
 */
const onBoth = (title, size, time) => ({
  title,
  size,
  rebrew: (each) => time(runtimes.rebrew, each),
  java: (each) => time(java, each),
});

/** @param {string} classes */
export function commandCases(classes) {
  /**
   * @param {string} job
   * @param {number} size
   */
  const launch = (job, size, path = classes) => ["-Djava.awt.headless=true", "-cp", path, "scale.Job", job, `${size}`];
  return [
    ...Object.values(loadings).map(({ title, size, job, input }) =>
      onBoth(title, size, async (runtime, each) => {
        return runProcess([...runtime, ...launch(job, each, await made(classes, input(each)))]).whole;
      }),
    ),
    ...pipes.map(([title, size, job, stdin]) =>
      onBoth(title, size, async (runtime, each) => {
        return runProcess([...runtime, ...launch(job, each)], { input: stdin?.(each) }).whole;
      }),
    ),
    ...computations.map(([title, size, job]) =>
      onBoth(title, size, async (runtime, each) => runProcess([...runtime, ...launch(job, each)]).job),
    ),
  ];
}
