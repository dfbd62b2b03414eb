// The bridge as a wall: these tests play a VM that has been taken over, and send what our own Java never would.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Bridge } from "../../web/bridge/bridge.ts";
import { Switchboard } from "../../web/bridge/switchboard.ts";
import { Operation, Request, Tag, Writer } from "../../web/bridge/wire.ts";
import type { Vm } from "../../web/host/vm.ts";

class FakeVm {
  readonly replies: Int32Array[] = [];
  corruption: Error | undefined;
  bridge!: Bridge;
  readonly #switchboard: Switchboard;

  constructor(isLiveConnect: boolean) {
    const send = (_kind: number, bytes: Uint8Array) => void this.replies.push(new Int32Array(bytes.buffer));
    this.#switchboard = new Switchboard({ send } as Vm, {
      isLiveConnect,
      offered: (bridge) => Object.assign(this, { bridge }),
      corrupted: (corruption) => Object.assign(this, { corruption }),
    });
    this.post(new Writer().start(1, Operation.Offer, 0).word(Tag.Null));
  }

  post({ words, size }: Writer): void {
    this.#switchboard.receive(new Uint32Array(words.slice(0, size)));
  }

  /** Gives the object that the request led to, if any, or "refused". */
  ask(subject: object | undefined, request: number, ...names: string[]): unknown {
    const message = new Writer().start(1, Operation.Request, 2).word(request);
    message.word(subject ? this.bridge.scriptObjects.export(subject) : 0).word(names.length);
    for (const name of names) message.word(Tag.String).string(name);
    this.post(message);
    const [, operation, , tag, id] = this.replies.pop() ?? [];
    if (operation === Operation.Throw) return "refused";
    return tag === Tag.ScriptObject ? this.bridge.scriptObjects.get(id) : undefined;
  }
}

const names = [
  ...["constructor", "__proto__", "prototype", "call", "apply", "bind", "caller", "valueOf", "eval", "process"],
  ...["__lookupGetter__", "__defineGetter__", "globalThis", "child", "method", "getter", "map", "0"],
];

for (const isLiveConnect of [false, true]) {
  test(`no chain of requests leads from what was passed to anything else (${isLiveConnect ? "applet" : "library"})`, () => {
    const child = { child: 1 };
    class Service {
      child = child;
      method() {
        return child;
      }
      get getter() {
        return globalThis;
      }
    }
    const sloppy = new Function("name", "return name ? this[name] : this");
    const vm = new FakeVm(isLiveConnect);
    const passed = [new Service(), sloppy, () => {}, new Map(), new Error("e"), globalThis];
    const reached = new Set<object>(isLiveConnect ? [...passed, [child]] : passed);
    const allowed = new Set<object>([...reached, child]);
    for (const subject of reached) {
      for (const request of Object.values(Request).filter((kind) => kind !== Request.Set && kind !== Request.Delete)) {
        for (const result of names.map((name) => vm.ask(subject, request, name, name))) {
          if (Object(result) === result) reached.add(result as object);
        }
      }
      assert.ok(allowed.has(subject), `reached ${subject.constructor?.name}`);
    }
    assert.ok(reached.has(child));
    assert.equal(vm.ask(undefined, Request.Window), "refused");
    assert.equal(vm.corruption, undefined);
  });
}

test("an applet without mayscript may change data, but no prototype and no global", () => {
  const vm = new FakeVm(true);
  const data = { value: "old" };
  vm.ask(data, Request.Set, "value", "new");
  assert.deepEqual(data, { value: "new" });
  assert.equal(vm.ask(data, Request.Set, "__proto__", "x"), "refused");
  assert.equal(vm.ask(globalThis, Request.Set, "planted", "x"), "refused");
  assert.equal(vm.ask(globalThis, Request.Delete, "process"), "refused");
  assert.equal(new FakeVm(false).ask(data, Request.Set, "value", "x"), "refused");
});

test("the names of a class's members stay its own", () => {
  const vm = new FakeVm(false);
  const description = new Writer().start(1, Operation.Describe, 0).word(0).string("A");
  vm.post(description.string("__proto__;constructor;then").string("hasOwnProperty"));
  const object = vm.bridge.handles.receive(0, 0, -1) as { then?: unknown };
  assert.equal(object.then, undefined);
  assert.ok(object instanceof Object);
  assert.equal({}.constructor, Object);
});

test("random messages end the VM, or do nothing", () => {
  let seed = 5;
  const next = () => {
    seed = (Math.imul(seed, 1103515245) + 12345) | 0;
    return seed >>> 28 === 0 ? seed : (seed >>> 16) % 14;
  };
  let corruptions = 0;
  for (let round = 0; round < 3000; round++) {
    const vm = new FakeVm(round % 2 === 0);
    const message = new Writer().start(1, next(), next());
    for (let count = next() & 15; count > 0; count--) message.word(next());
    vm.post(message);
    if (vm.corruption) corruptions++;
    assert.match(vm.corruption?.message ?? "The Java VM was stopped", /^The Java VM was stopped/);
  }
  assert.ok(corruptions > 1000);
});
