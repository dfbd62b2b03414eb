import { byId } from "./common/dom.ts";

/** The public methods of applets/Flock.java. It runs in a Worker, so each call gives a promise. */
interface Flock {
  start(): Promise<void>;
  stop(): Promise<void>;
  setBirds(count: number): Promise<void>;
  setCohesion(cohesion: number): Promise<void>;
  scatter(): Promise<void>;
  getAlignment(): Promise<number>;
}

type AppletElement = HTMLElement & { ready: Promise<void>; state: string; applet: Flock };

function steer(element: AppletElement): void {
  const [birds, cohesion] = ["birds", "cohesion"].map((id) => byId<HTMLInputElement>(id));
  birds.oninput = () => element.applet.setBirds(birds.valueAsNumber);
  cohesion.oninput = () => element.applet.setCohesion(cohesion.valueAsNumber);
  byId("scatter").onclick = () => element.applet.scatter();
  const measure = async () => {
    if (element.state === "running") {
      byId<HTMLMeterElement>("alignment").value = await element.applet.getAlignment();
      setTimeout(measure, 250);
    }
  };
  element.addEventListener("statechange", () => {
    byId<HTMLFieldSetElement>("flock-controls").disabled = element.state !== "running";
    void measure();
  });
}

function load(stage: HTMLElement): void {
  const { applet: code = "", alt = "" } = stage.dataset;
  const element = document.createElement("rebrew-applet") as AppletElement;
  for (const [name, value] of Object.entries({ code, alt, archive: "applets.jar", width: "100%", height: "100%" })) {
    element.setAttribute(name, value);
  }
  if (code === "Flock") steer(element);
  stage.append(element);
}

/** An applet loads when it comes into view, so the first does not wait for Swing. Out of view, it stands still. */
const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const element = target.firstElementChild as AppletElement | null;
    if (element) {
      // The element itself shows a failure.
      element.ready.then(() => (isIntersecting ? element.applet.start() : element.applet.stop())).catch(() => {});
    } else if (isIntersecting) {
      load(target as HTMLElement);
    }
  }
});
for (const stage of document.querySelectorAll("[data-applet]")) {
  observer.observe(stage);
}

byId("copy").onclick = async () => {
  getSelection()?.selectAllChildren(byId("tag"));
  await navigator.clipboard?.writeText(byId("tag").textContent);
  byId("copy").textContent = navigator.clipboard ? "Copied" : "Selected";
};
