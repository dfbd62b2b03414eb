// How a VM is set up for applets, in a page or without one.

import type { Limits } from "../../sandbox/gate/limits.ts";
import type { Policy } from "../../sandbox/gate/policy.ts";
import type { DistLocation } from "../host/dist_location.ts";
import type { VmOptions } from "../host/vm.ts";
import { type AppletDescription, readJavaArguments } from "./description.ts";
import type { Box, ToJava } from "./protocol.ts";

const endpointOf = (url: URL) => `${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`;

/** What an applet may reach unasked: the origin of its code base, and those of its archives. */
export const originsOf = ({ codeBase, archives }: Pick<AppletDescription, "codeBase" | "archives">) => [
  ...new Set([codeBase, ...archives].map((url) => url.origin)),
];

/** What the applet's loader will ask for first. */
function firstFilesOf({ className, codeBase, archives }: AppletDescription): VmOptions["prefetch"] {
  const path = className.replaceAll(".", "/");
  const files = archives.length > 0 ? archives : [new URL(`./${path}.class`, codeBase)];
  return { className: path, addresses: files.map(String) };
}

export function appletVmOptions(
  base: DistLocation,
  applet: AppletDescription,
  policy?: Policy,
  limits?: Limits,
): VmOptions {
  const origins = originsOf(applet);
  const net = [...origins, ...(policy?.net ?? [])];
  const { properties, heapMb, ...options } = readJavaArguments(applet.parameters.get("java_arguments"));
  return {
    ...options,
    base,
    main: "rebrew.applet.AppletHost",
    args: net.map((entry) => (entry.includes("://") ? endpointOf(new URL(entry)) : entry.toLowerCase())),
    properties: {
      ...properties,
      "java.security.manager": "allow",
      "rebrew.files": String(policy?.files !== undefined),
      "rebrew.readable": Object.keys(properties).join("="),
    },
    codeBase: applet.codeBase.href,
    prefetch: firstFilesOf(applet),
    policy: { net, cookies: origins, files: policy?.files },
    limits: heapMb ? { ...limits, heapMb: Math.min(heapMb, limits?.heapMb ?? heapMb) } : limits,
  };
}

export function startValues(id: number, applet: AppletDescription, pageUrl: string, box: Box): ToJava["start"] {
  const { className, codeBase, archives, parameters } = applet;
  return [
    id,
    className,
    codeBase.href,
    pageUrl,
    ...box,
    archives.length,
    ...archives.map(String),
    ...[...parameters].flat(),
  ];
}
