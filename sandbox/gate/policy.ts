import type { actions } from "./protocol.ts";

/** What a program may reach outside its VM. Whatever is not listed is denied. */
export interface Policy {
  /** Host folders or files that it may read, at their own paths. Node only. */
  readonly read?: readonly string[];
  /** Host folders that it may read and change. Node only. */
  readonly write?: readonly string[];
  /** Where it may send HTTP(S) requests: `host`, `host:port`, or an origin such as `https://host`. */
  readonly net?: readonly string[];
  /** The host's environment variables that it may see. Node only. */
  readonly env?: readonly string[];
  /** Origins from which the applet loader may download with the visitor's cookies. */
  readonly cookies?: readonly string[];
  /** For applets: files in memory, or also a home folder that the browser keeps for their code base. */
  readonly files?: "memory" | "persistent";
}

/** Something that the program tried and the sandbox refused. */
export interface Denial {
  readonly action: (typeof actions)[number];
  readonly target: string;
}

const policyKeys = ["read", "write", "net", "env", "cookies", "files"];

/** Throws a TypeError for a policy that would not mean what its author thinks. */
export function checkPolicy(policy: Policy): void {
  for (const [key, entries] of Object.entries(policy)) {
    if (!policyKeys.includes(key)) {
      throw new TypeError(`policy.${key} is unknown; a policy has ${policyKeys.join(", ")}`);
    }
    const isList = Array.isArray(entries) && entries.every((entry) => typeof entry === "string" && entry !== "");
    if (key !== "files" && entries !== undefined && !isList) {
      throw new TypeError(`policy.${key} must be an array of non-empty strings`);
    }
  }
  if (![undefined, "memory", "persistent"].includes(policy.files)) {
    throw new TypeError('policy.files must be "memory" or "persistent"');
  }
  for (const entry of [...(policy.net ?? []), ...(policy.cookies ?? [])]) {
    parseHostGrant(entry);
  }
}

/** Whether one of `grants`, each written as in `Policy.net`, covers `url`. */
export function coversUrl(grants: readonly string[] | undefined, url: URL): boolean {
  return isHttp(url) && (grants ?? []).some((grant) => parseHostGrant(grant)(url));
}

export function isHttp(url: URL): boolean {
  return url.protocol === "http:" || url.protocol === "https:";
}

function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

function parseHostGrant(grant: string): (url: URL) => boolean {
  const isOrigin = grant.includes("://");
  const address = isOrigin ? grant : `http://${grant}`;
  const granted = URL.canParse(address) ? new URL(address) : undefined;
  if (!granted || !isHttp(granted) || granted.href !== `${granted.origin}/` || grant.includes("*")) {
    throw new TypeError(`"${grant}" is not a host, a host:port or an http(s) origin`);
  }
  if (isOrigin) {
    return (url) => url.origin === granted.origin;
  }
  const namesPort = /:\d+\/?$/.test(grant);
  return (url) => url.hostname === granted.hostname && (!namesPort || portOf(url) === portOf(granted));
}
