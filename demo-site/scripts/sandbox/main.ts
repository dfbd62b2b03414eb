// The sandbox's page: a program, its limits, and how it ended.
import { compile, type RunResult, run } from "rebrew";
import { ConsoleView } from "../common/console_view.ts";
import { button, byId, count, create, duration, megabytes } from "../common/dom.ts";
import { HeapPlot } from "../common/heap_plot.ts";
import { reporting } from "../common/notice.ts";
import { Editor } from "../playground/editor.ts";
import { createLimitsForm } from "./limits_form.ts";
import deadlock from "./programs/deadlock.java";
import disk from "./programs/disk.java";
import endless from "./programs/endless.java";
import breakout from "./programs/escape.java";
import memory from "./programs/memory.java";
import output from "./programs/output.java";
import recursion from "./programs/recursion.java";
import threads from "./programs/threads.java";

const programs = {
  "Endless loop": endless,
  "Memory hog": memory,
  "Thread bomb": threads,
  "Output flood": output,
  "Disk filler": disk,
  "Escape artist": breakout,
  Deadlock: deadlock,
  "Runaway recursion": recursion,
};
const headlines: Record<string, string> = {
  "time-limit": "Stopped at the time limit",
  "fuel-limit": "Out of fuel",
  "output-limit": "Stopped at the output limit",
  "memory-limit": "Stopped at the memory limit",
  deadlock: "Deadlocked",
  aborted: "Stopped by you",
  crashed: "Crashed",
};

let source = "";
let stopper = new AbortController();
const readLimits = createLimitsForm(byId("limits"));
const consoleView = new ConsoleView(byId("console"));
const heapPlot = new HeapPlot(byId("heap-plot"));
const editor = new Editor(byId("editor"), {
  edited({ text }) {
    source = text;
  },
});

function showVerdict(headline: string, ...details: (Node | string)[]): void {
  const paragraphs = details.map((detail) => (typeof detail === "string" ? create("p", {}, detail) : detail));
  byId("verdict").replaceChildren(create("strong", {}, headline), ...paragraphs);
}

function showResult({ status, exitCode, reason, stderr, denials, usage }: RunResult): void {
  // A limit on heap, threads or files is an error inside the program, as on any JVM.
  const [, thrown, message] = /^Exception in thread ".*?" (?:[\w.]+\.)?(\w+)(?:: (.*))?/m.exec(stderr) ?? [];
  const refused = denials.length > 0 && `Refused ${count(denials.length, "time")}`;
  const used = [
    duration(usage.timeMs),
    `${megabytes(usage.memoryBytes)} of memory`,
    `${count(usage.outputBytes, "byte")} of output`,
  ];
  showVerdict(
    headlines[status] ?? (thrown ? `Ended by ${thrown}` : refused || `Exited with code ${exitCode}`),
    (reason ?? message ?? "").replace(/^./, (first) => first.toUpperCase()),
    create("ul", {}, ...denials.map(({ action, target }) => create("li", {}, `${action} ${target}`))),
    create("p", "faint", `It used ${new Intl.ListFormat("en-GB").format(used)}.`),
  );
}

async function runProgram(): Promise<void> {
  stopper = new AbortController();
  consoleView.clear();
  heapPlot.clear();
  showVerdict("Compiling…");
  const compiled = source;
  const { ok, classes, diagnostics } = await compile({ "Main.java": compiled });
  editor.underline(compiled === source ? diagnostics : []);
  if (!ok) {
    return showVerdict(
      "It does not compile",
      ...diagnostics.slice(0, 3).map(({ line, message }) => `Line ${line}: ${message}`),
    );
  }
  showVerdict("Running…");
  const result = await run({
    ...consoleView.connect(),
    classpath: [classes],
    main: "Main",
    args: [location.href],
    limits: readLimits(),
    signal: stopper.signal,
    onEvent: (event) => heapPlot.add(event),
  });
  consoleView.conclude(result);
  showResult(result);
}

function setRunning(isRunning: boolean): void {
  byId<HTMLButtonElement>("run").disabled = isRunning;
  byId<HTMLButtonElement>("stop").disabled = !isRunning;
}

function choose(name: string, text: string): void {
  stopper.abort();
  source = text;
  editor.setFiles([{ name: "Main.java", text }], false);
  for (const choice of choices) {
    choice.ariaPressed = String(choice.textContent === name);
  }
}

const choices = Object.entries(programs).map(([name, text]) => button("", () => choose(name, text), name));
byId("scenarios").append(...choices);
choices[0].click();

byId("stop").onclick = () => stopper.abort();
byId("run").onclick = reporting(() => {
  setRunning(true);
  return runProgram().finally(() => setRunning(false));
});
// So that javac is warm by the first Run, which reports any failure.
compile({ "Main.java": source }).catch(() => {});
