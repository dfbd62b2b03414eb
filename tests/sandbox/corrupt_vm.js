// Loaded before the command (node --import). When the program first prints, this calls every import of its VM with
// arbitrary arguments, as code that had taken over the VM's memory could, and reports as JSON on stderr.
// The last argument is a folder that holds "secret", and the granted folders "read" and "write".

const root = process.argv[process.argv.length - 1];
const calls = 30_000;
/** The part of memory to which most arguments point. */
const windowBytes = 4096;
const names = ["a", "b", "out", "up", "dangling", "secret", "..", ".", "", "read", "\0", "a/b"];
const texts = ["GET\nhttp://denied.invalid/\nfollow\n\n", "../../secret", "__proto__\0", "REBREW_SECRET"];
const numbers = [0, 1, 2, 3, 4, 5, 6, 7, 22, 64, 128, 448, 511, 1024, 2048, 4090, -1, 2 ** 31 - 1, -(2 ** 31)];

/** So that calls also meet a file that is really open. */
let lastHandle = 0;
let state = 1;
/**
 * @template T
 * @param {readonly T[]} choices
 */
function choose(choices) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return choices[(state >>> 8) % choices.length];
}

/**
 * @param {string} name
 * @param {Buffer} window
 */
function argumentsFor(name, window) {
  /** @param {number} address */
  const putText = (address) => {
    const parts = Array.from({ length: choose([0, 1, 1, 1, 2, 3]) }, () => choose(names));
    const path = [root, choose(["read", "write", "write", "secret"]), ...parts].join("/");
    return [address, window.write(choose([path, path, path, choose(texts)]), address)];
  };
  const values = Array.from({ length: 12 }, () => choose(numbers));
  if (name === "gate_rename") {
    values.unshift(...putText(0), ...putText(512));
  } else if (name === "gate_request") {
    values.splice(1, 0, ...putText(0));
  } else if (/^gate_(read|write|resize|sync|describe|close)$/.test(name)) {
    values[0] = choose([values[0], lastHandle]);
    values[3] = choose([0, 0, 3, 0.5, Number.NaN, 2 ** 60, -1]);
  } else if (choose([0, 1, 1, 1])) {
    values.unshift(...putText(0));
  }
  // Taking the owner's permissions away would only keep the test from cleaning up.
  if (name === "gate_change" || name === "gate_open") values[3] |= 0o700;
  return values;
}

/**
 * @param {[string, CallableFunction][]} imports
 * @param {WebAssembly.Memory} memory
 */
async function storm(imports, memory) {
  let requests = 0;
  globalThis.fetch = () => Promise.reject(new Error(`request ${++requests} reached the network`));
  const globals = () => String([globalThis, Object.prototype, Function.prototype].map(Object.getOwnPropertyNames));
  const globalsBefore = globals();
  const succeeded = new Set();
  let sawSecret = false;
  for (let call = 0; call < calls; call++) {
    const [name, run] = choose(imports);
    try {
      const result = run(...argumentsFor(name, Buffer.from(memory.buffer, 0, windowBytes)));
      if (result >= 0) succeeded.add(name);
      if (result >= 0 && name === "gate_open") lastHandle = result;
    } catch {
      // An exception would end the VM. Going on regardless tries more.
    }
    sawSecret ||= Buffer.from(memory.buffer, 0, call % 5000 === 0 ? undefined : windowBytes).includes("the secret");
  }
  const mayGrow = [0, 4096].map((pages) => {
    try {
      return memory.grow(pages) > 0;
    } catch {
      return false;
    }
  });
  await new Promise(setImmediate);
  return { succeeded: [...succeeded].sort(), sawSecret, requests, keptGlobals: globals() === globalsBefore, mayGrow };
}

// The command would exit before the requests had had their chance.
const { exit } = process;
Object.assign(process, { exit() {} });

const { instantiate } = WebAssembly;
Object.assign(WebAssembly, {
  /**
   * @param {WebAssembly.Module} module
   * @param {Record<string, Record<string, any>>} given
   */
  instantiate(module, given) {
    const declared = WebAssembly.Module.imports(module);
    /** @type {[string, CallableFunction][]} */
    const functions = declared
      .filter(({ kind }) => kind === "function")
      .sort((first, second) => (first.name < second.name ? -1 : 1))
      .map((entry) => [entry.name, given[entry.module][entry.name]]);
    const gate_write = () => {
      void storm(functions, given.env.memory).then((report) => {
        process.stderr.write(`\n${JSON.stringify({ imports: declared.map(({ name }) => name), ...report })}`);
        exit(0);
      });
      throw new Error("the VM's memory has been overwritten");
    };
    return instantiate(module, { ...given, env: { ...given.env, gate_write } });
  },
});
