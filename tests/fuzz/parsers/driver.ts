// A process that parses the inputs on its stdin, each after a big-endian length. It answers each with one line:
// "read", "refused" for the parser's documented error, or what went wrong.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const stderrKept = 2000;
const ticksInSecond = 100;
/** For a driver that waits without computing. */
const longestSilenceSeconds = 300;

/** Unlike the clock, it does not depend on what else the machine is doing. */
function processorSeconds(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / ticksInSecond;
}

export class Driver {
  isAlive = true;
  readonly #child;
  readonly #lines;
  readonly #watchdog;
  #lastWords = "";
  #answers = 0;

  /** It is ended if one input takes more processor time than `patienceSeconds`. */
  constructor([program, ...args]: string[], patienceSeconds: number) {
    const child = spawn(program, args);
    this.#child = child;
    this.#lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    child.stdin.on("error", () => {});
    child.stderr.on("data", (data) => (this.#lastWords = `${this.#lastWords}${data}`.slice(-stderrKept)));
    child.on("exit", () => clearInterval(this.#watchdog));
    let last = { answers: 0, used: 0, silence: 0 };
    this.#watchdog = setInterval(() => {
      const used = processorSeconds(child.pid);
      if (last.answers !== this.#answers) last = { answers: this.#answers, used, silence: 0 };
      if (used - last.used > patienceSeconds || ++last.silence > longestSilenceSeconds) {
        this.#lastWords = "it hangs, or takes too long";
        child.kill("SIGKILL");
      }
    }, 1000);
  }

  send(input: Uint8Array): void {
    this.#child.stdin.write(Buffer.concat([Buffer.from(Uint32Array.of(input.length).buffer).reverse(), input]));
  }

  /** To the earliest input that has had none. */
  async answer(): Promise<string> {
    const { done, value } = await this.#lines.next();
    this.#answers++;
    this.isAlive = !done;
    return value ?? `the driver ended: ${this.#lastWords}`;
  }

  end(): void {
    this.#child.kill("SIGKILL");
  }
}
