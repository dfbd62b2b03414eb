import type { ParseArgsConfig } from "node:util";
import { UsageError } from "./options.ts";

/** The words after a command's name. Every command takes `--help`. */
export function parseWords<const Options extends ParseArgsConfig["options"]>(
  words: readonly string[],
  options: Options,
) {
  try {
    return process.getBuiltinModule("node:util").parseArgs({
      args: [...words],
      allowPositionals: true,
      options: { ...options, help: { type: "boolean", short: "h" } },
    });
  } catch (error) {
    throw new UsageError((error as Error).message.split(". ")[0]);
  }
}

export function check(isRight: unknown, complaint: string): asserts isRight {
  if (!isRight) throw new UsageError(complaint);
}
