// Asks the visitor whether a signed applet may reach another origin.
//
// The prompt is a modal dialog, in the browser's top layer: above every applet's window, and where no pixel of the VM's
// can go. Only the visitor's own input answers it.
import { create, styleSheet } from "./dom.ts";

/** An applet could otherwise time the prompt to appear under a click or a key press that was meant for itself. */
const armingMs = 800;
const mostRefusals = 3;
const longestName = 100;

const styles = styleSheet(`
  :host { all: initial; }
  dialog { max-width: min(420px, 86vw); padding: 18px 20px; border: 1px solid #999; border-radius: 8px;
    font: 14px/1.45 system-ui, sans-serif; color: #222; background: #fff; overflow-wrap: anywhere; }
  dialog::backdrop { background: #0008; }
  h2 { margin: 0; font-size: 16px; }
  bdi { font-weight: 600; }
  .answers { display: flex; justify-content: end; gap: 8px; }
  button { padding: 6px 14px; font: inherit; }
`);

/** One prompt shows at a time, for the whole page. */
let lastPrompt: Promise<unknown> = Promise.resolve();

/** What the visitor has said about the applets of one VM. It lasts as long as that does. */
export class Consent {
  readonly #codeBase: string;
  readonly #answers = new Map<string, Promise<boolean>>();
  readonly #closing = new AbortController();
  #signer: string | undefined;
  #refusals = 0;

  constructor(codeBase: string) {
    this.#codeBase = codeBase;
  }

  /** The name comes from the VM, and in the end from whoever made the certificate. */
  signedBy(name: string): void {
    this.#signer ??= name.replace(/[\p{C}\s]+/gu, " ").slice(0, longestName);
  }

  mayConnect(origin: string): Promise<boolean> {
    const signer = this.#signer;
    const mayAsk = () => this.#refusals < mostRefusals && !this.#closing.signal.aborted;
    let answer = this.#answers.get(origin);
    if (!answer && signer !== undefined && mayAsk()) {
      answer = lastPrompt.then(async () => {
        const isAllowed = mayAsk() && (await prompt(this.#codeBase, signer, origin, this.#closing.signal));
        this.#refusals += isAllowed ? 0 : 1;
        return isAllowed;
      });
      lastPrompt = answer;
      this.#answers.set(origin, answer);
    }
    return answer ?? Promise.resolve(false);
  }

  /** Takes down the prompt of a VM that has ended. */
  close(): void {
    this.#closing.abort();
  }
}

function prompt(codeBase: string, signer: string, origin: string, closing: AbortSignal): Promise<boolean> {
  const named = (text: string) => create("bdi", "", text);
  const refuse = create("button", "", "Don't allow");
  const allow = create("button", "", "Allow");
  const title = "Let this Java applet use the network?";
  const dialog = create(
    "dialog",
    "",
    create("h2", "", title),
    create("p", "", "The applet at ", named(codeBase), " asks to connect to ", named(origin), "."),
    create("p", "", "It is signed by “", named(signer), "”."),
    create("p", "", "That name is unverified: anyone can sign an applet with any name."),
    create("div", "answers", refuse, allow),
  );
  dialog.ariaLabel = title;
  const host = document.createElement("rebrew-consent");
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [styles];
  root.append(dialog);
  document.documentElement.append(host);

  allow.disabled = true;
  dialog.showModal();
  // A hidden tab has no frames, so the wait starts when the visitor can see the prompt.
  requestAnimationFrame(() => setTimeout(() => allow.removeAttribute("disabled"), armingMs));
  return new Promise((resolve) => {
    const answer = (isAllowed: boolean) => {
      dialog.close();
      host.remove();
      resolve(isAllowed);
    };
    allow.addEventListener("click", (event) => event.isTrusted && answer(true));
    refuse.addEventListener("click", () => answer(false));
    dialog.addEventListener("close", () => answer(false));
    closing.addEventListener("abort", () => answer(false));
  });
}
