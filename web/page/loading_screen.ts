// What an applet's box shows while it loads, as the plug-in's parameters ask.
import type { Progress } from "../host/vm.ts";
import type { AppletDescription } from "./description.ts";
import { create } from "./dom.ts";

/** The plug-in took a name of java.awt.Color's, "r,g,b", or hexadecimal. */
function colorOf(value = ""): string {
  if (/^\d+\s*,\s*\d+\s*,\s*\d+$/.test(value)) return `rgb(${value})`;
  const digits = /^(?:#|0x)?([\da-f]{6})$/i.exec(value)?.[1];
  return digits ? `#${digits}` : value.replace(/^green$/i, "lime").replace(/^lightgray$/i, "silver");
}

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

export class LoadingScreen {
  readonly #message = create("div", "message");
  readonly #bar = create("progress", "");
  readonly #amount = create("div", "amount");
  readonly element = create("div", "loading", this.#message, this.#bar, this.#amount);

  constructor() {
    this.#bar.ariaLabel = "Loading the Java applet";
  }

  describe({ parameters, codeBase }: AppletDescription): void {
    const { style } = this.element;
    const is = (name: string, value: string) => parameters.get(name)?.toLowerCase() === value;
    this.#message.textContent = parameters.get("boxmessage") ?? "";
    style.backgroundColor = colorOf(parameters.get("boxbgcolor"));
    style.color = colorOf(parameters.get("boxfgcolor"));
    this.#bar.style.accentColor = colorOf(parameters.get("progresscolor"));
    this.#bar.hidden = this.#amount.hidden = is("progressbar", "false");
    if (is("boxborder", "true")) style.border = "1px solid";
    const image = parameters.get("image") ?? "";
    const url = /\.(gif|jpe?g|png)$/i.test(image) && URL.canParse(image, codeBase) && new URL(image, codeBase);
    if (url && url.origin === codeBase.origin) {
      style.backgroundImage = `url(${JSON.stringify(url.href)})`;
      style.backgroundPosition = is("centerimage", "true") ? "center" : "0 0";
    }
  }

  show({ loaded, total }: Progress): void {
    this.#bar.max = Math.max(total, 1);
    this.#bar.value = loaded;
    this.#amount.textContent = `${megabytes(loaded)} of ${megabytes(total)} MB`;
  }
}
