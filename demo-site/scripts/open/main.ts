// The page that runs what is dropped on it.
import { byId } from "../common/dom.ts";
import { dismissNotice, reporting } from "../common/notice.ts";
import { type Dropped, readFiles, readTransfer } from "./dropped_files.ts";
import { Program } from "./program.ts";
import { Site } from "./site.ts";

const site = new Site();
const program = new Program();

const open = reporting(async (reading: Promise<Dropped>) => {
  const dropped = await reading;
  const target = Site.suits(dropped) ? site : Program.suits(dropped) ? program : undefined;
  if (!target) {
    throw new Error(`${dropped.name} holds no jar, no class and no page with an applet. Sources go in the playground.`);
  }
  dismissNotice();
  site.close();
  program.close();
  await target.open(dropped);
});

for (const [chooser, pickerId] of Object.entries({ "choose-files": "file-picker", "choose-folder": "folder-picker" })) {
  const picker = byId<HTMLInputElement>(pickerId);
  byId(chooser).onclick = () => picker.click();
  picker.onchange = () => {
    void open(readFiles([...(picker.files ?? [])]));
    picker.value = "";
  };
}

byId("sample").onclick = () =>
  open(fetch("applets.jar").then(async (response) => readFiles([new File([await response.blob()], "applets.jar")])));

for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    event.preventDefault();
    byId("drop").classList.toggle("over", type === "dragover");
    if (type === "drop" && event.dataTransfer) void open(readTransfer(event.dataTransfer));
  });
}
