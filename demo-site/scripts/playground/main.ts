// The playground's page: this file only joins its parts.
import { ConsoleView } from "../common/console_view.ts";
import { byId, count, messageOf } from "../common/dom.ts";
import { HeapPlot } from "../common/heap_plot.ts";
import { reporting } from "../common/notice.ts";
import { Tabs } from "../common/tabs.ts";
import { type Build, Builder } from "./builder.ts";
import { BytecodeView } from "./bytecode_view.ts";
import { DebugView } from "./debug_view.ts";
import { downloadJar, downloadSources } from "./downloads.ts";
import { Editor } from "./editor.ts";
import { EventViews } from "./event_views.ts";
import { FileBar } from "./file_bar.ts";
import { argumentsFor, chooseEntryPoint, runOptionsFor } from "./launch.ts";
import { classesOfFile, fileOf, traceLinker } from "./places.ts";
import { showProblems } from "./problems_view.ts";
import { connectProjectMenu } from "./project_menu.ts";
import { Runner } from "./runner.ts";
import { Workspace } from "./workspace.ts";

const typingPauseMs = 300;
const saveLabels = { draft: "", saving: "Saving…", saved: "Saved", unsaved: "Not saved" };

/** The one whose classes are listed: the last that compiled, or the one being debugged. */
let listed: Build | undefined;
let checkTimer: ReturnType<typeof setTimeout> | undefined;

const workspace: Workspace = new Workspace({
  opened(isSameProject) {
    if (!isSameProject) {
      runner.reset();
      heapPlot.clear();
      eventViews.clear();
      list(undefined);
      showProblems([], problemActions);
    }
    editor.setFiles(workspace.project.files, isSameProject);
    byId<HTMLInputElement>("args").value = workspace.project.args;
    check();
  },
  saveStateChanged(state) {
    const name = byId<HTMLInputElement>("project-name");
    if (name !== document.activeElement) name.value = workspace.project.name;
    Object.assign(byId("save-state"), { textContent: saveLabels[state], className: state });
    byId<HTMLButtonElement>("delete-project").disabled = state === "draft";
  },
});

const editor: Editor = new Editor(byId("editor"), {
  edited(file) {
    workspace.change({ files: workspace.project.files.map((other) => (other.name === file.name ? file : other)) });
    check(typingPauseMs);
  },
  moved() {
    drawFiles();
    bytecode.followCursor(classesOfFile(listed, editor.file), editor.line);
  },
  debugging: {
    breakpointsChanged: () => runner.updateBreakpoints(),
    lineWithCode(file, line) {
      const methods = classesOfFile(listed, file).flatMap((listing) => listing.methods);
      const lines = methods.flatMap(({ instructions }) => instructions.map((instruction) => instruction.line));
      return lines.filter((other) => other >= line).sort((first, second) => first - second)[0] ?? line;
    },
  },
});

const fileBar = new FileBar(workspace, editor, () => check());
const tabs = new Tabs(byId("views"));
const heapPlot = new HeapPlot(byId("heap-plot"));
const eventViews = new EventViews();
const goTo = (file: string | undefined, line: number, column?: number) =>
  workspace.project.files.some(({ name }) => name === file) && editor.goTo(file as string, line, column);
const problemActions = { goTo, rename: reporting((file: string, name: string) => fileBar.rename(file, name)) };

const bytecode = new BytecodeView({
  goToLine: ({ name, sourceFile }, line) => goTo(fileOf(workspace.project, name, sourceFile), line),
  showConstants: () => tabs.select("constants"),
});

const builder = new Builder(
  () => workspace.project,
  (build) => {
    editor.underline(build.diagnostics);
    showProblems(build.diagnostics, problemActions);
    if (build.ok && !runner.isDebugging) list(build);
    drawFiles();
  },
);

const runner: Runner = new Runner({
  console: new ConsoleView(
    byId("console"),
    traceLinker(() => listed, goTo),
  ),
  debugView: new DebugView((frame) => {
    editor.markStop(frame && fileOf(workspace.project, frame.className, frame.file), frame?.line);
    bytecode.markStop(frame);
  }),
  build: () => builder.latest(),
  breakpoints: () => editor.breakpoints,
  prepare(build) {
    list(build);
    heapPlot.clear();
    eventViews.clear();
    return {
      ...runOptionsFor(build, chooseEntryPoint(build, editor.file), workspace.project.args),
      display: byId("display"),
      onEvent(event) {
        heapPlot.add(event);
        eventViews.add(event);
      },
    };
  },
});

function list(build: Build | undefined): void {
  if (build === listed) return;
  listed = build;
  bytecode.setClasses(build?.listings ?? []);
  if (build) bytecode.followCursor(classesOfFile(build, editor.file), editor.line);
}

function drawFiles(): void {
  fileBar.draw(builder.last?.diagnostics.flatMap(({ severity, file }) => (severity === "error" ? file : [])) ?? []);
}

function check(delayMs = 0): void {
  const status = byId("build-state");
  const show = (className: string, textContent: string) => Object.assign(status, { className, textContent });
  drawFiles();
  show("busy", builder.last ? "Checking…" : "Starting javac…");
  clearTimeout(checkTimer);
  checkTimer = setTimeout(async () => {
    try {
      const { ok, diagnostics } = await builder.latest();
      const worst = ok ? "warning" : "error";
      const problems = diagnostics.filter(({ severity }) => severity === worst).length;
      show(ok ? "good" : "bad", problems > 0 ? count(problems, worst) : "Compiled");
    } catch (error) {
      show("bad", "Not compiled");
      const place = { file: "", line: 0, column: 0, start: 0, end: 0 };
      showProblems([{ ...place, severity: "error", message: messageOf(error) }], problemActions);
    }
  }, delayMs);
}

byId("download-sources").onclick = reporting(() => downloadSources(workspace.project));
byId("download-jar").onclick = reporting(async () => {
  const build = await builder.latest();
  if (!build.ok) {
    throw new Error("Fix the errors first: a jar needs the compiled classes.");
  }
  const entry = chooseEntryPoint(build, editor.file);
  await downloadJar(
    { ...build, project: workspace.project },
    entry,
    argumentsFor(build, entry, workspace.project.args),
  );
});

// On a phone the panes lie one under another, and what a run shows would be out of sight.
byId("run").addEventListener("click", () => byId("console").scrollIntoView({ block: "nearest" }));
new MutationObserver(() => {
  if (byId("display").hasChildNodes()) {
    tabs.select("display");
    byId("display").scrollIntoView({ block: "nearest" });
  }
}).observe(byId("display"), { childList: true });

addEventListener("keydown", (event) => {
  const keys = [event.ctrlKey || event.metaKey ? "Control" : [], event.shiftKey ? "Shift" : [], event.key]
    .flat()
    .join("+");
  const control = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(keys)}"]`);
  if (control?.offsetParent) {
    event.preventDefault();
    control.click();
  }
});

connectProjectMenu(workspace);
void reporting(() => workspace.openAddress())();
