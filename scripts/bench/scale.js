// Times each feature on a usual input and on one ten times the size, beside `java` where it has the feature.
import { Failure } from "../lib/process.js";
import { commandCases } from "./scale/command.js";
import { moduleCases } from "./scale/module.js";
import { withTagCases } from "./scale/tag.js";

/**
 * @typedef {{ millis: number, checksum: string }} Timing
 * @typedef {(size: number) => Promise<Timing>} Timer
 * @typedef {{ title: string, size: number, rebrew: Timer, java?: Timer }} Case the title has N for the size
 */

/**
 * @param {string} title
 * @param {string[]} cells
 */
const printRow = (title, cells) => console.log(title.padEnd(52) + cells.map((cell) => cell.padStart(10)).join(""));

/** @param {Case} measured */
async function printCase({ title, size, rebrew, java }) {
  const times = [];
  const peerTimes = [];
  for (const each of [size, 10 * size]) {
    const own = await rebrew(each);
    const peer = await java?.(each);
    if (peer && peer.checksum !== own.checksum) {
      throw new Failure(`The checksums of "${title}" differ: ${own.checksum}, and ${peer.checksum} on java`);
    }
    times.push(own.millis);
    if (peer) peerTimes.push(peer.millis);
  }
  const cells = [...times, ...peerTimes].map((millis) => millis.toFixed(0));
  const ratio = java ? [`${(times[1] / peerTimes[1]).toFixed(1)}x`] : [];
  printRow(title.replace(/\bN\b/, size.toLocaleString("en-US")), [...cells, ...ratio]);
}

/**
 * @param {string} classes those of tests/bench
 * @param {string[]} filters parts of "WAY: TITLE"; none for all
 */
export async function timeAtScale(classes, filters) {
  /**
   * @param {string} way
   * @param {Case[]} cases
   */
  const printCases = async (way, cases) => {
    const wanted = cases.filter(
      ({ title }) => filters.length === 0 || filters.some((filter) => `${way}: ${title}`.includes(filter)),
    );
    if (wanted.length > 0) printRow(`${way}, in ms`, ["usual", "10 times", "java", "10 times", "ratio"]);
    for (const each of wanted) await printCase(each);
  };
  await printCases("command", commandCases(classes));
  await printCases("module", await moduleCases(classes));
  await withTagCases(classes, (cases) => printCases("tag", cases));
}
