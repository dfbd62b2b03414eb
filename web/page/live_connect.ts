// How a page's scripts reach an applet through its element, as they did through the plug-in's.
import type { Bridge } from "../bridge/bridge.ts";
import type { JavaObject } from "../bridge/java_objects.ts";
import { lend } from "./plug_in.ts";

/** What the element knows of its applet. */
export interface Scriptable {
  applet: JavaObject;
  bridge: Bridge | undefined;
  /** Whether it is loading for a page whose scripts expect to call it at any time. */
  isAwaited(): boolean;
  callWhenReady(name: string, values: unknown[]): unknown;
}

export const scriptables = new WeakMap<object, Scriptable>();

/** What libraries and test tools look for on any element. Until its applet is there, any other name may be a method. */
const probedName =
  /^(then|toJSON|length|window|document|jquery|type|value|href|src|form|checked|disabled|selected|control|labels|asymmetricMatch|on[a-z]+|siz.*|jQuery.*|[_$].*|.*[^\w$].*|\d.*)$/;

/** Elements have gained these members since the plug-in's day, when such a name could only mean the applet's. */
const newerNames = [
  ...["after", "animate", "append", "before", "checkpoint", "closest", "dataset", "draggable", "hidden", "matches"],
  ...["part", "prepend", "replaceWith", "restart", "restore", "role", "scroll", "scrollBy", "scrollTo", "slot"],
  "translate",
];

function forwardMethod(element: object, scriptable: Scriptable, name: string): unknown {
  const value = (...values: unknown[]) =>
    scriptable.applet ? scriptable.applet[name](...values) : scriptable.callWhenReady(name, values);
  // Later calls then skip the proxy.
  if (scriptable.applet) Object.defineProperty(element, name, { value, configurable: true, writable: true });
  return value;
}

export function preferAppletMethods(element: object, scriptable: Scriptable): void {
  const members = Object.getPrototypeOf(scriptable.applet);
  for (const name of newerNames) {
    if (Object.getOwnPropertyDescriptor(members, name)?.value) forwardMethod(element, scriptable, name);
  }
  // Every applet has a `remove`, which takes an argument where the DOM's takes none.
  const remove = (...values: unknown[]) =>
    values.length > 0 ? scriptable.applet.remove(...values) : Element.prototype.remove.call(element);
  Object.defineProperty(element, "remove", { value: remove, configurable: true, writable: true });
}

/** A prototype for the element, where a name that the DOM does not have is the applet's. */
export function withAppletMembers(base: object): object {
  return new Proxy(Object.create(base), {
    get(_target, name, element) {
      const scriptable = typeof name === "string" && !(name in base) && scriptables.get(element);
      if (!scriptable) return Reflect.get(base, name, element);
      if (name === "Packages") return packagesOf(() => scriptable.bridge);
      if (!scriptable.applet) {
        return !probedName.test(name) && scriptable.isAwaited() ? forwardMethod(element, scriptable, name) : undefined;
      }
      const member = scriptable.applet[name];
      const isMethod = typeof member === "function";
      return isMethod ? forwardMethod(element, scriptable, name) : member;
    },
    set(_target, name, value, element) {
      const applet = typeof name === "string" && !(name in base) && scriptables.get(element)?.applet;
      const isField = applet && Object.getOwnPropertyDescriptor(Object.getPrototypeOf(applet), name)?.set;
      return isField ? Reflect.set(applet, name, value) : Reflect.set(base, name, value, element);
    },
  });
}

const knownPackage = /^(java|javax|sun|com|org|net|netscape)(\.[a-z][a-z\d]*)*$/;

/** Which parts of a name are packages and which a class is found out only on the way, or else when it is used. */
function packagesOf(bridgeOf: () => Bridge | undefined, path = ""): JavaObject {
  const withClass = (name: string, use: (javaClass: JavaObject) => unknown) => {
    const bridge = bridgeOf();
    if (!bridge) throw new Error(`Packages.${path} needs an applet that is running`);
    return bridge.isSynchronous ? use(bridge.importClass(name)) : bridge.importClass(name).then(use);
  };
  const dot = path.lastIndexOf(".");
  // biome-ignore lint/complexity/useArrowFunction: `new` does not take an arrow function.
  return new Proxy(function () {}, {
    construct: (_target, values) => withClass(path, (JavaClass) => new JavaClass(...values)) as object,
    apply: (_target, _this, values) =>
      withClass(path.slice(0, dot), (holder) => holder[path.slice(dot + 1)](...values)),
    get(_target, name) {
      if (name === Symbol.toPrimitive) return () => `[Java package ${path}]`;
      if (typeof name === "symbol" || name === "then") return undefined;
      const longer = path ? `${path}.${name}` : name;
      const bridge = bridgeOf();
      try {
        if (bridge?.isSynchronous && !knownPackage.test(longer)) return bridge.importClass(longer);
      } catch (error) {
        if ((error as { javaClass?: string }).javaClass !== "java.lang.ClassNotFoundException") throw error;
      }
      return packagesOf(bridgeOf, longer);
    },
  });
}

/** Netscape's globals, which use the first applet of the page. */
export function providePackages(): void {
  const firstBridge = () =>
    [...document.querySelectorAll("rebrew-applet")].map((element) => scriptables.get(element)?.bridge).find(Boolean);
  lend(window, "Packages", () => packagesOf(firstBridge));
  lend(window, "java", () => packagesOf(firstBridge, "java"));
}
